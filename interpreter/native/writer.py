"""Writes one function of the IR as WebAssembly. Each operation is the runtime's function of the same name."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, assert_never

from ...dsl.model.operations import OPERATIONS
from ..lowering import ir
from ..lowering.builder import is_atom
from ..lowering.facts import facts
from . import assembly
from .assembly import TRAP, Code, Frame, assign, local
from .image import Encoded, Unrepresentable
from .runtime import arrangements, batches, cards, core, lists, memory, numbers
from .translator import Translator

_QUICKER_THAN_A_MEMO = 16
"""In ticks."""
_MOST_CELLS = 2**16
_MOST_MEMORY_FOR_MEMOS = 2**27
"""In bytes of the whole image. Past this, each memo is small."""
_HARMLESS = ("equal", "unequal", "less", "at_most", "not")
_WIDEST_GAPS = 256


def implementation(name: str) -> Any:
    """Where Python or a flag has the name already, the runtime's ends in an underscore."""
    return next(
        function
        for each in (f"{name}_", name)
        for module in (numbers, lists, arrangements, cards)
        if getattr(function := getattr(module, each, None), "__module__", None) == module.__name__
    )


def _is_free(node: ir.Expression) -> bool:
    """Whether it is quicker to work out than to jump over, and cannot trap."""
    if isinstance(node, ir.Apply) and node.name in _HARMLESS:
        return facts(node).size < 8 and all(map(_is_free, node.operands))
    return is_atom(node) and not node.shape.grows and node.shape.is_whole


class Writer:
    """`callee` names another function of the IR."""

    def __init__(self, translator: Translator, callee: Callable[[ir.Function], str]) -> None:
        self._translator, self._image, self._callee = translator, translator.image, callee
        self._frame = Frame()
        self._locals: dict[ir.Local, str] = {}

    def function(self, function: ir.Function) -> str:
        parameters = [self._local(each) for each in function.parameters]
        return self._frame.function(self._callee(function), parameters, "i64", self._body(function.body))

    def _local(self, named: ir.Local) -> str:
        if named not in self._locals:
            self._locals[named] = self._frame.fresh()
        return self._locals[named]

    def _call(self, function: Any, *arguments: Any, **known: Any) -> Code:
        return self._translator.call(self._frame, function, arguments, **known)

    def _do(self, function: Any, *arguments: Any, **known: Any) -> str:
        return f"{self._call(function, *arguments, **known).text}\n"

    def _body(self, body: ir.Body) -> str:
        return "".join(map(self._statement, body))

    def _statement(self, node: ir.Statement) -> str:
        match node:
            case ir.Set():
                return assign(self._local(node.local), self._value(node.value))
            case ir.Store() if node.count > 1:
                return self._do(
                    memory.fill_slots, self._value(node.slot), node.count, self._value(node.value)
                )
            case ir.Store():
                return assembly.store(self._slot(node.slot), self._value(node.value))
            case ir.Handle():
                flags = dict.fromkeys(node.flags, True)
                return self._do(implementation(node.verb), *map(self._value, node.operands), **flags)
            case ir.Branch():
                return assembly.branch(self._test(node.test), self._body(node.yes), self._body(node.no))
            case ir.Loop():
                return assembly.loop("", self._body(node.body))
            case ir.Break():
                return f"{assembly.BREAK}\n"
            case ir.Return():
                return f"{self._value(node.value).word} return\n"
            case ir.Pay():
                return self._do(memory.pay, node.ticks)
            case ir.Fail():
                return f"{TRAP}\n"
            case ir.Reach():
                return self._do(batches.reach, node.place)
            case ir.Tell():
                return ""
            case ir.Ask():
                raise AssertionError("flattening leaves no decision")
        assert_never(node)

    def _slot(self, slot: ir.Expression) -> tuple[str, int]:
        state = self._translator.address(core.state)
        if isinstance(slot, ir.Const):
            return assembly.address(state, None, slot.value)
        return assembly.address(state, self._value(slot), 0)

    def _test(self, node: ir.Expression) -> str:
        value = self._value(node)
        return value.text if value.kind == "i32" else self._call(numbers.holds, value).text

    def _value(self, node: ir.Expression) -> Code:
        match node:
            case ir.Get():
                return local(self._local(node.local))
            case ir.Const():
                return self._constant(node.value)
            case ir.Apply():
                return self._apply(node)
            case ir.Load() if node.count is not None:
                first = self._value(node.slot)
                return self._call(memory.slots, first, node.count)
            case ir.Load():
                return assembly.load(self._slot(node.slot))
            case ir.Need():
                return self._call(numbers.need, self._value(node.value))
            case ir.Lookup():
                return self._lookup(node)
            case ir.If():
                choose = assembly.selection if _is_free(node.yes) and _is_free(node.no) else assembly.choice
                return choose(self._test(node.test), self._value(node.yes), self._value(node.no))
            case ir.Let():
                return self._after(assign(self._local(node.local), self._value(node.value)), node.body)
            case ir.Collect():
                return self._collect(node)
            case ir.Exists():
                finding = f"i32.const 1 {self._test(node.test)} br_if $found drop"
                looking = self._frame.each(self._value(node.items), self._local(node.local), finding)
                return Code(f"block $found (result i32) {looking} i32.const 0 end", "i32")
            case ir.Call():
                arguments = " ".join(self._value(each).word for each in node.arguments)
                return Code(f"{arguments} call {self._callee(node.function)}")
            case ir.Memo():
                return self._memo(node)
            case ir.Once():
                kept = self._local(node.local)
                is_unset = self._call(numbers.is_unset, local(kept)).text
                return Code(
                    assembly.branch(is_unset, assign(kept, self._value(node.value))) + local(kept).text
                )
            case ir.Paid():
                return self._after(self._do(memory.pay, node.ticks), node.value)
            case ir.Sentence():
                return self._constant(node.sentence)
            case ir.Later():
                raise AssertionError("native code tells nothing")
        assert_never(node)

    def _after(self, first: str, node: ir.Expression) -> Code:
        value = self._value(node)
        return Code(first + value.text, value.kind)

    def _constant(self, value: Any) -> Code:
        if isinstance(value, bool):
            return Code(f"i32.const {int(value)}", "i32")
        try:
            return assembly.number(self._image.word(value))
        except Unrepresentable:
            return Code(f"{TRAP} {assembly.number(0).text}")

    def _apply(self, node: ir.Apply) -> Code:
        match node.name, node.operands:
            case "sum" | "count", (ir.Collect(splices=False) as items,) if node.name == "sum" or is_atom(
                items.item
            ):
                return self._total(node.name, items)
        operands = [self._value(each) for each in node.operands]
        if node.name == "list":
            made = self._frame.fresh()
            adding = "".join(self._do(memory.append, local(made), each) for each in operands)
            return Code(assign(made, self._call(memory.new_list, len(operands))) + adding + local(made).text)
        function, shapes = implementation(node.name), [each.shape for each in node.operands]
        typed = zip(OPERATIONS[node.name].takes, shapes, strict=True)
        known = {
            "deep": any(shape.is_deep for shape in shapes),
            "whole": all(
                shape.is_whole for wanted, shape in typed if "T" not in wanted and "card" not in wanted
            ),
        }
        return self._call(
            function, *operands, **{n: known[n] for n in known.keys() & function.__annotations__}
        )

    def _lookup(self, node: ir.Lookup) -> Code:
        entries: dict[int, Encoded] = {}
        for key, value in node.table.items():
            with suppress(Unrepresentable):
                entries[self._image.word(key)] = Encoded(self._image.word(value))
        keys, key = sorted(entries) or [0], self._value(node.key)
        if keys[-1] - keys[0] <= len(keys) + _WIDEST_GAPS:
            values = tuple(entries.get(each, ir.Unset) for each in range(keys[0], keys[-1] + 1))
            return self._call(numbers.entry, values, keys[0], key)
        return self._call(
            numbers.searched_entry, tuple(map(entries.get, keys)), tuple(map(Encoded, keys)), key
        )

    def _collect(self, node: ir.Collect) -> Code:
        made = self._frame.fresh()
        if node.splices:
            ending = self._call(memory.end_pending, local(made))
            return Code(assign(made, self._call(memory.begin_pending)) + self._pending(node) + ending.text)

        length = self._frame.fresh()

        def fill(items: Code) -> str:
            put = self._do(memory.put, local(made), local(length), self._value(node.item))
            if node.test and is_atom(node.item):
                # Whether an item passes is hard to guess, so each is put there, and counted only if it does.
                rounds = self._frame.each(
                    items, self._local(node.local), put + self._count(length, node.test)
                )
            else:
                rounds = self._rounds(node, items, put + self._count(length))
            making = assign(made, self._call(memory.new_list, self._call(lists.count, items)))
            return making + assign(length, assembly.number(0)) + rounds

        filling = self._frame.held(self._value(node.items), fill)
        return Code(filling + self._call(memory.finished, local(made), local(length)).text)

    def _count(self, counter: str, test: ir.Expression | None = None) -> str:
        step = Code(self._test(test), "i32") if test else 1
        return assign(counter, self._call(numbers.offset, local(counter), step))

    def _total(self, name: str, node: ir.Collect) -> Code:
        """The count or the sum of a list, without making it."""
        total = self._frame.fresh()
        if name == "sum":
            adding = assign(total, self._call(numbers.add, local(total), self._value(node.item)))
            rounds = self._rounds(node, self._value(node.items), adding)
        else:
            rounds = self._frame.each(
                self._value(node.items), self._local(node.local), self._count(total, node.test)
            )
        return Code(assign(total, assembly.number(0)) + rounds + local(total).text)

    def _rounds(self, node: ir.Collect, items: Code, adding: str) -> str:
        body = assembly.branch(self._test(node.test), adding) if node.test else adding
        return self._frame.each(items, self._local(node.local), body)

    def _pending(self, node: ir.Expression) -> str:
        """Adds the items of a list to the one that is pending, without making it if that can be helped."""
        if isinstance(node, ir.Let):
            return assign(self._local(node.local), self._value(node.value)) + self._pending(node.body)
        if not isinstance(node, ir.Collect):
            return self._do(memory.add_all_pending, self._value(node))
        adding = (
            self._pending(node.item) if node.splices else self._do(memory.add_pending, self._value(node.item))
        )
        return self._rounds(node, self._value(node.items), adding)

    def _memo(self, node: ir.Memo) -> Code:
        """Keys that share a cell only take turns in it, so no key can be out of range."""
        is_quick = facts(node.value).cost <= _QUICKER_THAN_A_MEMO and not node.shape.is_list
        if is_quick and not any(isinstance(part, ir.Call) for part in ir.expressions(node.value)):
            return self._value(node.value)
        cells = 1 << (2 * math.prod(size + 1 for size in node.sizes)).bit_length()
        cells = min(max(cells, 256), _MOST_CELLS) if self._image.size < _MOST_MEMORY_FOR_MEMOS else 16
        keys, width = [self._value(key) for key in node.keys], len(node.keys) + 1
        number = keys[0].word
        for key, size in zip(keys[1:], node.sizes[1:], strict=True):
            number += f" i64.const {size + 1 | 1} i64.mul {key.word} i64.add"
        table, place = self._image.room(cells * width), Code(f"{number} i64.const {cells - 1} i64.and")
        cell, value = self._frame.fresh(), self._frame.fresh()
        is_known = " ".join(self._call(memory.has_key, local(cell), *each).text for each in enumerate(keys))
        learning = (
            assign(value, self._value(node.value))
            + "".join(self._do(memory.set_key, local(cell), *each) for each in enumerate(keys))
            + self._do(memory.remember, local(cell), len(keys), local(value))
        )
        recalled = self._call(lists.part, local(cell), len(keys))
        found = assembly.choice(
            is_known + " i32.and" * len(keys[1:]), recalled, Code(learning + local(value).text)
        )
        return Code(assign(cell, self._call(memory.memo_cell, table, place, width)) + found.text)
