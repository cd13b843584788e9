"""Lowers statements that ask for no decision to ordinary Python statements."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from ...dsl.base.limits import MAX_NUMBER
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.types import Kind
from ..handling import Handling
from ..layout import AGAIN, RESULT, TRACE
from ..primitives import STEP
from .code import CARDS, SMALL_COST, Code, Lines, payment
from .expressions import Expressions
from .moves import EVENT, Moves

_GUARDS = ("present", "one_of")


@dataclass(frozen=True)
class Exits:
    """The Python that leaves the innermost loop, and the routine."""

    step: str | None
    leave_step: str
    leave_loop: str = "break"


class Statements(ABC):
    """Writes statements into `Lines`."""

    small_cost = SMALL_COST
    """A step or a loop that costs no more than this is paid for by whoever uses it."""

    def __init__(self, expressions: Expressions, handling: Handling) -> None:
        self.expressions = expressions
        self._moves = Moves(expressions, handling)
        self.layout, self.module, self.traced = expressions.layout, expressions.module, expressions.traced
        self.ruleset = expressions.ruleset
        self.watched: set[str] = set()
        """What the `whenever` rules read."""

    @abstractmethod
    def function(self, routine: typed.Routine) -> Code:
        """The routine as a Python function of the state and its parameters."""

    @abstractmethod
    def changes(self, field: str) -> Code:
        """For each rule, the function that does this field."""

    def value(self, out: Lines, node: typed.Expression) -> str:
        return out.use(self.expressions.compile(node))

    def kept(self, out: Lines, node: typed.Expression) -> str:
        """A value that outlives its statement, and so must be within the limits."""
        if isinstance(node, typed.Operation) and node.name in _GUARDS and node.kind is not Kind.LIST:
            # With its operand in a name, a guard is written out and costs no call.
            value, *rest = node.operands
            text, local = self.kept(out, value), typed.Local("kept", value.type)
            out.add(f"{self.expressions.bind(local)} = {text}")
            return self.value(
                out, replace(node, operands=(typed.LocalValue(value.span, value.type, local), *rest))
            )
        code = self.expressions.whole(node)
        if node.kind is Kind.LIST and not code.is_known:
            may_grow = code.grows and node.type.item.kind in (Kind.NUMBER, Kind.DECIMAL, Kind.MIXED)
            is_small = node.type.depth == 1 and (code.bound or MAX_NUMBER) <= SMALL_COST and not may_grow
            out.cost += code.bound or 0 if is_small else 0
            return f"tuple({out.use(code)})" if is_small else f"storable(S, {out.use(code)})"
        if node.kind in (Kind.NUMBER, Kind.DECIMAL, Kind.MIXED) and (code.grows or code.is_known):
            if code.is_known and not (isinstance(code.value, int) and abs(code.value) > MAX_NUMBER):
                return code.text
            name = self.module.name("v")
            out.add(f"{name} = {out.use(code)}")
            guard = f"type({name}) is int and " if node.type.optional or node.kind is Kind.MIXED else ""
            out.add(f"if {guard}not {-MAX_NUMBER - 1} <= {name} <= {MAX_NUMBER}: too_big()")
            return name
        return out.use(code)

    def tell(self, out: Lines, call: str) -> None:
        if self.traced:
            out.add(f"S[{TRACE}].{call}")

    def begin(self, out: Lines, span: Span) -> None:
        out.add(f"{self.module.statement_at(span)}pass")
        out.cost += 2

    def body(self, out: Lines, statements: typed.Body, exits: Exits) -> None:
        for statement in statements:
            self.statement(out, statement, exits)

    def statement(self, out: Lines, node: typed.Statement, exits: Exits) -> None:
        self.begin(out, node.span)
        match node:
            case typed.Assign():
                self.assign(out, node)
            case typed.Reset():
                self._reset(out, node.target)
            case typed.Handle():
                self._moves.write(out, node)
                self._changed(out, CARDS)
            case typed.If():
                self._if(out, node, exits)
            case typed.For():
                self._for(out, node, exits)
            case typed.While():
                inner = Lines()
                inner.add(f"if not {self.value(inner, node.test)}: break")
                self._loop(out, node, "while True:", inner, self.rounds_to_pay(node), exits)
            case typed.Leave(step=None):
                out.add(exits.leave_loop)
            case typed.Leave(step=step):
                out.add(
                    exits.leave_step
                    if step == exits.step
                    else f"raise LeaveStep({self.module.constant(step)})"
                )
            case typed.ChooseAgain():
                out.add(f"S[{AGAIN}] = True", exits.leave_step)
            case typed.Run():
                arguments = [self.kept(out, argument) for argument in node.arguments]
                out.add(f"{out.use(self.function(node.routine))}({', '.join(['S', *arguments])})")
            case typed.DoChanges():
                out.add(f"{out.use(self.changes(node.name))}[{self.value(out, node.rule)}](S)")
            case typed.Say():
                text, audience = self.value(Lines(), node.text), self.value(Lines(), node.audience)
                out.cost += EVENT + self.expressions.compile(node.text).cost
                self.tell(out, f"say(S, {text}, {audience})")
            case typed.End():
                reason, winners = self.value(out, node.reason), self.value(out, node.winners)
                out.add(f"S[{RESULT}] = {reason}, tuple(sorted(set({winners})))", "raise GameOver")

    def rounds_to_pay(self, loop: typed.While) -> int | None:
        """The most rounds that it can go on one tank, if that is known."""
        return None

    def _changed(self, out: Lines, what: str) -> None:
        if what in self.watched:
            out.add("react(S)")
            out.cost += STEP

    def assign(self, out: Lines, node: typed.Assign, slot: int | None = None) -> None:
        target, value = node.target, self.kept(out, node.value)
        if isinstance(target, typed.LocalValue):
            locals = self.expressions.locals
            name = self.expressions.bind(target.local, slot) if node.declares else locals[target.local].text
            out.add(f"{name} = {value}")
            locals[target.local] = replace(locals[target.local], frozen=True)
        else:
            self._store(out, target, value)

    def _store(self, out: Lines, target: typed.StateValue, value: str) -> None:
        if target.name == "score" and target.key and target.key.kind is Kind.TEAM:
            slots = self.layout.slots["score"]
            shared = {team: [slots[seat] for seat in seats] for team, seats in self.layout.members.items()}
            out.add(f"shared = {value}")
            out.add(
                f"for slot in {self.module.constant(shared)}[{self.value(out, target.key)}]: S[slot] = shared"
            )
        else:
            out.add(f"S[{out.use(self.expressions.slot(target))}] = {value}")
        self._changed(out, target.name)

    def _reset(self, out: Lines, target: typed.StateValue) -> None:
        slots = list(self.layout.slots[target.name].values())
        if target.key and slots:
            self._store(out, target, f"INITIAL[{slots[0]}]")
        elif slots:
            span = f"{slots[0]}:{slots[-1] + 1}" if slots[1:] else slots[0]
            out.add(f"S[{span}] = INITIAL[{span}]")
            out.cost += len(slots)
            self._changed(out, target.name)

    def _if(self, out: Lines, node: typed.If, exits: Exits) -> None:
        test = self.expressions.whole(node.test)
        if test.is_known:
            self.body(out, node.body if test.value else node.otherwise, exits)
            return
        with out.under(f"if {out.use(test)}:"):
            before = out.cost
            self.body(out, node.body, exits)
        if node.otherwise:
            with_body, out.cost = out.cost, before
            with out.under("else:"):
                self.body(out, node.otherwise, exits)
            out.cost = max(out.cost, with_body)

    def _for(self, out: Lines, node: typed.For, exits: Exits) -> None:
        binder, inner = node.binder, Lines()
        if ends := range_ends(binder.source):
            low, high = (self.expressions.compile(end) for end in ends)
            items = f"range({out.use(low)}, {out.use(high)} + 1)"
            bound = max(high.value - low.value + 1, 0) if low.is_known and high.is_known else None
        else:
            code = self.expressions.frozen(binder.source)
            items, bound = out.use(code), code.bound
        name = self.expressions.bind(binder.local)
        if binder.test:
            inner.add(f"if not {self.value(inner, binder.test)}: continue")
        self._loop(out, node, f"for {name} in {items}:", inner, bound, exits)

    def _loop(
        self,
        out: Lines,
        node: typed.For | typed.While,
        header: str,
        inner: Lines,
        rounds: int | None,
        exits: Exits,
    ) -> None:
        self.body(inner, node.body, replace(exits, leave_loop="break"))
        cost = max(inner.cost, STEP)
        with out.under(header):
            if rounds is not None and rounds * cost <= self.small_cost:
                out.cost += rounds * cost
            else:
                out.add(*payment(cost))
            out.add(*inner.lines)


def range_ends(items: typed.Expression) -> tuple[typed.Expression, ...] | None:
    """A loop counts through a range without making it, so that the range may be unlimited."""
    return items.operands if isinstance(items, typed.Operation) and items.name == "range" else None
