"""The Python that is generated for one ruleset, and the way back from its lines to the ruleset's.

No text of a ruleset is ever part of that Python: names are numbered, and words and tables are passed in as
constants. The code has no built-ins but those that it is given here.
"""

import warnings
from collections.abc import Callable
from traceback import walk_tb
from typing import Any

from ...dsl.base.diagnostics import Diagnostic, Related, shortened
from ...dsl.base.source import Span
from ...dsl.model.operations import OPERATIONS, VERBS
from .. import fuel
from ..errors import Fault, NoEntry, NoValue
from ..layout import Layout, State
from ..lowering import ir
from ..view.sentences import Phrase
from . import primitives
from .handling import Handling
from .trace import TracedHandling
from .writer import Line, Writer

_MOST_USERS = 3
_HELPERS: tuple[Any, ...] = (
    *(abs, len, max, min, sum, tuple, Fault, Phrase, ir.Unset),
    *(fuel.begin_aside, fuel.end_aside, fuel.exhausted),
    *(primitives.counted, primitives.limited, primitives.no_entry, primitives.no_value),
)


class Module:
    """A namespace that grows as functions are asked for. Only a `loud` one has events and sentences."""

    def __init__(self, layout: Layout, loud: bool, watched: bool = False) -> None:
        self.layout, self.loud, self.watched = layout, loud, watched
        self.handling = (TracedHandling if loud or watched else Handling)(layout)
        self.reached: set[int] = set()
        self._namespace: dict[str, Any] = {
            "__builtins__": {},
            "reached": self.reached,
            "call_later": self._call_later,
            **{helper.__name__: helper for helper in _HELPERS},
            **{verb: getattr(self.handling, verb) for verb in VERBS},
        }
        self._constants: dict[int, str] = {}
        self._functions: dict[ir.Function, str] = {}
        self._compiled: dict[ir.Function, Callable[..., Any]] = {}
        self._operations: dict[tuple[str, int], Callable[..., Any]] = {}
        self._lines: dict[str, list[Line]] = {}

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, int):
            return f"({value!r})" if value and value < 0 else repr(value)
        if id(value) not in self._constants:
            name = self._constants[id(value)] = f"k{len(self._constants)}"
            self._namespace[name] = value
        return self._constants[id(value)]

    def callee(self, function: ir.Function) -> str:
        """Its name stands at first for what compiles it, since a game may never come to it."""
        if function not in self._functions:
            name = self._functions[function] = f"f{len(self._functions)}"
            self._namespace[name] = lambda *arguments: self.function(function)(*arguments)
        return self._functions[function]

    def _call_later(self, lower: Callable[[], ir.Function], state: State, *arguments: Any) -> Any:
        function = lower()
        fuel.pay(state, function.facts.cost)
        return self.function(function)(state, *arguments)

    def applied(self, name: str, operands: list[str]) -> str:
        """The Python for one of OPERATIONS."""
        if template := primitives.TEMPLATES.get(name):
            layout, listed = self.layout, "".join(f"{each}, " for each in operands)
            facts = {
                "all": listed,
                "layout": layout,
                "players": len(layout.seats),
                "teams": len(layout.members),
            }
            return f"({template.format(*operands, **facts)})"
        primitive = OPERATIONS[name]
        owner = self.handling if primitive.reads_cards else primitives
        self._namespace[f"{name}_"] = getattr(owner, f"{name}_", None) or getattr(owner, name)
        return f"{name}_({', '.join(['S'] * (primitive.reads_cards or primitive.pays) + operands)})"

    def operation(self, name: str, count: int) -> Callable[..., Any]:
        """An operation by itself, as a function of the state and so many operands."""
        if (name, count) not in self._operations:
            operands = [f"v{place}" for place in range(count)]
            text = f"lambda {', '.join(['S', *operands])}: {self.applied(name, operands)}"
            self._operations[name, count] = eval(text, self._namespace)
        return self._operations[name, count]

    def function(self, function: ir.Function) -> Callable[..., Any]:
        """As a function of the state and its parameters. The caller gives it fuel."""
        if function not in self._compiled:
            self._compile(Writer(self).function(name := self.callee(function), function))
            self._compiled[function] = self._namespace[name]
        return self._compiled[function]

    def _compile(self, lines: list[Line]) -> None:
        filename = f"<rules {len(self._lines)}>"
        self._lines[filename] = lines
        # Constants end up where no person would write them, as in `None[0]` behind a test that fails first.
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            exec(compile("\n".join(line.text for line in lines), filename, "exec"), self._namespace)

    def explain(self, fault: Fault, fallback: Span) -> Diagnostic:
        """What went wrong in play, at the innermost place in the ruleset that was running."""
        sites = [
            site
            for frame, number in walk_tb(fault.__traceback__)
            if (lines := self._lines.get(frame.f_code.co_filename)) and (site := lines[number - 1].site)
        ]
        site = sites[-1] if sites else ir.Site(fallback)
        users = (span for each in reversed(sites) for span in (each.span, *each.used_at))
        places: dict[str, Span] = {}
        for span in (site.span, *users):
            places.setdefault(f"{span.source.name}:{span.line}", span)
        notes = [Related(f"reached from {place}", span) for place, span in places.items()][
            1 : _MOST_USERS + 1
        ]
        about = () if fault.about is None else (str(fault.about),)
        return Diagnostic("error", fault.code, site.span, *_in_words(fault, site), tuple(notes), about)


def _in_words(fault: Fault, site: ir.Site) -> tuple[str, str]:
    written = shortened(" ".join((site.suspect or site.span).written[:200].split()))
    if isinstance(fault, NoEntry):
        return f'"{written}" is {fault.about}, and there is no entry for that', ""
    if isinstance(fault, NoValue):
        subject = f'"{written}" is' if site.suspect else f'something in "{written}" is'
        return f"{subject} none here", 'test for it first, with "!= none" or "is not empty"'
    return str(fault), ""
