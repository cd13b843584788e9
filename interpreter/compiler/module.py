"""The Python that is generated for one ruleset, and the way back from its lines to the ruleset's.

No text of a ruleset is ever part of that Python: names are numbered, and words and tables are passed in as
constants. The code has no built-ins but those that it is given here.
"""

import re
import warnings
from dataclasses import dataclass, replace
from itertools import count, islice, pairwise
from typing import Any

from ...dsl.base.diagnostics import Code, Diagnostic, Related, shortened
from ...dsl.base.source import Span
from ..errors import Fault, LeaveStep

RULE_FAILURES = (Fault, TypeError, KeyError, IndexError, ZeroDivisionError, OverflowError, AttributeError)
"""Generated code does not test for none or for a missing row. It fails, and we explain."""

_MOST_USERS = 3
_EXPRESSION = re.compile(r"\x00(\d+)\x00")
_STATEMENT = re.compile(r"\x01(\d+)\x01")
_PLAIN_BUILT_INS = (abs, all, any, filter, len, map, max, min, range, set, sorted, sum, tuple)


@dataclass(frozen=True)
class Site:
    """Where a piece of generated code came from, and the operand there that could be none."""

    span: Span
    suspect: Span | None = None
    table: str | None = None
    """The name of the table that is looked into there."""
    used_at: tuple[Span, ...] = ()
    """The uses of the terms in place of which it was written out, innermost first."""


class Module:
    """A namespace that grows as functions are added."""

    def __init__(self, helpers: dict[str, Any]) -> None:
        self.namespace: dict[str, Any] = {
            "__builtins__": {},
            **{f.__name__: f for f in _PLAIN_BUILT_INS},
            **helpers,
        }
        self._numbers = count(1)
        self._constants: dict[int, str] = {}
        self._sites: list[Site] = []
        self._lines: dict[str, list[int | None]] = {}
        self._waiting: list[str] = []
        self._replaced: dict[str, Any] = {}
        self.size = 0
        """How many characters have been compiled."""

    def name(self, prefix: str) -> str:
        """A new name. The closing underscore lets one be found and replaced in code."""
        return f"{prefix}{next(self._numbers)}_"

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, int):
            return f"({value!r})" if value and value < 0 else repr(value)
        if id(value) not in self._constants:
            self._constants[id(value)] = self.name("k")
            self.namespace[self._constants[id(value)]] = value
        return self._constants[id(value)]

    def _site(self, span: Span, suspect: Span | None = None, table: str | None = None) -> int:
        self._sites.append(Site(span, suspect, table))
        return len(self._sites) - 1

    def expression_at(
        self, span: Span, text: str, suspect: Span | None = None, table: str | None = None
    ) -> str:
        """An expression that will start a line of its own, so that a traceback tells that it failed."""
        return f"(\x00{self._site(span, suspect, table)}\x00{text})"

    def used_at(self, span: Span, text: str) -> str:
        """A term's code, for writing out at one of its uses."""

        def copy(mark: re.Match[str]) -> str:
            site = self._sites[int(mark[1])]
            self._sites.append(replace(site, used_at=(*site.used_at, span)))
            return f"\x00{len(self._sites) - 1}\x00"

        return _EXPRESSION.sub(copy, text)

    def statement_at(self, span: Span) -> str:
        """A mark for the line that starts a statement."""
        return f"\x01{self._site(span)}\x01"

    def first_mark(self, lines: list[str]) -> list[str]:
        """A line that blames what follows it on the first statement among these."""
        marks = filter(None, map(_STATEMENT.search, lines))
        return [f"{mark[0]}pass" for mark in islice(marks, 1)]

    def define(self, header: str, lines: list[str]) -> None:
        self._waiting.append("\n".join([f"def {header}:", *(f" {line}" for line in lines or ["pass"])]))

    def get(self, name: str) -> Any:
        self._flush()
        return self.namespace[name]

    def function(self, parameters: str, text: str) -> Any:
        self._flush()
        return eval(self._compile(f"lambda {parameters}: {text}", "eval"), self.namespace)

    def replace_table(self, name: str, values: Any) -> None:
        # The old table stays alive, since constants are known by their identity.
        self._replaced[name] = self.namespace[name]
        self.namespace[name] = values

    def _flush(self) -> None:
        if self._waiting:
            source, self._waiting = "\n".join(self._waiting), []
            exec(self._compile(source, "exec"), self.namespace)

    def _compile(self, source: str, mode: str) -> Any:
        self.size += len(source)
        lines: list[str] = []
        sites: list[int | None] = []
        statement = None
        for line, following in pairwise([*source.split("\n"), ""]):
            if line.startswith("def "):
                statement = None
            if mark := _STATEMENT.search(line):
                statement, line = int(mark[1]), _STATEMENT.sub("", line)
                # A mark needs no line of its own, which Python would spend an instruction on.
                if line.strip() == "pass" and following.startswith(line.removesuffix("pass")):
                    continue
            pieces = line.split("\x00")
            lines += pieces[::2]
            sites += [statement, *map(int, pieces[1::2])]
        filename = f"<rules {len(self._lines)}>"
        self._lines[filename] = sites
        # Constants end up where no person would write them, as in `3 is not None`.
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            return compile("\n".join(lines), filename, mode)

    def explain(self, error: Exception, fallback: Span) -> Diagnostic:
        """What went wrong in play, at the innermost place in the ruleset that was running."""
        spans: list[Site] = [Site(fallback)]
        traceback = error.__traceback__
        while traceback:
            frame = traceback.tb_frame
            if frame.f_globals is self.namespace:
                number = self._lines[frame.f_code.co_filename][(traceback.tb_lineno or 1) - 1]
                spans += [] if number is None else [self._sites[number]]
            traceback = traceback.tb_next
        site = spans[-1]
        if isinstance(error, KeyError) and site.table in self._replaced:
            try:
                self._replaced[site.table or ""][error.args[0]]
            except RULE_FAILURES as cause:
                return self.explain(cause, site.span)
        users = (span for each in reversed(spans[1:]) for span in (each.span, *each.used_at))
        lines = {f"{span.source.name}:{span.line}": span for span in (site.span, *users)}
        notes = tuple(
            Related(f"reached from {line}", lines[line]) for line in list(lines)[1 : _MOST_USERS + 1]
        )
        code, message, hint = _in_words(error, site)
        return Diagnostic("error", code, site.span, message, hint, notes)


def _in_words(error: Exception, site: Site) -> tuple[Code, str, str]:
    written = shortened(" ".join((site.suspect or site.span).written[:200].split()))
    match error:
        case Fault():
            return error.code, str(error), ""
        case LeaveStep():
            return Code.FAILED_RULE, f'the step "{error.step}" is not under way, so it cannot be left', ""
        case OverflowError():
            return Code.LIMIT, "this makes a number that does not fit in 64 bits", ""
        case ZeroDivisionError():
            return Code.FAILED_RULE, "this divides by zero", ""
        case KeyError() if error.args[0] is not None:
            return Code.FAILED_RULE, f'"{written}" is {error.args[0]}, and there is no entry for that', ""
    subject = f'"{written}" is' if site.suspect else f'something in "{written}" is'
    return Code.FAILED_RULE, f"{subject} none here", 'test for it first, with "!= none" or "is not empty"'
