"""The pass that turns steps which stop for a decision into blocks under a program counter.

A block returns the number of the next, or minus the number of a decision, or 0 to stop. A step's way back
and the locals that outlive a block have fixed slots. One that may be under way twice keeps what they held
in a further slot while it runs. So a clone is a copy of the state.
"""

from collections import Counter
from typing import NamedTuple

from ....dsl.base.source import Span
from ....dsl.model.ruleset import Action
from ....dsl.model.types import NOTHING, NUMBER, Kind, list_of
from ...layout import RETURNED, Layout
from .. import ir
from ..facts import facts
from ..shapes import Shape

# Python refuses deep nesting, and native code compiles slowly in large functions.
_A_LOOP = 4
_TALLEST = 24
_LARGEST = 800
_WORTH_A_BLOCK = 40
"""Anything smaller is written out wherever it follows, which saves going through the program counter."""
_A_SAVED_SLOT = 4
"""In ticks, for saving it and putting it back."""
_ANYTHING = Shape(NOTHING, none=True)
_FRAME = Shape(list_of(NOTHING), holes=True)

Holder = tuple[int, tuple[int, ...]]
"""A slot that holds a card, or lists of them. Or else a slot of frames, with the places in each that do."""


class Choice(NamedTuple):
    """One action at one decision: the function that lists its picks, and the block that takes one."""

    action: Action
    offer: ir.Function
    take: ir.Function


class Decision(NamedTuple):
    """A `chooses` statement."""

    span: Span
    sealed: bool
    choices: tuple[Choice, ...]


def number(value: int) -> ir.Const:
    return ir.Const(Shape(NUMBER), value)


def _held(slot: int) -> ir.Load:
    return ir.Load(_ANYTHING, number(slot))


def size(body: ir.Body) -> int:
    return sum(1 + sum(facts(each).size for each in ir.operands(node)) for node in ir.statements(body))


def _height(body: ir.Body) -> int:
    heights = (
        _height(inner) + (_A_LOOP if isinstance(node, ir.Loop) else 1)
        for node in body
        for inner in ir.bodies(node)
    )
    return max(heights, default=0)


def _stops(node: ir.Statement) -> bool:
    is_call = isinstance(node, ir.Set) and isinstance(node.value, ir.Call) and node.value.function.is_flat
    return is_call or isinstance(node, ir.Ask)


def must_be_flat(body: ir.Body) -> bool:
    return any(map(_stops, ir.statements(body))) or _height(body) > _TALLEST or size(body) > _LARGEST


class _Entry(NamedTuple):
    """How to call a step that has become blocks."""

    block: int
    parameters: list[int]
    way_back: int


class Flattening:
    """All the blocks and decisions of one program. Number 0 of each is none."""

    def __init__(self, layout: Layout, span: Span) -> None:
        self.layout = layout
        self.blocks = [ir.Function("stop", (), (ir.Return(number(0)),), Shape(NUMBER))]
        self.decisions = [Decision(span, False, ())]
        self.entries: dict[ir.Function, _Entry] = {}
        self.holders: list[Holder] = []

    def entry(self, step: ir.Function) -> _Entry:
        if step not in self.entries:
            _Step(self, step).flatten()
        return self.entries[step]


class _Step:
    """Works backwards, so that what follows a statement is at hand as its `tail`."""

    def __init__(self, program: Flattening, step: ir.Function) -> None:
        self._program, self._step = program, step
        self._way_back = self._slot()
        self._made: list[ir.Function] = []

    def _slot(self) -> int:
        return self._program.layout.add([0])

    def flatten(self) -> None:
        entries, step = self._program.entries, self._step
        if step.reentry:
            entries[step] = _Entry(self._block(()), [self._slot() for _ in step.parameters], self._slot())
        start = self._block(self._sequence(self._step.body, (), ()))
        slots = {local: self._slot() for local in (*self._step.parameters, *self._lasting())}
        with_cards = [slot for each, slot in slots.items() if each.shape.innermost is Kind.CARD]
        self._program.holders += [(slot, ()) for slot in with_cards]
        for block in self._made:
            block.body = _Slots(slots).body(block.body)
        inner = _Entry(start, [slots[local] for local in step.parameters], self._way_back)
        entries.setdefault(step, inner)
        if step.reentry:
            self._keep_frames(entries[step], inner, list(slots.values()), with_cards, step.reentry)

    def _keep_frames(
        self, outer: _Entry, inner: _Entry, slots: list[int], with_cards: list[int], site: ir.Site
    ) -> None:
        """A frame is a list: the way back, what the slots held, and the frame below."""
        top = self._slot()
        saved, frame = [*slots, top], ir.Local("frame", _FRAME)
        if with_cards:
            self._program.holders.append((top, tuple(1 + slots.index(slot) for slot in with_cards)))

        def part(place: int) -> ir.Expression:
            return ir.Apply(_ANYTHING, "part", (ir.Get(_FRAME, frame), number(place)), site)

        restoring = (ir.Store(number(slot), part(place)) for place, slot in enumerate(saved, 1))
        leaving = self._block((ir.Set(frame, _held(top)), *restoring, ir.Return(part(0))))
        given = zip(inner.parameters, outer.parameters, strict=True)
        self._program.blocks[outer.block].body = (
            ir.Pay(_A_SAVED_SLOT * len(saved), site),
            ir.Store(
                number(top), ir.Apply(_FRAME, "list", tuple(map(_held, (outer.way_back, *saved))), site)
            ),
            *(ir.Store(number(slot), _held(source)) for slot, source in given),
            ir.Store(number(inner.way_back), number(leaving)),
            ir.Return(number(inner.block)),
        )

    def _lasting(self) -> list[ir.Local]:
        """The locals that more than one block has."""
        blocks: Counter[ir.Local | int] = Counter()
        declared: dict[ir.Local, None] = {}
        for block in self._made:
            used: set[ir.Local | int] = set()
            for node in ir.statements(block.body):
                used.update(*(facts(operand).inputs for operand in ir.operands(node)))
                if isinstance(node, ir.Set):
                    used.add(node.local)
                    declared[node.local] = None
            blocks.update(used)
        return [local for local in declared if blocks[local] > 1]

    def _function(self, body: ir.Body, *parameters: ir.Local) -> ir.Function:
        self._made.append(ir.Function(self._step.name, parameters, body, Shape(NUMBER)))
        return self._made[-1]

    def _block(self, body: ir.Body) -> int:
        self._program.blocks.append(self._function(body))
        return len(self._program.blocks) - 1

    def _jump(self, tail: ir.Body, most: int = _WORTH_A_BLOCK) -> ir.Body:
        is_small = size(tail) <= most and _height(tail) < _A_LOOP
        return tail if is_small else (ir.Return(number(self._block(tail))),)

    def _sequence(self, body: ir.Body, tail: ir.Body, after_loop: ir.Body) -> ir.Body:
        room = _LARGEST - size(tail)
        for node in reversed(body):
            if room < 0:
                tail, room = self._jump(tail), _LARGEST
            if must_be_flat((node,)):
                tail = self._split(node, tail, after_loop)
                room = _LARGEST - size(tail)
            else:
                kept = self._plain((node,), after_loop)
                tail = kept if isinstance(node, ir.Return | ir.Break) else (*kept, *tail)
                room -= size(kept)
        return tail

    def _plain(self, body: ir.Body, after_loop: ir.Body | None) -> ir.Body:
        """Statements that stay as they are, but for their ways out. In a loop of their own, a break stays."""
        kept: list[ir.Statement] = []
        for node in body:
            if isinstance(node, ir.Return):
                way_back = ir.Load(Shape(NUMBER), number(self._way_back))
                kept += ir.Store(number(RETURNED), node.value), ir.Return(way_back)
            elif isinstance(node, ir.Break) and after_loop is not None:
                kept += after_loop
            elif isinstance(node, ir.Loop):
                kept.append(ir.Loop(self._plain(node.body, None), node.site))
            else:
                kept.append(
                    ir.rewritten(node, lambda same: same, lambda inner: self._plain(inner, after_loop))
                )
        return tuple(kept)

    def _split(self, node: ir.Statement, tail: ir.Body, after_loop: ir.Body) -> ir.Body:
        if isinstance(node, ir.Set) and isinstance(node.value, ir.Call) and node.value.function.is_flat:
            return self._call(node.local, node.value, tail)
        if not ir.bodies(node):
            return node, *tail
        tail = self._jump(tail)
        if isinstance(node, ir.Loop):
            head = self._block(())
            again = (ir.Return(number(head)),)
            self._program.blocks[head].body = self._sequence(node.body, again, tail)
            return again
        arms = [self._sequence(body, tail, after_loop) for body in ir.bodies(node)]
        if isinstance(node, ir.Branch):
            return (ir.Branch(node.test, *(self._jump(arm, _LARGEST // 4) for arm in arms)),)
        assert isinstance(node, ir.Ask)
        choices = []
        for arm, body in zip(node.arms, arms, strict=True):
            given = ir.Local("given", arm.pick.shape)
            taking = ir.Set(arm.pick, ir.Get(given.shape, given)), *body
            choices.append(Choice(arm.action, arm.offer, self._function(taking, given)))
        self._program.decisions.append(Decision(node.span, node.sealed, tuple(choices)))
        return (ir.Return(number(1 - len(self._program.decisions))),)

    def _call(self, result: ir.Local, call: ir.Call, tail: ir.Body) -> ir.Body:
        entry = self._program.entry(call.function)
        after = self._block((ir.Set(result, ir.Load(result.shape, number(RETURNED))), *tail))
        given = zip((*entry.parameters, entry.way_back), (*call.arguments, number(after)), strict=True)
        return *(ir.Store(number(slot), value) for slot, value in given), ir.Return(number(entry.block))


class _Slots:
    """Moves locals into slots."""

    def __init__(self, slots: dict[ir.Local, int]) -> None:
        self._slots = slots

    def body(self, body: ir.Body) -> ir.Body:
        return tuple(map(self._statement, body))

    def _statement(self, node: ir.Statement) -> ir.Statement:
        if isinstance(node, ir.Set) and node.local in self._slots:
            return ir.Store(number(self._slots[node.local]), self._value(node.value))
        return ir.rewritten(node, self._value, self.body)

    def _value(self, node: ir.Expression) -> ir.Expression:
        if facts(node).inputs.isdisjoint(self._slots):
            return node
        if isinstance(node, ir.Get):
            return ir.Load(node.shape, number(self._slots[node.local]))
        return ir.with_parts(node, [self._value(part) for part in ir.parts(node)])
