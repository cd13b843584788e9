"""Holding a file to the schema: what does not fit is reported and left out, and short forms are spelt out."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..base.characters import lettered
from ..base.diagnostics import Code, Fix, GivenUp, Report, Suggestion, did_you_mean, shortened
from ..base.source import Span, Text
from ..base.suggestions import nearest
from ..base.wording import joined
from ..model.document import Items, Mapping, Node
from . import yaml_pitfalls as pitfalls
from .files import Budget
from .rule_comments import without_folded_comments
from .schema import Shape, is_left_out, ruleset_shape
from .tables.reader import TableReader, is_declaration, tables_that_make_ids
from .yaml_loader import put, report_repeat

Broken = set[tuple[str, str]]

_TRUTH_WORDS = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}


def listed(words: Iterable[str], last_joint: str = "and") -> str:
    short = [shortened(word) for word in words]
    return joined([*short[:30], "more"]) if len(short) > 31 else joined(short, last_joint)


def mark_broken(broken: Broken, section: str, name: str) -> None:
    broken.add((section, name))
    if section in ruleset_shape().fields["notation"].fields:
        broken.add(("notation", name))


class Validator:
    """Makes a fresh, well-shaped copy of one file's data, which merging is then free to change."""

    def __init__(self, folder: Path | None, budget: Budget, broken: Broken, report: Report) -> None:
        self.broken, self.report = broken, report
        self.tables = TableReader(folder, budget, report)

    def file(self, root: Node) -> Mapping:
        if not isinstance(root, Mapping):
            is_empty = isinstance(root, Text) and not root.value
            message = "this file is empty" if is_empty else "this file is not a ruleset"
            hint = 'a ruleset starts with "name: " or "extends: "'
            self.report.give_up(Code.BAD_VALUE, root.span, message, hint)
        self.tables.making_ids = tables_that_make_ids(root)
        return self.outline(root, ruleset_shape())

    def outline(self, node: Mapping, shape: Shape) -> Mapping:
        """A level above the named entries. A fault in one entry, or in a title, spoils only that."""
        result = Mapping({}, {}, node.span)
        usable = True
        for name, value in node.entries.items():
            key = node.keys[name]
            if name not in shape.fields:
                self.report_unknown_key(key, shape)
                guess = nearest(name, shape.fields)
                if guess is None or guess in node.entries or not shape.fields[guess].accepts(value):
                    continue
                key = Text.implied(guess, key.span)  # read on as if mended, or its every use is an error
            part = shape.fields[key.value]
            if isinstance(value, Mapping) and part.fields:
                put(result, key, self.outline(value, part))
            elif isinstance(value, Mapping) and part.names:
                put(result, key, self.mapping(value, part, section=key.value)[0])
            elif (shaped := self.value(value, part, key)) is not None:
                put(result, key, shaped)
            elif part.text == "sentence":
                put(result, key, Text.implied("", key.span))
            else:
                usable &= part.text == "rule"
        if not usable:
            raise GivenUp
        return result

    def value(self, node: Node, shape: Shape, key: Text) -> Node | None:
        if isinstance(node, Text):
            return self.text(node, shape, key)
        if not shape.accepts(node):
            self.report_misfit(node, shape, key)
            return None
        shaped: Node
        if isinstance(node, Mapping):
            if shape.text == "table" and is_declaration(node):
                return self.tables.read(key.value, node)
            if shape.short_for and self.is_bracketed_text(node):
                self.report_misfit(node, shape, key)
                return None
            shaped, is_whole = self.mapping(node, shape)
            return shaped if is_whole else None
        assert isinstance(node, Items)
        items = [item for written in node.items if (item := self.value(written, shape.item, key)) is not None]
        if len(items) < len(node.items):
            return None
        shaped = Items(items, node.span)
        return self.tables.read(key.value, shaped) if shape.text == "table" else shaped

    def text(self, text: Text, shape: Shape, key: Text) -> Node | None:
        glued = pitfalls.glued_name(text) if shape.takes_mapping else ""
        if glued and (glued in shape.fields or not shape.takes_text):
            pitfalls.report_glued(text, self.report)
            return None
        if shape.short_for and is_left_out(text):
            self.report_misfit(text, shape, key)
            return None
        if shape.short_for:
            value = self.text(text, shape.fields[shape.short_for], key)
            field = Text.implied(shape.short_for, text.span)
            return value and Mapping({field.value: value}, {field.value: field}, text.span)
        is_sentence = shape.text in ("sentence", "pattern")
        if shape.takes_text and pitfalls.is_cut_by_comment(text, is_sentence, self.report):
            return None
        if shape.has_lines and pitfalls.is_run_together(text):
            hint = f'to keep them apart, write "{shortened(key.value)}: |"'
            self.report.warning(Code.YAML_SYNTAX, text.span, "YAML runs these lines together as one", hint)
        if shape.text == "rule":
            text = pitfalls.with_plain_truth(without_folded_comments(text.composed()))
        elif shape.text == "sentence":
            text = text.composed()
        elif shape.text not in ("path", "table"):
            text = pitfalls.with_plain_truth(text.normalised())
        if not shape.accepts(text):
            self.report_misfit(text, shape, key)
            return None
        if shape.takes_mapping and is_left_out(text):
            return Mapping({}, {}, key.span)
        return self.tables.read(key.value, text) if shape.text == "table" else text

    def mapping(self, node: Mapping, shape: Shape, section: str = "") -> tuple[Mapping, bool]:
        """The entries that fit, and whether all did."""
        result = Mapping({}, {}, node.span)
        names: dict[str, Text] = {}
        for written, value in node.entries.items():
            key, name = node.keys[written], shape.name_in(written)
            if name in names:
                report_repeat(key, names[name], self.report)
            elif shape.entry is None and name not in shape.fields:
                self.report_unknown_key(key, shape)
            elif _is_no_entry(value, shape.child(name)) and pitfalls.is_misplaced(key, self.report):
                self.report.give_up_if_full()
            elif (shaped := self.value(value, shape.child(name), key)) is not None:
                put(result, key, shaped)
            elif section:
                mark_broken(self.broken, section, name.partition(" before ")[0])
            names[name] = key
        return result, len(result.entries) == len(node.entries)

    @staticmethod
    def is_bracketed_text(node: Node) -> bool:
        """Whether this is something like `{name}` or `[♠/]`, which YAML took for a collection."""
        if not node.span.source.text.startswith(("{", "["), node.span.start):
            return False
        if isinstance(node, Mapping):
            return len(node.entries) == 1 and ": " not in node.span.written
        return isinstance(node, Items) and len(node.items) == 1

    def report_unknown_key(self, key: Text, shape: Shape) -> None:
        if pitfalls.is_misplaced(key, self.report):
            self.report.give_up_if_full()
            return
        hint = did_you_mean(key.value, shape.fields)
        if ":" in key.value:
            hint = 'put a space after the ":"'
        notes = () if hint else (f"it may have {listed(shape.fields)}",)
        message = f'{shape.title} has no key called "{shortened(key.value)}"'
        self.report.error(Code.UNKNOWN_KEY, key.span, message, hint, *notes)
        self.report.give_up_if_full()

    def report_misfit(self, node: Node, shape: Shape, key: Text) -> None:
        name = f'"{shortened(key.value)}"'
        if isinstance(node, Text) and is_left_out(node):
            self.report.error(Code.BAD_VALUE, key.span, f"{name} has no value")
        elif shape.choices:
            written = node.value if isinstance(node, Text) else ""
            meant = _TRUTH_WORDS.get(written.lower(), "")
            hint = (
                Suggestion(written, meant) if meant in shape.choices else did_you_mean(written, shape.choices)
            )
            message = f"{name} must be {listed(shape.choices, 'or')}"
            self.report.error(Code.BAD_VALUE, node.span, message, hint)
        elif shape.text == "rule" and not shape.has_lines and (rounded := _in_round_brackets(node)):
            message = "in a rule, a list is written in round brackets"
            self.report.error(Code.BAD_VALUE, node.span, message, Fix(f"write {rounded}", node.span, rounded))
        elif shape.takes_text and self.is_bracketed_text(node) and (shape.text != "word" or shape.short_for):
            pitfalls.report_bracketed_text(node.span, self.report)
        else:
            message = f"{name} must be {_wanted(shape)}"
            self.report.error(Code.BAD_VALUE, node.span, message, _advice(node, shape))
        self.report.give_up_if_full()


def _is_no_entry(node: Node, shape: Shape) -> bool:
    """Whether a collection has nothing in common with what is wanted."""
    if isinstance(node, Mapping) and node.entries and shape.fields and shape.entry is None:
        return shape.fields.keys().isdisjoint(node.entries)
    return not isinstance(node, Text) and not shape.accepts(node)


def _in_round_brackets(node: Node) -> str:
    """A YAML list of plain values, as a rule would have it."""
    if not isinstance(node, Items):
        return ""
    values = [item.value if isinstance(item, Text) else "" for item in node.items]
    if not all(re.fullmatch(r"-?[\w.]+|[^\w\s]", lettered(value)) for value in values):
        return ""
    return f"({', '.join(values)}{',' * (len(values) == 1)})"


def _wanted(shape: Shape) -> str:
    if shape.fields:
        keys = f"keys such as {listed([key for key in shape.fields if key != 'about'][:3])}"
        return f"its {shape.short_for}, or {keys}" if shape.short_for else f"made of {keys}"
    if not shape.takes_text:
        return f"made of entries, each {shape.names or 'one'} after its name and a colon"
    if shape.text == "word":
        return "one value or a list of them" if shape.takes_list else "one value"
    return {"rule": "written as text", "pattern": "written as text"}.get(shape.text, f"a {shape.text}")


def _advice(node: Node, shape: Shape) -> str:
    if isinstance(node, Items) and not shape.takes_text:
        return "this is a list: write names, without dashes or brackets"
    if not isinstance(node, Text) and shape.text in ("rule", "sentence"):
        return 'put it in quotes, or put "|" after the name and the lines under it'
    return ""


def check_complete(root: Mapping, start: Span, broken: Broken, report: Report) -> None:
    """Once variants are merged, report what is still missing, and leave out the entries that lack it."""
    shape = ruleset_shape()
    missing = [name for name in shape.needs if name not in root.entries]
    if missing:
        names = listed(f'"{name}"' for name in missing)
        message = f"a ruleset needs {names}"
        report.error(Code.MISSING_KEY, start, message, "", 'a variant starts with "extends: GAME"')
    _drop_incomplete(root, shape, broken, report)
    if missing == ["name"]:
        put(root, Text.implied("name", start), Text.implied("", start))
    elif missing:
        raise GivenUp


def _drop_incomplete(outline: Mapping, shape: Shape, broken: Broken, report: Report) -> None:
    for section, entries in outline.entries.items():
        part = shape.fields[section]
        if isinstance(entries, Mapping) and part.fields:
            _drop_incomplete(entries, part, broken, report)
        elif isinstance(entries, Mapping):
            for name, entry in list(entries.entries.items()):
                if not _is_complete(entry, part.child(name), entries.keys[name], report):
                    del entries.entries[name], entries.keys[name]
                    mark_broken(broken, section, name)


def _is_complete(node: Node, shape: Shape, key: Text, report: Report) -> bool:
    if not isinstance(node, Mapping):
        return True
    missing = [need for need in shape.needs if node.entries.keys().isdisjoint(need.split(" or "))]
    if missing:
        report.give_up_if_full()
        names = listed('"' + need.replace(" or ", '" or "') + '"' for need in missing)
        notes = []
        for field in " or ".join(missing).split(" or "):
            choices = shape.fields[field].choices
            notes.append(f"{field}: {listed(choices, 'or') if choices else shape.description(field)}")
        report.error(Code.MISSING_KEY, key.span, f'"{shortened(key.value)}" needs {names}', "", *notes)
    inner = [
        _is_complete(child, shape.child(name), node.keys[name], report)
        for name, child in node.entries.items()
        if isinstance(child, Mapping)
    ]
    return not missing and all(inner)
