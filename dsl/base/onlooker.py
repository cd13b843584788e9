"""How an editor follows the reading of a ruleset. Nobody looks on while `check` reads one."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Protocol

from lark import Token

from .source import Text


class Onlooker(Protocol):
    def content(self, path: Path) -> bytes | None:
        """What to read in place of this file, such as its unsaved text."""

    def parsed(self, text: Text, start: str, steps: Container[str], tokens: list[Token], tree: Any) -> Any:
        """The tree to go on with. After a mistake `tree` is None, and the tokens are those before it."""


ONLOOKER: ContextVar[Onlooker | None] = ContextVar("onlooker", default=None)


@contextmanager
def looking_on(onlooker: Onlooker | None) -> Iterator[None]:
    before = ONLOOKER.set(onlooker)
    try:
        yield
    finally:
        ONLOOKER.reset(before)
