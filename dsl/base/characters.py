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


def plain_forms(text: str) -> tuple[str, list[int]]:
    """The text in plain characters, and for each of them the index of the one that it came from."""
    pieces: list[str] = []
    origins: list[int] = []

    def convert(start: int, end: int) -> None:
        for index, cluster in _composed(text[start:end]):
            for character in cluster:
                plain = _PLAIN.get(character, character)
                pieces.append(plain)
                origins.extend([start + index] * len(plain))

    done = 0
    for string in _STRING.finditer(text):
        start, end = string.start() + 1, string.end() - 1
        convert(done, start)
        pieces.append(text[start:end])
        origins.extend(range(start, end))
        done = end
    convert(done, len(text))
    return "".join(pieces), origins


def _composed(text: str) -> Iterator[tuple[int, str]]:
    """Each letter with its accents, composed, and where it starts."""
    if unicodedata.is_normalized("NFC", text):
        yield from enumerate(text)
        return
    start = 0
    for index in range(1, len(text) + 1):
        if index == len(text) or index - start == _LONGEST_CLUSTER or not _joins_on(text[index]):
            yield start, unicodedata.normalize("NFC", text[start:index])
            start = index


def _joins_on(character: str) -> bool:
    is_hangul_tail = "\u1161" <= character <= "\u11c2"
    return is_hangul_tail or unicodedata.category(character).startswith("M")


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
