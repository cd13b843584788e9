"""Reads a step's indentation, and gives each logical line to the parser."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from ..base.characters import find_all
from ..base.diagnostics import Code, Report
from ..base.limits import MAX_NESTING
from ..base.source import Span, Text
from . import tree as syntax
from .parser import parse

_LINE = re.compile(r"""^([^\S\n]*)((?:"[^"\n]*"|'[^'\n]*'|[^#\n])*+)""", re.MULTILINE)


@dataclass
class _Line:
    indent: int
    start: int
    end: int
    opens_block: bool
    inner: list["_Line"] = field(default_factory=list)


def parse_steps(text: Text, report: Report, steps: Container[str]) -> syntax.Body:
    text = text.normalised()
    return _Blocks(text, report, steps).body(_outline(text, report))


def _outline(text: Text, report: Report) -> list[_Line]:
    root = _Line(-1, 0, 0, opens_block=True)
    path = [root]
    for match in _LINE.finditer(text.value):
        code = match[2].rstrip()
        if not code:
            continue
        line = _Line(len(match[1]), match.start(2), match.start(2) + len(code), code.endswith(":"))
        if "\t" in match[1]:
            message = "a step is indented with spaces, not tabs"
            report.error(Code.SYNTAX, text.span_of(*match.span(1)), message)
        if line.indent > path[-1].indent and not path[-1].opens_block:
            path[-1].end, path[-1].opens_block = line.end, line.opens_block
            continue
        while line.indent <= path[-1].indent:
            path.pop()
        siblings = path[-1].inner
        where = text.span_of(line.start, line.end)
        if siblings and siblings[0].indent != line.indent:
            report.error(Code.SYNTAX, where, "this line does not line up with any line above it")
        if len(path) > MAX_NESTING:
            report.error(Code.LIMIT, where, f"steps are nested more than {MAX_NESTING} deep")
            return []
        siblings.append(line)
        path.append(line)
    return root.inner


class _Blocks:
    def __init__(self, text: Text, report: Report, steps: Container[str]) -> None:
        self.text = text
        self.report = report
        self.steps = steps

    def body(self, lines: list[_Line]) -> syntax.Body:
        statements: list[syntax.Statement] = []
        # An `else` belongs to the line before it, so reading backwards finds each `if` complete.
        otherwise: tuple[Span, syntax.Body] | None = None
        for line in reversed(lines):
            head, body = self._line(line)
            block = head.branch if isinstance(head, syntax.Else) else head
            if isinstance(block, syntax.If):
                block.otherwise = otherwise[1] if otherwise else ()
            elif otherwise and not isinstance(block, syntax.InvalidLine):
                self._stray_else(otherwise[0])
            if isinstance(block, syntax.If | syntax.For | syntax.Repeat):
                block.body = body
            whole = (block,) if block else body
            otherwise = (head.span, whole) if isinstance(head, syntax.Else) else None
            if not otherwise:
                statements.extend(reversed(whole))
        if otherwise:
            self._stray_else(otherwise[0])
        return tuple(reversed(statements))

    def _stray_else(self, span: Span) -> None:
        self.report.error(Code.SYNTAX, span, 'this "else" has no "if"', 'line it up under its "if"')

    def _line(self, line: _Line) -> tuple[syntax.Statement | syntax.Else | None, syntax.Body]:
        """A block's head and body, or no head and the line's statements."""
        text = self.text.slice(line.start, line.end)
        parsed = parse(text, "line", self.report, self.steps)
        inner = self.body(line.inner)
        if parsed is None:
            declared = find_all(r"^let\s+\w+", text.value)
            return syntax.InvalidLine(text.span, declared[0].split()[1] if declared else None), ()
        if not isinstance(parsed, list):
            return None, _statements(parsed)
        head, inline = parsed
        if inline is None and not line.inner:
            message = "nothing follows this line"
            self.report.error(Code.SYNTAX, head.span, message, "indent its steps under it")
        return head, _statements(inline) if inline else inner


def _statements(parsed: syntax.Statement | syntax.Body) -> syntax.Body:
    return parsed if isinstance(parsed, tuple) else (parsed,)
