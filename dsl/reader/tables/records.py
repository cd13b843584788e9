"""Text with commas, semicolons or tabs, cut into cells that know where they stand."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ...base.characters import CONTROL, ODD_SPACES, lettered
from ...base.diagnostics import Code, Report
from ...base.source import Span, Text
from ..files import Budget
from ..yaml_pitfalls import with_plain_truth

Row = list[Text]

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas"}

_LINES_SAMPLED = 200
_EXCELS_HINT = re.compile(r'"?sep=([,;\t])"?[,;\t]*\n')
_CODE_FENCE = re.compile(r"```\w*\s*")
_ONE_WORD = re.compile(r"[\w.,/+-]+|\S")
# Numbers and Word break a cell's lines by characters of their own.
_PLAIN_BLANKS = str.maketrans(dict.fromkeys(ODD_SPACES, " ") | dict.fromkeys("\v\u2028\u2029", "\n"))


class Refused(Exception):
    """One table cannot be read. The reason has been reported."""


def delimiter_of(text: str) -> str | None:
    """The sign that parts the largest share of the rows alike. None if there is only one column."""
    if hint := _EXCELS_HINT.match(text):
        return hint[1]
    lines = list(islice(filter(str.strip, text.split("\n")), _LINES_SAMPLED))
    scores = {delimiter: _share_parted_alike(lines, delimiter) for delimiter in DELIMITERS}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _share_parted_alike(lines: list[str], delimiter: str) -> float:
    widths: list[int] = []
    with suppress(csv.Error):  # reading proper reports it
        widths.extend(map(len, csv.reader(lines, delimiter=delimiter, skipinitialspace=True)))
    parted = [width for width in widths if width > 1]
    if not parted:
        return 0
    titles, alike = widths.index(parted[0]), max(Counter(parted).values())
    is_table = not titles or (len(parted) > 1 and 2 * len(parted) > len(widths) - titles)
    return alike / len(widths) if is_table else 0


def read_records(text: Text, delimiter: str | None, budget: Budget, report: Report) -> list[Row]:
    """The rows that hold anything."""
    hint = _EXCELS_HINT.match(text.value)
    rows = []
    for start, fields, has_quoting in _records(text, hint.end() if hint else 0, delimiter or "\t", report):
        if any(map(str.strip, fields)) and not (len(fields) == 1 and _CODE_FENCE.fullmatch(fields[0])):
            budget.spend(len(fields) + 2, 0, text.span_of(start, start))
            rows.append([_cleaned(cell, report) for cell in _placed(text, start, fields, has_quoting)])
    return rows


def _records(text: Text, start: int, delimiter: str, report: Report) -> Iterator[tuple[int, list[str], bool]]:
    """Where each record starts, its fields, and whether its quotes are those of the format."""
    value, end = text.value, start

    def lines() -> Iterator[str]:
        nonlocal end
        while end < len(value):
            first, end = end, value.find("\n", end) + 1 or len(value)
            yield value[first:end]

    while start < len(value):
        try:
            for fields in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield start, fields, True
                start = end
        except csv.Error:
            stretch = value[start:end].removesuffix("\n").split("\n")
            if delimiter != "\t" or max(map(len, stretch)) > csv.field_size_limit():
                _report_open_quote(text.slice(start, start + len(stretch[0])), delimiter, report)
                raise Refused from None
            for line in stretch:  # with tabs, Google Sheets leaves a cell's own quotes bare
                yield start, line.split("\t"), False
                start += len(line) + 1


def _report_open_quote(line: Text, delimiter: str, report: Report) -> None:
    sound = re.match(rf'(?: *+(?:"(?:[^"]|"")*+"|(?!")[^{delimiter}]*+){delimiter})*+ *+', line.value)
    at = sound.end() if sound else 0
    if line.value.startswith('"', at):
        hint = 'a cell that starts with a quote ends with one, and a quote inside it is written ""'
        message = "this quote does not close with its cell"
        report.error(Code.BAD_TABLE, line.span_of(at, at + 1), message, hint)
    else:
        message = f"a cell may hold at most {csv.field_size_limit():,} characters"
        report.error(Code.LIMIT, line.span_of(0, 0), message)


def _placed(text: Text, at: int, fields: list[str], has_quoting: bool) -> Iterator[Text]:
    """`csv` tells no positions, so its fields are laid along the text again."""
    for field in fields:
        while has_quoting and text.value.startswith(" ", at):
            at += 1
        if has_quoting and text.value.startswith('"', at):
            offsets = []
            at += 1
            for character in field:
                offsets.append(text.offsets[at])
                at += 1 + (character == '"')
            yield Text(field, text.source, (*offsets, text.offsets[at]))
            at += 2
        else:
            yield text.slice(at, at + len(field))
            at += len(field) + 1


def _cleaned(cell: Text, report: Report) -> Text:
    """One word gets the plain characters that a rule would name it by. Longer text keeps its own."""
    value = cell.value.translate(_PLAIN_BLANKS)
    start = len(value) - len(value.lstrip(" \t\n"))
    cell = Text(value, cell.source, cell.offsets).slice(start, max(start, len(value.rstrip(" \t\n"))))
    if found := CONTROL.search(cell.value):
        message = f"this cell holds the control character U+{ord(found[0]):04X}"
        report.error(Code.BAD_CHARACTER, cell.span_of(*found.span()), message, "type the cell again")
        raise Refused
    plain = cell.normalised()
    if not plain.value or _ONE_WORD.fullmatch(lettered(plain.value)):
        return with_plain_truth(plain)
    return cell.composed()


def rewritten(cell: Text, value: str) -> Text:
    """Another spelling of a cell, which a message still marks whole."""
    if value == cell.value:
        return cell
    span = cell.span
    offsets = (*[span.start] * (len(value) - 1), max(span.start, span.end - 1), span.end)
    return Text(value, cell.source, offsets if len(value) > 1 else (span.start, span.end)[: len(value) + 1])


def around(cells: Row) -> Span:
    return cells[0].span.through(cells[-1].span)
