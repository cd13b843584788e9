"""Applying a file's `remove`, `add` and changed entries to what it extends or uses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from ..base.diagnostics import Code, Report, did_you_mean, is_slip_of, shortened
from ..base.source import Text
from ..model import fields
from ..model.document import Edit, Grid, Items, Mapping, Node, Where
from ..model.insertions import read_insertion
from ..reader import yaml_pitfalls
from ..reader.files import Budget
from ..reader.schema import Shape, ruleset_shape
from ..reader.validation import Broken, mark_broken
from ..reader.yaml_loader import put
from .edit_notes import Edits, record
from .table_edits import TableEditor

# Entries of these take effect though nothing names them, so no Code.UNUSED would give a misspelt one away.
_SELF_ACTING = (
    *("cards", "rules", "requires", "if_able", "may_always", "whenever", "effects", "depths"),
    *("rulebook", "display", "menu_notes", "invariants", "bots", "measures"),
)
_OF_DECKS = ("tables", "cards")
_MOST_COMPARED = 10_000  # pairs of names in one file, so that a huge one stays quick


class Merger:
    """Changes a base in place. With `may_add`, a new name needs no `add:`."""

    def __init__(self, parent: str, may_add: bool, budget: Budget, broken: Broken, report: Report) -> None:
        self.parent, self.may_add = parent, may_add
        self.budget, self.broken, self.report = budget, broken, report
        self.edits: Edits = {}
        self.comparisons_left = _MOST_COMPARED

    def record(self, edit: Edit, dropped: Iterable[str] = ()) -> None:
        shape, names = ruleset_shape(), list(dropped)
        for step in edit.where:
            names += [step] * (step not in shape.fields)
            shape = shape.child(step)
        record(self.edits, edit, names)

    def editor(self, grid: Grid, name: str) -> TableEditor:
        return TableEditor(grid, name, self.edits, self.budget, self.report)

    def bring(self, base: Mapping, kit: Mapping) -> None:
        """Each kit may put lines beside a step, whatever the others put there."""
        shape, steps = ruleset_shape(), kit.entries.get("steps")
        if isinstance(steps, Mapping):
            taken = shape.fields["steps"].keys_by_name(_inner(base, kit.keys["steps"]))
            _refill(steps, [(_numbered(key, taken), steps.entries[key.value]) for key in steps.keys.values()])
        self.change(base, kit, shape)

    def change(self, base: Mapping, changes: Mapping, shape: Shape, where: Where = ()) -> None:
        written_as = shape.keys_by_name(base)
        renamed: dict[str, Text] = {}
        additions = Mapping({}, {}, changes.span)
        for written, new in changes.entries.items():
            key, name, part = changes.keys[written], shape.name_in(written), shape.child(written)
            if where == ("steps",) and read_insertion(key):
                if name in written_as:
                    self.report_second_insertion(key)
                else:
                    put(additions, key, new)
                continue
            if name not in written_as and shape.names:
                if self.may_add and written_as and where[0] not in _OF_DECKS:
                    put(additions, key, new)
                elif self.may_add:
                    self.insert(base, key, new, part, where)
                else:
                    advice = f"a new {shape.names} goes under " + ": ".join(
                        ("add", *where, shortened(written))
                    )
                    self.report_unknown(key, shape, written_as, where, advice)
                continue
            old = base.entries.get(written_as.get(name, name))
            if not isinstance(new, Mapping):
                self.record(Edit("changes", (*where, name), key.span), _dropped(name, old, new))
            elif where == ("options",) and isinstance(old, Mapping):
                self.keep_whole(name, old, new)
            if isinstance(new, Mapping) and isinstance(old, Grid):
                editor = self.editor(old, name)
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
        if additions.entries:
            self.add(base, additions, shape, where)

    def report_second_insertion(self, key: Text) -> None:
        """It may be meant to replace the first, or to follow it."""
        message = f'{self.parent} already has lines "{shortened(key.value)}"'
        hint = 'to keep those too, write yours under "add:"; to replace them, also name them under "remove:"'
        self.report.error(Code.AMBIGUOUS, key.span, message, hint)

    def keep_whole(self, name: str, option: Mapping, changes: Mapping) -> None:
        """An option's type follows from its default, which must not change it unawares."""
        default = fields.text(changes, "default")
        is_declared = {"type", "choices"} & {*option.entries, *changes.entries}
        if default is None or is_declared or not re.fullmatch(r"[-+]?[0-9]*\.[0-9]+", default.value):
            return
        numbers = [fields.string(option, key, "0") for key in ("default", "at_least", "at_most")]
        if all(re.fullmatch(r"[-+]?[0-9]+|unlimited", number) for number in numbers):
            message = f'the option "{shortened(name)}" is a whole number, not "{shortened(default.value)}"'
            hint = f"to allow that, write {{type: decimal, default: {shortened(default.value)}}}"
            self.report.error(Code.BAD_VALUE, default.span, message, hint)

    def insert(self, base: Mapping, key: Text, new: Node, shape: Shape, where: Where) -> None:
        if shape.text == "table" and isinstance(new, Mapping):
            message = f'there is no table "{shortened(key.value)}" to change'
            note = 'a new table is the name of a .csv file, text under "|", or a list of rows'
            self.report.error(
                Code.UNKNOWN_NAME, key.span, message, did_you_mean(key.value, base.entries), note
            )
            self.leave_out(where, key.value)
        elif (
            where == ("cards",)
            and _is_partial(new, shape)
            and (hint := did_you_mean(key.value, base.entries))
        ):
            message = f'there is no card group "{shortened(key.value)}" to change'
            self.report.error(Code.UNKNOWN_NAME, key.span, message, hint)
            self.leave_out(where, key.value)
        else:
            put(base, key, new)

    def add(self, base: Mapping, additions: Mapping, shape: Shape, where: Where = ()) -> None:
        written_as = shape.keys_by_name(base)
        inherited = list(written_as)
        ahead_of: defaultdict[str, list[str]] = defaultdict(list)
        for written, new in additions.entries.items():
            key, successor = _placed(additions.keys[written], shape, written_as)
            key = _numbered(key, written_as) if where == ("steps",) else key
            name, part = shape.name_in(key.value), shape.child(key.value)
            old = base.entries.get(written_as.get(name, name))
            if not shape.names and isinstance(new, Mapping):
                self.add(_inner(base, key), new, part, (*where, name))
            elif old is None:
                like = self.lookalike(name, inherited) if shape.names else ""
                if like and _only_leads_on(new, part):
                    note = f'if this is a new {shape.names}, give it an "about"'
                    self.report_unknown(key, shape, {like: like}, where, note)
                    continue
                if like and where[-1] in _SELF_ACTING and like != f"{name}s" and name != f"{like}s":
                    message = f'this adds "{name}" beside "{like}", and both take effect'
                    cure = "spell it so" if self.may_add else 'write it outside "add:"'
                    hint = f'to change "{like}", {cure}'
                    self.report.warning(Code.DUPLICATE_NAME, key.span, message, hint)
                self.record(Edit("adds", (*where, name), key.span, like))
                self.insert(base, key, new, part, where)
                if successor is not None and shape.name_in(successor.value) not in written_as:
                    self.report_unknown(successor, shape, written_as, where)
                elif successor is not None and key.value in base.entries:
                    ahead_of[written_as[shape.name_in(successor.value)]].append(key.value)
                if key.value in base.entries:
                    written_as[name] = key.value
            elif isinstance(old, Grid) and successor is None:
                editor = self.editor(old, name)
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
                hint = 'to change it, write it outside "add:"'
                self.report.error(Code.DUPLICATE_KEY, key.span, message, hint)
        if ahead_of:
            _refill(base, [(base.keys[key], base.entries[key]) for key in _ordered(base, ahead_of)])

    def lookalike(self, name: str, inherited: list[str]) -> str:
        self.comparisons_left -= len(inherited)
        if self.comparisons_left < 0:
            return ""
        return next((other for other in inherited if is_slip_of(name, other)), "")

    def remove(self, base: Mapping, removals: Node, shape: Shape, where: Where = ()) -> None:
        written_as = shape.keys_by_name(base)
        for key, inside in _removals(removals):
            name = shape.name_in(key.value)
            if name not in written_as:
                self.report_unknown(key, shape, written_as, where)
                continue
            old = base.entries[written_as[name]]
            if inside is None:
                self.record(Edit("removes", (*where, name), key.span))
                written = written_as.pop(name)
                del base.entries[written], base.keys[written]
            elif isinstance(old, Mapping):
                self.remove(old, inside, shape.child(name), (*where, name))
            elif isinstance(old, Grid):
                self.budget.spend(len(old.rows), 0, key.span)  # a list may name one table many times
                editor = self.editor(old, name)
                for line, cells in _removals(inside):
                    if cells is None:
                        editor.remove(line)
                    else:
                        message = "a cell cannot be removed"
                        self.report.error(Code.BAD_VALUE, cells.span, message, "change it to none")
                base.entries[name] = editor.result() or old
            else:
                message = f'"{shortened(name)}" has no named parts to remove'
                self.report.error(Code.BAD_VALUE, inside.span, message, "replace it, or remove it whole")

    def owner(self, where: Where, shape: Shape) -> str:
        inner = where[:-1] if shape.names else where
        return f"{shortened('.'.join(inner))} in {self.parent}" if inner else self.parent

    def report_unknown(
        self, key: Text, shape: Shape, known: dict[str, str], where: Where, *notes: str
    ) -> None:
        name = shape.name_in(key.value)
        if where and (where[-1], name) in self.broken:
            return
        if not (where and yaml_pitfalls.is_misplaced(key, self.report)):
            message = f'{self.owner(where, shape)} has no {shape.names or "key"} called "{shortened(name)}"'
            self.report.error(Code.UNKNOWN_NAME, key.span, message, did_you_mean(name, known), *notes)
        self.leave_out(where, name)

    def leave_out(self, where: Where, name: str) -> None:
        if len(where) == 1 or where[:1] == ("notation",):
            mark_broken(self.broken, where[-1], name)
        self.report.give_up_if_full()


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


def _only_leads_on(new: Node, shape: Shape) -> bool:
    """Whether this holds only groups of names, and so can hardly be a whole new entry."""
    return isinstance(new, Mapping) and new.entries.keys() <= shape.fields.keys() and _only_adds(new, shape)


def _dropped(key: str, old: Node | None, new: Node) -> set[str]:
    """The names that a new list takes out of the game."""
    if key == "without":
        return {word.value for word in fields.words(new)}
    if not isinstance(old, Items):
        return set()
    return {item.value for item in fields.items(old)} - {item.value for item in fields.items(new)}


def _placed(key: Text, shape: Shape, known: dict[str, str]) -> tuple[Text, Text | None]:
    """The two names in `NEW before OLD`."""
    new, joint, old = key.value.partition(" before ")
    if not joint or not shape.names or (shape.has_phrases and old not in known):
        return key, None
    return key.slice(0, len(new)), key.slice(len(new + joint), len(key.value))


def _numbered(key: Text, taken: dict[str, str]) -> Text:
    """A free name for lines that go before or after a step."""
    insertion = read_insertion(key)
    if insertion is None or fields.name_of(key.value) not in taken:
        return key
    names = map(insertion.numbered, count(2))
    free = next(name for name in names if fields.name_of(name) not in taken)
    offsets = [*key.offsets[:-1], *[key.offsets[-2]] * len(free)][: len(free)]
    return Text(free, key.source, [*offsets, key.offsets[-1]])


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
