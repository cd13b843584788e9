"""Fitting text to a terminal: its width, and its want of Unicode."""

import re
import unicodedata

from ...dsl.base.characters import width
from ...dsl.model import fields
from ...dsl.model.document import Mapping
from ...dsl.model.ruleset import Ruleset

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


def wrapped(line: str, columns: int, hanging: int) -> list[str]:
    """The line in pieces that fit, the later ones indented. Spaces within a piece are kept."""
    if width(line) <= columns:
        return [line]
    indent = len(line) - len(line.lstrip(" "))
    margin = " " * min(indent + hanging, columns // 2)
    pieces, current = [], ""
    for word in re.findall(r" *[^ ]+", line):
        if current.strip() and width(current + word) > columns:
            pieces.append(current)
            current, word = margin, word.lstrip(" ")
        if width(current + word) <= columns:
            current += word
            continue
        for character in word:
            if width(current + character) > columns:
                pieces.append(current.rstrip())
                current = margin
            current += character
    return [*pieces, current]


class Spelling:
    """Writes any text in ASCII, and a ruleset's symbols as they are typed."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._prefixes, self._symbols = _typed(ruleset, "prefixes"), _typed(ruleset, "symbols")
        self._is_all_ascii = all(sign.isascii() for sign in (*self._prefixes, *self._symbols))
        prefix, symbol = (
            "|".join(map(re.escape, sorted(signs, key=len, reverse=True))) or "(?!)"
            for signs in (self._prefixes, self._symbols)
        )
        self._signs = re.compile(rf"(?:(?<!\w)({prefix})({symbol})(?!\w)|([^\x00-\x7f]))( *)")

    def __call__(self, text: str) -> str:
        return self._signs.sub(self._respelt, unicodedata.normalize("NFC", text))

    def _respelt(self, match: re.Match[str]) -> str:
        prefix, symbol, other, spaces = match.groups()
        if other:
            spelt = self._symbols.get(other) or self._prefixes.get(other) or other
        elif match[0].isascii() and (self._is_all_ascii or prefix.isalnum()):
            return match[0]
        else:
            spelt = f"{self._prefixes[prefix]}({self._symbols[symbol]})"
        spelt = "".join(map(_in_ascii, spelt))
        # A longer spelling takes its room from the gap after it, so that columns stay in line.
        return spelt + " " * max(width(match[0]) - len(spelt), 1) if len(spaces) > 1 else spelt + spaces


def _typed(ruleset: Ruleset, section: str) -> dict[str, str]:
    notation = ruleset.document.root.entries.get("notation")
    entries = fields.mappings(notation, section) if isinstance(notation, Mapping) else ()
    return {sign.value: fields.string(entry, "typed", sign.value) for sign, entry in entries}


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
