"""The parts of a rulebook, and how they are written as plain text and as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...dsl.base.characters import width
from ...dsl.base.plain_text import aligned, wrapped

_LINE_WIDTH = 78
_WIDEST_COLUMN = 60
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|(?<=www)\.|:(?=//)|(?<=\w)@(?=\w)")
_BLOCK_MARK = re.compile(r"^(?:[-+=]|\d+[.)](?=\s|$))")


@dataclass(frozen=True)
class Heading:
    """A title inside a topic."""

    text: str


@dataclass(frozen=True)
class Points:
    """A list, which is numbered if its order matters."""

    items: Sequence[str]
    numbered: bool = False
    depths: Sequence[int] = ()
    """Of each item, if some stand under others. Only the outermost are numbered."""

    def marked(self) -> Iterator[tuple[int, str, str]]:
        """Each item's depth, mark and text."""
        number = 0
        for item, depth in zip(self.items, self.depths or [0] * len(self.items), strict=True):
            number += not depth
            yield depth, f"{number}." if self.numbered and not depth else "-", item


@dataclass(frozen=True)
class Table:
    """The first row is the header."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Verbatim:
    """Lines whose layout matters."""

    text: str


Block = str | Heading | Points | Table | Verbatim
"""A plain string is a paragraph."""


def texts_of(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Points(items):
                yield from items
            case Table(rows):
                yield from (cell for row in rows for cell in row)
            case Heading(text) | Verbatim(text) | str(text):
                yield text


def as_text(blocks: Sequence[Block]) -> str:
    lines: list[str] = []
    is_under_heading = False
    for block in blocks:
        is_heading = isinstance(block, Heading)
        if lines and (is_heading or not is_under_heading):
            lines.append("")
        is_under_heading |= is_heading
        lines += (line.rstrip() for line in _text_lines(block, "  " * is_under_heading))
    return "\n".join(lines)


def underlined(title: str, rule: str) -> str:
    title = _one_line(title)
    return f"{title}\n{rule * min(width(title), _LINE_WIDTH)}"


def _text_lines(block: Block, indent: str) -> Iterator[str]:
    match block:
        case Heading(text):
            yield _one_line(text)
        case Points():
            for depth, mark, item in block.marked():
                yield from _paragraph(item, f"  {'   ' * depth}{mark} ")
        case Table(rows):
            yield from _table_lines([[_one_line(cell) for cell in row] for row in rows])
        case Verbatim(text):
            yield from (f"  {line}" for line in text.split("\n"))
        case _:
            for line in block.split("\n"):
                yield from _paragraph(line, indent)


def _table_lines(rows: list[list[str]]) -> Iterator[str]:
    """A last column of sentences that would not fit goes under the rest of its row."""
    lines = [f"  {line}" for line in aligned(rows, widest=_WIDEST_COLUMN)]
    is_prose = len(rows[0]) > 1 and max(width(row[-1]) for row in rows) > _WIDEST_COLUMN // 2
    if not is_prose or max(width(line.rstrip()) for line in lines) <= _LINE_WIDTH:
        yield from lines
        return
    header, *others = aligned([row[:-1] for row in rows], widest=_WIDEST_COLUMN)
    yield f"  {header}"
    for line, row in zip(others, rows[1:], strict=True):
        yield f"  {line}"
        yield from _paragraph(row[-1], " " * 6) if row[-1] else ()


def _paragraph(text: str, lead: str) -> list[str]:
    return wrapped(lead + _one_line(text), _LINE_WIDTH, len(lead.lstrip()), cuts_words=False)


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(_markdown_lines(block)) for block in blocks)


def escaped(text: str) -> str:
    """One line in which nothing is read as markup, a link or HTML."""
    plain = _MARKUP.sub(r"\\\g<0>", _one_line(text))
    return _BLOCK_MARK.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", plain)


def _markdown_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"### {escaped(text)}"
        case Points():
            yield from (f"{'    ' * depth}{mark} {escaped(item)}" for depth, mark, item in block.marked())
        case Table([header, *rows]):
            for row in (map(escaped, header), ["---"] * len(header), *(map(escaped, row) for row in rows)):
                yield f"| {' | '.join(row)} |"
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            yield from (fence, text, fence)
        case str():
            yield "\n\n".join(escaped(line) for line in block.split("\n") if line.strip())


def _one_line(text: str) -> str:
    return " ".join(text.split())
