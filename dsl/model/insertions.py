"""The entries of `steps` that put lines before or after another step."""

import re
from typing import NamedTuple

from ..base.characters import lettered
from ..base.source import Text

_KEY = re.compile(r"(before|after) +(\w+)(?: +[0-9]+)?( *\(.*|)")


class Insertion(NamedTuple):
    """What a key such as `after deal(seat)` says. Where a step has several, a number tells them apart."""

    side: str
    step: Text
    parameters: str
    """With their brackets, or nothing."""

    def numbered(self, number: int) -> str:
        return f"{self.side} {self.step.value} {number}{self.parameters}"


def read_insertion(key: Text) -> Insertion | None:
    found = _KEY.fullmatch(lettered(key.value))
    if found is None:
        return None
    return Insertion(found[1], key.slice(*found.span(2)), key.value[found.start(3) :] if found[3] else "")
