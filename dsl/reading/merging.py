"""Applying a file's `remove`, `add` and changed entries to what it extends or uses."""

from collections import defaultdict
from collections.abc import Iterator

from ..diagnostics import Report, did_you_mean, shortened
from ..document import Grid, Items, Mapping, Node
from ..source import Text
from .composing import put
from .files import Budget, Unreadable
from .schema import Shape
from .shaping import Broken, mark_broken
from .table_edits import TableEditor

Where = tuple[str, ...]


class Merger:
    """Changes a base in place. With `may_add`, a new name needs no `add:`."""

    def __init__(self, parent: str, may_add: bool, budget: Budget, broken: Broken, report: Report) -> None:
        self.parent, self.may_add = parent, may_add
        self.budget, self.broken, self.report = budget, broken, report

    def change(self, base: Mapping, changes: Mapping, shape: Shape, where: Where = ()) -> None:
        written_as = _keys_by_name(base, shape)
        renamed: dict[str, Text] = {}
        for written, new in changes.entries.items():
            key, name, part = changes.keys[written], shape.name_in(written), shape.child(written)
            if name not in written_as and shape.names:
                if self.may_add:
                    self.insert(base, key, new, part, where)
                else:
                    advice = f"a new {shape.names} goes under " + ": ".join(
                        ("add", *where, shortened(written))
                    )
                    self.report_unknown(key, shape, written_as, where, advice)
                continue
            old = base.entries.get(written_as.get(name, name))
            if isinstance(new, Mapping) and isinstance(old, Grid):
                editor = TableEditor(old, name, self.budget, self.report)
                editor.change(new, self.may_add)
                base.entries[name] = editor.result() or old
            elif isinstance(new, Mapping):
                self.change(_inner(base, key), new, part, (*where, name))
            elif written_as.get(name, written) != written:
                base.entries[written_as[name]] = new
                renamed[written_as[name]] = key
            else:
                put(base, key, new)
        if renamed:
            _refill(base, [(renamed.get(old, base.keys[old]), node) for old, node in base.entries.items()])

    def insert(self, base: Mapping, key: Text, new: Node, shape: Shape, where: Where) -> None:
        if shape.text == "table" and isinstance(new, Mapping):
            message = f'there is no table "{shortened(key.value)}" to change'
            note = 'a new table is written as text under "|", or as a list of rows'
            self.report.error("unknown-name", key.span, message, did_you_mean(key.value, base.entries), note)
            self.leave_out(where, key.value)
        elif (
            where == ("cards",)
            and _is_partial(new, shape)
            and (hint := did_you_mean(key.value, base.entries))
        ):
            message = f'there is no card group "{shortened(key.value)}" to change'
            self.report.error("unknown-name", key.span, message, hint)
            self.leave_out(where, key.value)
        else:
            put(base, key, new)

    def add(self, base: Mapping, additions: Mapping, shape: Shape, where: Where = ()) -> None:
        written_as = _keys_by_name(base, shape)
        ahead_of: defaultdict[str, list[str]] = defaultdict(list)
        for written, new in additions.entries.items():
            key, successor = _placed(additions.keys[written], shape, written_as)
            name, part = shape.name_in(key.value), shape.child(key.value)
            old = base.entries.get(written_as.get(name, name))
            if not shape.names and isinstance(new, Mapping):
                self.add(_inner(base, key), new, part, (*where, name))
            elif old is None:
                self.insert(base, key, new, part, where)
                if successor is not None and shape.name_in(successor.value) not in written_as:
                    self.report_unknown(successor, shape, written_as, where)
                elif successor is not None and key.value in base.entries:
                    ahead_of[written_as[shape.name_in(successor.value)]].append(key.value)
                if key.value in base.entries:
                    written_as[name] = key.value
            elif isinstance(old, Grid) and successor is None:
                editor = TableEditor(old, name, self.budget, self.report)
                editor.add(new)
                base.entries[name] = editor.result() or old
            elif (
                isinstance(old, Mapping)
                and isinstance(new, Mapping)
                and successor is None
                and _only_adds(new, part)
            ):
                self.add(old, new, part, (*where, name))
            else:
                message = (
                    f'{self.owner(where, shape)} already has the {shape.names or "key"} "{shortened(name)}"'
                )
                self.report.error("duplicate-key", key.span, message, 'to change it, write it outside "add:"')
        if ahead_of:
            _refill(base, [(base.keys[key], base.entries[key]) for key in _ordered(base, ahead_of)])

    def remove(self, base: Mapping, removals: Node, shape: Shape, where: Where = ()) -> None:
        written_as = _keys_by_name(base, shape)
        for key, inside in _removals(removals):
            name = shape.name_in(key.value)
            if name not in written_as:
                self.report_unknown(key, shape, written_as, where)
                continue
            old = base.entries[written_as[name]]
            if inside is None:
                written = written_as.pop(name)
                del base.entries[written], base.keys[written]
            elif isinstance(old, Mapping):
                self.remove(old, inside, shape.child(name), (*where, name))
            elif isinstance(old, Grid):
                self.budget.spend(len(old.rows), 0, key.span)  # a list may name one table many times
                editor = TableEditor(old, name, self.budget, self.report)
                for line, cells in _removals(inside):
                    if cells is None:
                        editor.remove(line)
                    else:
                        self.report.error(
                            "bad-value", cells.span, "a cell cannot be removed", "change it to none"
                        )
                base.entries[name] = editor.result() or old
            else:
                message = f'"{shortened(name)}" has no named parts to remove'
                self.report.error("bad-value", inside.span, message, "replace it, or remove it whole")

    def owner(self, where: Where, shape: Shape) -> str:
        inner = where[:-1] if shape.names else where
        return f"{shortened('.'.join(inner))} in {self.parent}" if inner else self.parent

    def report_unknown(
        self, key: Text, shape: Shape, known: dict[str, str], where: Where, *notes: str
    ) -> None:
        name = shape.name_in(key.value)
        if where and (where[-1], name) in self.broken:
            return
        message = f'{self.owner(where, shape)} has no {shape.names or "key"} called "{shortened(name)}"'
        self.report.error("unknown-name", key.span, message, did_you_mean(name, known), *notes)
        self.leave_out(where, name)

    def leave_out(self, where: Where, name: str) -> None:
        if len(where) == 1 or where[:1] == ("notation",):
            mark_broken(self.broken, where[-1], name)
        if self.report.full:
            raise Unreadable


def _keys_by_name(mapping: Mapping, shape: Shape) -> dict[str, str]:
    return {shape.name_in(key): key for key in mapping.entries}


def _inner(base: Mapping, key: Text) -> Mapping:
    """The mapping under a key. One that the base left out is the same as an empty one."""
    inner = base.entries.get(key.value)
    if not isinstance(inner, Mapping):
        put(base, key, inner := Mapping({}, {}, key.span))
    return inner


def _refill(mapping: Mapping, entries: list[tuple[Text, Node]]) -> None:
    mapping.entries, mapping.keys = {}, {}
    for key, node in entries:
        put(mapping, key, node)


def _is_partial(new: Node, shape: Shape) -> bool:
    return isinstance(new, Mapping) and not new.entries.keys() >= set(shape.needs)


def _only_adds(new: Mapping, shape: Shape) -> bool:
    """Whether this only leads to names inside an entry, rather than stating the entry anew."""
    return bool(new.entries) and all(
        key not in shape.fields or shape.fields[key].entry for key in new.entries
    )


def _placed(key: Text, shape: Shape, known: dict[str, str]) -> tuple[Text, Text | None]:
    """The two names in `NEW before OLD`."""
    new, joint, old = key.value.partition(" before ")
    if not joint or not shape.names or (shape.has_phrases and old not in known):
        return key, None
    return key.slice(0, len(new)), key.slice(len(new + joint), len(key.value))


def _ordered(base: Mapping, ahead_of: dict[str, list[str]]) -> list[str]:
    placed = {key for keys in ahead_of.values() for key in keys}
    pending = [key for key in base.entries if key not in placed]
    backwards = []
    while pending:
        backwards.append(key := pending.pop())
        pending.extend(ahead_of.get(key, ()))
    return backwards[::-1]


def _removals(node: Node) -> Iterator[tuple[Text, Node | None]]:
    """Each name, with what to remove inside it, or None to remove it whole."""
    if isinstance(node, Text):
        yield node, None
    elif isinstance(node, Items):
        for item in node.items:
            yield from _removals(item)
    elif isinstance(node, Mapping):
        yield from zip(node.keys.values(), node.entries.values(), strict=True)
