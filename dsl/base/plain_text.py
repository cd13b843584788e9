"""Fitting text to a fixed-width page: its columns, its margin, and its want of Unicode."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from .characters import width

_STAND_INS = {
    **dict(zip("♠♥♦♣▶◀▲▼↑↓×–—−‘’“”·•★○●", "SHDC><^v^vx---''\"\".**o*", strict=True)),
    "⇒": "=>",
    "←": "<-",
    "→": "->",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "…": "...",
    "±": "+/-",
    "⁄": "/",
}
_BOX_LINES = {"HORIZONTAL": "-", "VERTICAL": "|"}


def padded(text: str, columns: int, side: str = "<") -> str:
    """`side` is "<", ">" or "^", as in a format."""
    room = max(columns - width(text), 0)
    before = {">": room, "^": room // 2}.get(side, 0)
    return " " * before + text + " " * (room - before)


def aligned(rows: Sequence[Sequence[str]], sides: str = "", widest: int = 1_000) -> list[str]:
    """A line for each row. A cell beyond `widest` juts out, so as not to pad every other row."""
    widths = [min(max(map(width, column)), widest) for column in zip_longest(*rows, fillvalue="")]
    return ["  ".join(map(padded, row, widths, sides.ljust(len(row), "<"))).rstrip(" ") for row in rows]


def wrapped(line: str, columns: int, hanging: int = 0, cuts_words: bool = True) -> list[str]:
    """The line in pieces that fit, the later ones `hanging` further in. Spaces within a piece are kept."""
    line = line.replace("\n", " ")
    if width(line) <= columns:
        return [line]
    indent = len(line) - len(line.lstrip(" "))
    margin = " " * min(indent + hanging, columns // 2)
    pieces, current = [], ""
    for word in re.findall(r" *[^ ]+", line):
        if current.strip() and width(current + word) > columns:
            pieces.append(current)
            current, word = margin, word.lstrip(" ")
        if width(current + word) <= columns or not cuts_words:
            current += word
            continue
        for character in word:
            if width(current + character) > columns:
                pieces.append(current.rstrip())
                current = margin
            current += character
    return [*pieces, current]


def in_ascii(text: str) -> str:
    return "".join(map(_in_ascii, text))


def _in_ascii(character: str) -> str:
    if character.isascii() or character in _STAND_INS:
        return _STAND_INS.get(character, character)
    parts = "".join(_STAND_INS.get(part, part) for part in unicodedata.normalize("NFKD", character))
    if (plain := parts.encode("ascii", "ignore").decode()) or unicodedata.combining(character):
        return plain
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS"):
        return "+" if " AND " in name else _BOX_LINES.get(name.split()[-1], "+")
    return character.encode("ascii", "backslashreplace").decode()
