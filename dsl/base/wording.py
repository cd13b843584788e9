"""Putting things into words."""

import re
from collections.abc import Sequence

from .numbers import Number, write_number

WORDING = r"[^\W\d][^{}:\"'()\[\]]*"
"""What may follow the colon in `{price:coin}`: a noun, as "coin" or "sheep/sheep", or a conjunction."""
CONJUNCTIONS = ("and", "or")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def amount(number: Number, noun: str) -> str:
    """An author's noun, as "coin" or "sheep/sheep", after its number."""
    one, _, many = (part.strip() for part in noun.partition("/"))
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", one) + "e" * one.endswith(("s", "x", "z", "ch", "sh")) + "s"
    return f"{write_number(number)} {one if abs(number) == 1 else many or regular}"


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
