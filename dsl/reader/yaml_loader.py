"""YAML to positioned data. Every scalar stays text, so `on`, `010` and `3:5` mean what they say."""

import re
from typing import NoReturn

import yaml

from ..base.characters import ODD_SPACES
from ..base.diagnostics import Code, GivenUp, Related, Report, shortened
from ..base.limits import MAX_NESTING
from ..base.source import Source, Span, Text
from ..model.document import Items, Mapping, Node
from . import yaml_pitfalls as pitfalls
from .files import Budget, refuse_control_characters
from .scalar_offsets import align
from .yaml_repairs import Loader, explain_syntax_error

_ODD_SPACE = re.compile(f"[{ODD_SPACES}]")


def compose(source: Source, budget: Budget, report: Report) -> Node:
    """The one document in a file."""
    refuse_control_characters(source.text, source, range(len(source.text)), report)
    # One space for one, so that offsets hold and an odd space can indent or follow a colon.
    text = _ODD_SPACE.sub(" ", source.text)
    try:
        return _Composer(source, text, budget, report).document()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in (error.problem or "") and error.problem_mark:  # libyaml looked ahead of us
            _refuse_nesting(Span(source, error.problem_mark.index, error.problem_mark.index), report)
        explain_syntax_error(source, text, error, report)
        raise GivenUp from None


def _refuse_nesting(span: Span, report: Report) -> NoReturn:
    report.give_up(Code.LIMIT, span, f"YAML may be nested at most {MAX_NESTING} deep")


def put(mapping: Mapping, key: Text, value: Node) -> None:
    mapping.entries[key.value] = value
    mapping.keys[key.value] = key


def report_repeat(key: Text, first: Text, report: Report) -> None:
    message = f'"{shortened(key.value)}" is written twice'
    hint = Related(f"it is also on line {first.span.line}", first.span)
    report.error(Code.DUPLICATE_KEY, key.span, message, hint)


class _Composer:
    """Builds nodes from the parser's events, which lets it stop at a limit before any harm is done."""

    def __init__(self, source: Source, text: str, budget: Budget, report: Report) -> None:
        self.source, self.text, self.budget, self.report = source, text, budget, report
        self.next_event = Loader(text).get_event
        self.anchors: dict[str, tuple[Node, int, int, int] | None] = {}
        """Each anchor's node, with its nodes, characters and height; None while it is still open."""
        self.deepest = 0
        self.misread = False

    def document(self) -> Node:
        self.next_event()
        if isinstance(self.next_event(), yaml.StreamEndEvent):
            return Text.implied("", Span(self.source, 0, 0))
        root = self.node(self.next_event(), 1)
        self.next_event()
        while isinstance(start := self.next_event(), yaml.DocumentStartEvent):
            self.budget.spend(1, 0, self.span(start))
            if getattr(self.next_event(), "value", None) != "":
                message = "a file holds one ruleset"
                self.report.give_up(Code.YAML_SYNTAX, self.span(start), message, "a second starts here")
            self.next_event()
        if self.misread:
            raise GivenUp
        return root

    def span(self, event: yaml.Event) -> Span:
        assert event.start_mark and event.end_mark
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def node(self, event: yaml.Event, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag is not None:
            message = 'a ruleset cannot use YAML tags, which start with "!"'
            pitfalls.report_sign(self.span(event), message, self.report)
            raise GivenUp
        if event.anchor is None:
            return self.content(event, depth)
        self.anchors[event.anchor] = None
        nodes, characters, deepest = self.budget.nodes, self.budget.characters, self.deepest
        self.deepest = depth
        node = self.content(event, depth)
        size = (nodes - self.budget.nodes, characters - self.budget.characters, self.deepest - depth)
        self.anchors[event.anchor] = (node, *size)
        self.deepest = max(deepest, self.deepest)
        return node

    def content(self, event: yaml.ScalarEvent | yaml.CollectionStartEvent, depth: int) -> Node:
        if isinstance(event, yaml.ScalarEvent):
            return self.scalar(event)
        span = self.span(event)
        self.budget.spend(1, 0, span)
        self.descend(depth, span)
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(span, depth, bool(event.flow_style))
        items: list[Node] = []
        while not isinstance(item := self.next_event(), yaml.SequenceEndEvent):
            items.append(self.node(item, depth + 1))
            if event.flow_style:
                self.check_comma(item, items[-1], in_mapping=False)
        return Items(items, span.through(self.span(item)))

    def descend(self, depth: int, span: Span) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > MAX_NESTING:
            _refuse_nesting(span, self.report)

    def alias(self, event: yaml.AliasEvent, depth: int) -> Node:
        span = self.span(event)
        if event.anchor not in self.anchors:
            message = 'YAML takes this "*" for an alias, but no anchor has that name'
            pitfalls.report_sign(span, message, self.report)
            raise GivenUp
        anchored = self.anchors[event.anchor]
        if anchored is None:
            self.report.give_up(Code.YAML_SYNTAX, span, "this alias stands inside the thing that it repeats")
        node, nodes, characters, height = anchored
        self.budget.spend(nodes, characters, span)
        self.descend(depth + height, span)
        return node

    def scalar(self, event: yaml.ScalarEvent) -> Text:
        assert event.start_mark and event.end_mark
        value, start, end = event.value, event.start_mark.index, event.end_mark.index
        budget = self.budget
        budget.nodes -= 1  # the commonest node by far, so it makes no span unless it must
        budget.characters -= len(value)
        if budget.nodes < 0 or budget.characters < 0:
            budget.spend(0, 0, self.span(event))
        if not event.style and end - start == len(value):
            text = Text(value, self.source, range(start, end + 1))
        else:
            offsets = align(value, self.text, start, end, event.style)
            refuse_control_characters(value, self.source, offsets, self.report)
            text = Text(value, self.source, offsets)
        return text if event.style or value.isascii() else pitfalls.without_curly_quotes(text, self.report)

    def mapping(self, span: Span, depth: int, in_braces: bool) -> Mapping:
        mapping = Mapping({}, {}, span)
        while not isinstance(event := self.next_event(), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            value = self.node(event := self.next_event(), depth + 1)
            if not isinstance(key, Text):
                pitfalls.report_bracketed_key(key.span, self.report)
                self.misread = True
                continue
            key = key.normalised()
            if in_braces:
                self.check_comma(event, value, in_mapping=True)
            if in_braces and isinstance(value, Text) and not value.value and pitfalls.glued_name(key):
                pitfalls.report_glued(key, self.report)
                self.misread = True
            elif key.value == "<<":
                message = 'a ruleset cannot merge with "<<"'
                self.report.error(Code.YAML_SYNTAX, key.span, message, "write the keys out")
                self.misread = True
            elif key.value in mapping.keys:
                report_repeat(key, mapping.keys[key.value], self.report)
            else:
                put(mapping, key, value)
            self.report.give_up_if_full()
        mapping.span = span.through(self.span(event))
        return mapping

    def check_comma(self, event: yaml.Event, node: Node, in_mapping: bool) -> None:
        if isinstance(node, Text) and isinstance(event, yaml.ScalarEvent) and not event.style:
            self.misread |= pitfalls.is_cut_by_comma(node, self.text, in_mapping, self.report)
            self.report.give_up_if_full()
