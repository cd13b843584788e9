"""Asks the checker what fits at the cursor, by writing an unknown name there and hearing what it wanted."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Any

from lark import Token

from ..dsl.base.diagnostics import GivenUp, Report
from ..dsl.base.onlooker import looking_on
from ..dsl.base.source import Source, Span, Text
from ..dsl.checker.context import Scope
from ..dsl.model import typed
from ..dsl.model.document import Document
from ..dsl.model.types import Type
from ..dsl.syntax import tree as syntax
from ..dsl.syntax.parser import parse
from .analysis.recorder import Reading, Recorder, Texts
from .analysis.salvage import sound_reading, sound_yaml
from .analysis.spots import Spot, spots
from .continuations import Beginning

PROBE = "zqxcursorxqz"
_AS_KEY = ": "
_NEAR = 400


@dataclass
class Heard:
    """`what` is the checker's word for the names in `known`. With a `scope`, any value may stand there."""

    what: str = ""
    known: list[str] = field(default_factory=list)
    scope: Scope | None = None
    expected: Type | None = None
    owner: Type | None = None
    """Of what stands before a dot."""
    beginning: Beginning | None = None

    @property
    def starts_statement(self) -> bool:
        return bool(self.beginning and self.beginning.then("LET"))


class _Listener(Recorder):
    def __init__(self, document: Document, report: Report, heard: Heard) -> None:
        super().__init__(document, report)
        self.heard = heard

    def expression(
        self, node: syntax.Expression, scope: Scope, expected: Type | None = None
    ) -> typed.Expression:
        if isinstance(node, syntax.Name) and node.text == PROBE:
            self.heard.scope, self.heard.expected = scope, expected
        elif isinstance(node, syntax.Attribute) and node.name.text == PROBE:
            self.heard.owner = super().expression(node.subject, scope).type
        return super().expression(node, scope, expected)

    def no_such(self, what: str, name: str, span: Span, known: Iterable[str], hint: str = "") -> Any:
        if name != PROBE:
            return super().no_such(what, name, span, (), hint)  # nobody will read its guess
        self.heard.what, self.heard.known = what, list(known)
        raise GivenUp


class Probing(Reading):
    """A reading that finishes the line with the probe, and stops when it has heard enough."""

    def __init__(self, file: str, texts: Texts) -> None:
        self.heard = Heard()
        self.recorder = lambda document, report: _Listener(document, report, self.heard)
        super().__init__(file, texts)

    def parsed(self, text: Text, start: str, steps: Container[str], tokens: list[Token], tree: Any) -> Any:
        at = text.value.find(PROBE)
        if at < 0:
            return tree
        before = [token for token in tokens if (token.end_pos or 0) <= at]
        holder = next((token for token in tokens if PROBE in token), None)
        if holder is None and text.value[(before[-1].end_pos or 0) if before else 0 : at].strip():
            return tree  # the mistake comes earlier, or this is a comment
        beginning = Beginning.of(start, before)
        if holder is None or holder == PROBE:
            self.heard.beginning = beginning
        after = beginning.then(holder.type) if holder else None
        if holder is None or after is None:
            return tree
        if holder == PROBE and self.heard.starts_statement:
            ending = " chooses x"  # alone it would be a step, and no value would be asked for
        elif tree is None:
            ending = after.ending()
        else:
            return tree
        head = text.slice(0, holder.end_pos or 0)
        finished = Text(head.value + ending, text.source, (*head.offsets, *[head.offsets[-1]] * len(ending)))
        with looking_on(None):
            return parse(finished, start, Report(), steps)


def probe(root: str, texts: Texts, source: Source, start: int, end: int) -> tuple[Spot | None, Probing]:
    """Reads `root` with the probe in place of `start:end` of `source`. The spot is where the probe fell."""
    text, spot = source.text[:start] + PROBE + source.text[end:], None
    if source.name == root or not source.name.lower().endswith((".csv", ".tsv")):
        text, spot = _placed(source, start, end)
    reading = sound_reading(Probing(root, {**texts, source.name: text}), Probing)
    heard = reading.heard
    if spot and not spot.is_key and spot.place.shape.text == "rule" and not (heard.known or heard.beginning):
        reading.check_alone(spot.text, spot.place.holds_steps)
    return spot, reading


def _placed(source: Source, start: int, end: int) -> tuple[str, Spot | None]:
    line = source.line_span(Span(source, start, start).line)
    before, after = source.text[line.start : start], source.text[end : line.end]
    whole = before + after
    endings = ["}" * (whole.count("{") - whole.count("}")) + '"' * (whole.count('"') % 2)]
    if (not before.strip() or re.search(r"\{(.*,)? *$", before[-_NEAR:])) and not after.lstrip().startswith(
        ":"
    ):
        endings.insert(0, _AS_KEY + endings[0])
    for ending in endings:
        written = source.text[:start] + PROBE + ending + source.text[end:]
        sound, tree = sound_yaml(Source(source.name, written), may_mend=True)
        spot = next((spot for spot in spots(tree) if PROBE in spot.text.value), None)
        if spot and (not ending.startswith(_AS_KEY) or spot.is_key and spot.place.shape.takes_mapping):
            break
    return _completed(sound.text, spot) if spot and not spot.is_key else sound.text, spot


def _completed(text: str, spot: Spot) -> str:
    """The checker leaves out an entry that lacks a key, and one that is being written often does."""
    for mapping, shape in reversed(spot.place.within[1:]):
        needs = [need for need in shape.needs if need in shape.fields and need not in mapping.entries]
        first = next(iter(mapping.keys.values())).span
        joint = ", " if re.match(r"\{", mapping.span.written) else "\n" + " " * (first.column - 1)
        lacking = "".join(f"{need}: x{joint}" for need in needs if shape.fields[need].text != "word")
        text = text[: first.start] + lacking + text[first.start :]
    return text
