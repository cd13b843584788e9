"""The parts of a rulebook, and how they are written as plain text and as Markdown."""

import re
from collections.abc import Iterator, Sequence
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
            for mark, item in _marked(block):
                yield from _paragraph(item, f"  {mark} ")
        case Table(rows):
            cells = [[_one_line(cell) for cell in row] for row in rows]
            yield from (f"  {line}" for line in aligned(cells, widest=_WIDEST_COLUMN))
        case Verbatim(text):
            yield from (f"  {line}" for line in text.split("\n"))
        case _:
            for line in block.split("\n"):
                yield from _paragraph(line, indent)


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
            yield from (f"{mark} {escaped(item)}" for mark, item in _marked(block))
        case Table([header, *rows]):
            for row in (map(escaped, header), ["---"] * len(header), *(map(escaped, row) for row in rows)):
                yield f"| {' | '.join(row)} |"
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            yield from (fence, text, fence)
        case str():
            yield "\n\n".join(escaped(line) for line in block.split("\n") if line.strip())


def _marked(points: Points) -> Iterator[tuple[str, str]]:
    for number, item in enumerate(points.items, 1):
        yield f"{number}." if points.numbered else "-", item


def _one_line(text: str) -> str:
    return " ".join(text.split())
