"""Lowers steps, and the `whenever` rules that their changes set off.

A step gives a signal: 0 if it has simply finished, or else why those that called it must stop too.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...dsl.base.diagnostics import Code
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.types import NUMBER, TRUTH
from . import ir
from .builder import FALSE, TRUE, constant, get
from .expressions import Expressions
from .facts import facts
from .shapes import Shape, of_anything

OVER, AGAIN, _FIRST_STEP = 1, 2, 3
"""The signals for `end` and `choose again`. Each step that is left from afar has one after them."""

Statements = list[ir.Statement]


class Step(NamedTuple):
    """A function, and the signals other than 0 that it may give."""

    function: ir.Function
    signals: frozenset[int]


@dataclass
class Frame:
    """The step that is being lowered."""

    name: str | None
    """What `leave` calls it."""
    is_reacting: bool
    """Whether a `whenever` has set it off. Then it sets off none itself."""
    reassigned: set[typed.Local] = field(default_factory=set)
    signals: set[int] = field(default_factory=set)


class Steps:
    """Lowers each step once, and `body` lowers its statements."""

    def __init__(self, expressions: Expressions, body: Callable[[typed.Body], ir.Body]) -> None:
        self._expressions, self._body = expressions, body
        self._build, self._layout, self._ruleset = expressions.build, expressions.layout, expressions.ruleset
        self.frame = Frame(None, False)
        self.places: dict[tuple[str, str, Span], int] = {}
        """What play could reach, by the number that a game notes when it does."""
        self._steps: dict[tuple[typed.Routine, bool], Step] = {}
        self._begun: dict[tuple[typed.Routine, bool], Step] = {}
        self._depths: dict[Span, int] = {}
        """By where it is declared, the slot that counts how many times a step is under way."""
        self._signals = {name: n for n, name in enumerate(sorted(self._ruleset.left_from_afar), _FIRST_STEP)}
        self._under_way = {name: self._layout.add([0]) for name in self._signals}
        self._watched: set[str] = set()
        self._react: Step | None = None

    def reach(self, what: str, name: str, span: Span) -> ir.Statement:
        return ir.Reach(self.places.setdefault((what, name, span), len(self.places)))

    def added(self, slot: int, amount: int, site: ir.Site) -> ir.Statement:
        before = self._build.load(constant(slot), Shape(NUMBER))
        return ir.Store(constant(slot), self._build.apply("offset", site, NUMBER, before, constant(amount)))

    @contextmanager
    def _within(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        with self._expressions.apart({}):
            yield
        self.frame = outer

    def step(self, routine: typed.Routine, counter: str | None = None) -> Step:
        """With `counter`, it is a rule's changes or a `whenever`, which simulation counts."""
        key = routine, self.frame.is_reacting
        if key in self._begun and key not in self._steps:
            return self._begun[key]
        if key not in self._steps:
            early = self._begun[key] = self._stand_in(routine)
            step = self._steps[key] = self._lowered(routine, counter)
            site = ir.Site(routine.span)
            signal, call = self.call(step, [get(each) for each in early.function.parameters], site)
            early.function.body = ir.Pay(step.function.facts.cost, site), call, ir.Return(get(signal))
        return self._steps[key]

    def _stand_in(self, routine: typed.Routine) -> Step:
        """What is called where a step leads back to itself. It has all signals, as none is known yet."""
        parameters = tuple(ir.Local(each.name, of_anything(each.type)) for each in routine.parameters)
        known = ir.Facts(opaque=True, pays=True)
        function = ir.Function(
            routine.name, parameters, (), Shape(NUMBER), known, is_flat=True, reentry=ir.Site(routine.span)
        )
        asks_again = any(isinstance(node, typed.ChooseAgain) for node in _statements(routine.body))
        return Step(function, frozenset([OVER, *self._signals.values(), *[AGAIN] * asks_again]))

    def _lowered(self, routine: typed.Routine, counter: str | None) -> Step:
        frame = Frame(
            routine.name if routine.is_step else None, self.frame.is_reacting, _reassigned(routine.body)
        )
        site, opening = ir.Site(routine.span), []
        if counter:
            opening.append(self.added(self._layout.counters[counter, routine.name], 1, site))
        if counter or routine.is_step:
            opening.append(self.reach(counter or "step", routine.name, routine.span))
        with self._within(frame):
            parameters = [self._expressions.bind(each, of_anything(each.type)) for each in routine.parameters]
            body = *opening, *self._body(routine.body)
        step = Step(
            self._build.step(routine.name or "game", parameters, body, site), frozenset(frame.signals)
        )
        step = self._catching(step, routine.name, site) if frame.name in self._signals else step
        return self._bounded(step, routine, routine.depth) if routine.depth else step

    def _bounded(self, inner: Step, routine: typed.Routine, depth: typed.Depth) -> Step:
        """For a step that may lead back to itself."""
        build, site, name = self._build, ir.Site(depth.span), routine.name
        if routine.span not in self._depths:
            self._depths[routine.span] = self._layout.add([0])
        slot = self._depths[routine.span]
        parameters = [ir.Local(each.name, each.shape) for each in inner.function.parameters]
        signal, call = self.call(inner, [get(each) for each in parameters], site)
        has_room = build.apply(
            "less", site, TRUTH, build.load(constant(slot), Shape(NUMBER)), constant(depth.most)
        )
        message = f'"{name}" leads back to itself deeper than this; raise the depth, or stop it sooner'
        body = (
            ir.Branch(has_room, (), (ir.Fail(Code.LIMIT, message, site),)),
            self.added(slot, 1, site),
            call,
            self.added(slot, -1, site),
            ir.Return(get(signal)),
        )
        return Step(build.step(name, parameters, body, ir.Site(routine.span)), inner.signals)

    @cached_property
    def _result(self) -> ir.Const:
        """The slot of what the step that has just finished gave."""
        return constant(self._layout.add([None]))

    def give(self, value: ir.Expression) -> Statements:
        return [ir.Store(self._result, value), ir.Return(constant(0))]

    def take_result(self, local: typed.Local) -> Statements:
        shape = of_anything(local.type)
        return [ir.Set(self._expressions.bind(local, shape), self._build.load(self._result, shape))]

    def _catching(self, inner: Step, name: str, site: ir.Site) -> Step:
        """For a step that can be left from afar."""
        build, slot, own = self._build, self._under_way[name], self._signals[name]
        parameters = [ir.Local(each.name, each.shape) for each in inner.function.parameters]
        signal, call = self.call(inner, [get(each) for each in parameters], site)
        is_other = build.apply("unequal", site, TRUTH, get(signal), constant(own))
        body = (
            self.added(slot, 1, site),
            call,
            self.added(slot, -1, site),
            ir.Branch(is_other, (ir.Return(get(signal)),)),
        )
        return Step(build.step(name, parameters, body, site), inner.signals - {own})

    def call(
        self, step: Step, arguments: Sequence[ir.Expression], site: ir.Site
    ) -> tuple[ir.Local, ir.Statement]:
        signal = ir.Local("signal", Shape(NUMBER))
        return signal, ir.Set(signal, ir.Call(signal.shape, step.function, tuple(arguments), site))

    def passed_on(self, signal: ir.Local, signals: frozenset[int]) -> Statements:
        self.frame.signals |= signals
        return [ir.Branch(get(signal), (ir.Return(get(signal)),))] if signals else []

    def run(self, step: Step, arguments: Sequence[ir.Expression], site: ir.Site) -> Statements:
        signal, call = self.call(step, arguments, site)
        return [call, *self.passed_on(signal, step.signals)]

    def signal(self, signal: int) -> ir.Statement:
        self.frame.signals.add(signal)
        return ir.Return(constant(signal))

    def leave(self, name: str, fault: ir.Fail) -> Statements:
        if name == self.frame.name:
            return [ir.Return(constant(0))]
        is_under_way = self._build.load(constant(self._under_way[name]), Shape(NUMBER))
        return [ir.Branch(is_under_way, (), (fault,)), self.signal(self._signals[name])]

    def changed(self, what: str, site: ir.Site) -> Statements:
        """What must follow a change to a variable, or to CARDS."""
        if self._react is None or self.frame.is_reacting or what not in self._watched:
            return []
        return self.run(self._react, (), site)

    def watch(self) -> Statements:
        """Lowers the `whenever` rules. Gives what must be done as a game starts, which is only to look."""
        if not self._ruleset.whenever:
            return []
        build, frame = self._build, Frame(None, True)
        site, fired = ir.Site(self._ruleset.whenever[0].when.span), ir.Local("fired", Shape(TRUTH))
        settle, look, react = Statements(), Statements(), Statements()
        with self._within(frame):
            for each in self._ruleset.whenever:
                test, slot = self._expressions.value(each.when), constant(self._layout.add([False]))
                self._watched |= facts(test).reads
                holds, at = ir.Local("holds", test.shape), ir.Site(each.when.span)
                settle.append(ir.Store(slot, test))
                look += ir.Set(holds, test), ir.Branch(get(holds), (), (ir.Store(slot, FALSE),))
                is_spent = build.choice(
                    get(fired), TRUE, build.load(slot, Shape(TRUTH, none=True)), at, TRUTH
                )
                do = (
                    ir.Store(slot, TRUE),
                    ir.Set(fired, TRUE),
                    *self.run(self.step(each.routine, "rule"), (), at),
                )
                react.append(ir.Branch(get(holds), (ir.Branch(is_spent, (), do),)))
        rounds = ir.Loop(
            (*look, ir.Set(fired, FALSE), *react, ir.Branch(get(fired), (), (ir.Break(),))), site
        )
        self._react = Step(build.step("whenever", (), (rounds,), site), frozenset(frame.signals))
        return settle


def _statements(body: typed.Body) -> list[typed.Statement]:
    """All of them, at any depth."""
    found = list(body)
    for node in found:
        if isinstance(node, typed.If):
            found += node.body + node.otherwise
        elif isinstance(node, typed.For | typed.While):
            found += node.body
    return found


def _reassigned(body: typed.Body) -> set[typed.Local]:
    changes = (node for node in _statements(body) if isinstance(node, typed.Assign) and not node.declares)
    return {change.target.local for change in changes if isinstance(change.target, typed.LocalValue)}
