"""Where each character of a YAML scalar's value stands in the file."""

import re
from collections.abc import Sequence

Offsets = range | tuple[int, ...]

_ANCHOR = re.compile(r"&[\w-]+(?:\s+(?:#.*)?)*")
_ESCAPE = re.compile(r"\\(?:\n[ \t]*|x..|u....|U........|.)")
_DOUBLED_QUOTE = re.compile("''")
_BLANK_ESCAPES = {"\\n", "\\t", "\\\t", "\\ "}
_WORD = re.compile(r"[^ \t\n]+")


def align(value: str, text: str, start: int, end: int, style: str | None) -> Offsets:
    """The offset in `text` of each character of the scalar written at `start:end`, and then of its end."""
    if anchor := _ANCHOR.match(text, start, end):
        start = anchor.end()
    if style in ("'", '"'):
        start, end = start + 1, end - 1
    elif style:
        if not value.strip("\n"):
            return (start,) * (len(value) + 1)
        start = text.index("\n", start) + 1
    if text[start:end] == value:
        return range(start, end + 1)
    if style == "|":
        return _by_lines(value, text, start)
    if style in ("'", '"'):
        written, places = _unescaped(text, start, end, _ESCAPE if style == '"' else _DOUBLED_QUOTE)
        return (*_by_words(value, written, places), end)
    offsets = _by_words(value, text[start:end], range(start, end + 1))
    return (*offsets, offsets[-1] if value.endswith("\n") else offsets[-1] + 1)


def _by_lines(value: str, text: str, start: int) -> Offsets:
    """In a literal block, each line of the value is the end of a line of the file."""
    offsets: list[int] = []
    for line in value.removesuffix("\n").split("\n"):
        newline = text.index("\n", start)
        offsets.extend(range(newline - len(line), newline + 1))
        start = newline + 1
    return (*offsets, offsets[-1]) if value.endswith("\n") else tuple(offsets)


def _unescaped(text: str, start: int, end: int, escapes: re.Pattern[str]) -> tuple[str, list[int]]:
    """The written text with one character for each escape. Only whether it is blank matters."""
    pieces: list[str] = []
    places: list[int] = []
    for escape in escapes.finditer(text, start, end):
        pieces.append(text[start : escape.start()])
        places.extend(range(start, escape.start()))
        written, start = escape[0], escape.end()
        if written[1] != "\n":
            is_blank = written in _BLANK_ESCAPES or (written[2:] and int(written[2:], 16) in (9, 10, 32))
            pieces.append(" " if is_blank else "?")
            places.append(escape.start())
    return "".join(pieces) + text[start:end], places + list(range(start, end + 1))


def _by_words(value: str, written: str, places: Sequence[int]) -> list[int]:
    """Folding changes only the blanks, so the words of the value and of the file pair off."""
    offsets: list[int] = []
    done = 0
    for word, original in zip(_WORD.finditer(value), _WORD.finditer(written), strict=False):
        blanks = word.start() - len(offsets)
        offsets.extend(places[min(done + n, max(done, original.start() - 1))] for n in range(blanks))
        offsets.extend(places[original.start() : original.end()])
        done = original.end()
    offsets.extend(places[min(done + n, len(written))] for n in range(len(value) - len(offsets)))
    return offsets
