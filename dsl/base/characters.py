"""Which characters mean the same, and which must never be shown."""

import re
import unicodedata
from collections.abc import Iterator

ODD_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
"""What could move a terminal's cursor, reorder a line or fail to encode. Tab and newline are not here."""

_PLAIN = {
    **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(ODD_SPACES, " "),
    **dict.fromkeys(map(chr, range(0xFE00, 0xFE10)), ""),  # variation selectors
    **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", ""),  # these have no width
    **dict(zip("♤♡♢♧￩￪￫￬", "♠♥♦♣←↑→↓", strict=True)),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("≤≦", "<="),
    **dict.fromkeys("≥≧", ">="),
    "≠": "!=",
    "−": "-",
}

# Curly quotes may stand inside straight ones, so a straight quote looks first for its own kind.
_STRING = re.compile(r'"([^"\n]*)"|["“”„＂]([^"“”„＂\n]*)["“”＂]')

# Some old symbols became wide in Unicode 16, which an older Python does not know.
_WIDENED = frozenset(map(chr, [*range(0x2630, 0x2638), *range(0x268A, 0x2690)]))

# Unicode's own bound for a run of accents; composing a longer one takes quadratic time.
_LONGEST_CLUSTER = 31

_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and Sinhala
_PERHAPS_A_MARK = re.compile(r"[^\w\x00-\u02ff]")


Respelling = Iterator[tuple[int, str]]
"""Pieces of new text, each with the index in the old text that it comes from."""


def plain_forms(text: str) -> Respelling:
    """Look-alike characters made plain, except inside a "string"."""
    kept = {at for string in _STRING.finditer(text) for at in range(string.start() + 1, string.end() - 1)}
    return ((at, each if at in kept else _PLAIN.get(each, each)) for at, each in enumerate(text))


def composed_forms(text: str) -> Respelling:
    """Each letter with its accents, composed."""
    start = 0
    for index in range(1, len(text) + 1):
        if index == len(text) or index - start == _LONGEST_CLUSTER or not joins_on(text[index]):
            cluster = text[start:index]
            composed = unicodedata.normalize("NFC", cluster)
            yield from enumerate(cluster, start) if composed == cluster else [(start, composed)]
            start = index


def joins_on(character: str) -> bool:
    """Whether this is part of the letter before it, as accents and the vowels of Indian scripts are."""
    is_hangul_tail = "\u1161" <= character <= "\u11c2"
    return is_hangul_tail or character in _JOINERS or unicodedata.category(character).startswith("M")


def lettered(text: str) -> str:
    """The text with a letter in place of each mark inside a word, since Python's `\\w` takes no marks."""
    if text.isascii():
        return text
    letters = list(text)
    for found in _PERHAPS_A_MARK.finditer(text, 1):
        before = letters[found.start() - 1]
        if joins_on(found[0]) and (before.isalnum() or before == "_"):
            letters[found.start()] = "ª"
    return "".join(letters)


def find_all(pattern: str, text: str) -> list[str]:
    """All that a pattern matches, with `\\w` for a letter of any script."""
    return [text[found.start() : found.end()] for found in re.finditer(pattern, lettered(text))]


def is_word(text: str) -> bool:
    return find_all(r"\w+", text) == [text]


def harmless(text: str) -> str:
    """The text with a visible mark in place of each control character."""
    return CONTROL.sub("\ufffd", text)


def _is_one_column(character: str) -> bool:
    """Whether that is plain without the tables of widths: Latin, Greek, Cyrillic, arrows and the like."""
    is_common = character < "\u0530" or "\u2010" <= character < "\u2700"
    is_spacing = unicodedata.category(character)[0] in "LNPS" or character == " "
    return (
        is_common
        and is_spacing
        and unicodedata.east_asian_width(character) != "W"
        and character not in _WIDENED
    )


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii() or all(map(_is_one_column, text)):
        return len(text)
    from wcwidth import wcswidth  # slow to import, and most runs measure nothing

    columns: int = wcswidth(text)
    return columns if columns >= 0 else len(text)
