"""Where each name stands in a ruleset's files, and what the checker took it for."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lark import Token

from ...dsl.base.characters import lettered
from ...dsl.base.source import Span, Text, normalised
from ...dsl.checker.expressions.functions import FUNCTIONS
from ...dsl.checker.tables import heading_meant
from ...dsl.model import typed
from ...dsl.model.insertions import read_insertion
from ...dsl.model.types import Kind, Type
from ...dsl.reader.files import SUFFIXES, nowhere
from ...dsl.reader.schema import ruleset_shape
from ...dsl.syntax import tree as syntax
from .glossary import BUILT_IN, CARD, COLUMN, FUNCTION, LOCAL, NOTATION, WORD, Glossary, Symbol
from .recorder import Reading, Recorder
from .salvage import sound_yaml, source_in
from .spots import REMOVE, Spot, spots

_WORDS = re.compile(r"\w+|[^\w\s\x00-\x7f]")
_PLACEHOLDERS = re.compile(r"(?<=\{)[^{}]+(?=\})")
_NAMED_AGAIN = {"effect": ("moment",), "depth": ("step", "action", "moment")}
"""The entries that have the name of something that is declared elsewhere."""
_CONSTANT_KINDS = {Kind.RULE: ("rule",), Kind.CARD: (CARD,), Kind.WORD: (WORD, COLUMN, "symbol")}
_AFTER = {"LEAVE": ("step",), "DOT": (COLUMN, "moment", "rule field")}

_Uses = dict[tuple[str, int, str], str]
"""The kind of what the checker used, by file, offset and name."""


@dataclass
class Mention:
    file: str
    span: Span
    symbol: Symbol
    type: Type | None = None
    defines: bool = False


class Index:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.glossary = Glossary(reading.checker)
        self.file_of = cache(os.path.realpath)
        self.spots: dict[str, list[Spot]] = {}
        """Of each YAML file as it is written: this one first, and its parents nearest first."""
        self._found: dict[tuple[str, int], Mention] = {}
        others = [file for file in reading.stamps if reading.checker and file.lower().endswith(SUFFIXES)]
        for file in dict.fromkeys([reading.file, *others]):
            self.spots[file] = list(spots(sound_yaml(source_in(reading.texts, file))[1]))
            for spot in self.spots[file]:
                self._enter_spot(spot)
        if reading.checker:
            self._check_the_unseen(reading.checker)
            self._enter_cells(reading.checker)
            self._enter_rules(reading.checker)
        self.mentions = list(self._found.values())

    def at(self, file: str, offset: int) -> Mention | None:
        """The name under the cursor, or else the one that ends there."""
        near = (m for m in self.mentions if m.span.start <= offset <= m.span.end and m.file == file)
        return max(near, key=lambda mention: mention.span.start, default=None)

    def mentions_of(self, symbol: Symbol) -> list[Mention]:
        return [mention for mention in self.mentions if mention.symbol == symbol]

    def definitions(self, symbol: Symbol) -> list[Span]:
        """The one in force comes first, and then those that it changes."""
        stated = [mention.span for mention in self.mentions_of(symbol) if mention.defines]
        meaning = self.glossary.meanings.get(symbol)
        return stated or ([meaning.key.span] if meaning else [])

    def leads_to(self, file: str, offset: int) -> list[Span]:
        """From a use to its definition, from that to the one that it changes, or from a name to its file."""
        if mention := self.at(file, offset):
            spans = self.definitions(mention.symbol)
            return (spans[spans.index(mention.span) + 1 :] if mention.defines else spans)[:1] or spans[-1:]
        for spot in self.spots.get(file, ()):
            if not spot.is_key and spot.text.span.start <= offset <= spot.text.span.end:
                name = Path(spot.text.value.strip().replace("\\", "/")).name
                is_path = spot.place.shape.text == "path" or spot.place.where[:1] == ("tables",)
                named = (each for each in self.reading.stamps if name in (Path(each).name, Path(each).stem))
                return [nowhere(each) for each in named if is_path and each != file][:1]
        return []

    def identity(self, symbol: Symbol) -> tuple[Symbol, str]:
        """The same in every ruleset that inherits the symbol."""
        definitions = self.definitions(symbol)
        return symbol, self.file_of(definitions[-1].source.name) if definitions else ""

    def _enter(
        self, span: Span, symbol: Symbol | None, type: Type | None = None, defines: bool = False
    ) -> None:
        if symbol and span.end > span.start:
            file = self.file_of(span.source.name)
            self._found.setdefault((file, span.start), Mention(file, span, symbol, type, defines))

    def _mention_at(self, span: Span) -> Mention | None:
        return self._found.get((self.file_of(span.source.name), span.start))

    def _enter_spot(self, spot: Spot) -> None:
        text, place = spot.text, spot.place
        if spot.is_key and place.names_new_things:
            self._enter_entry(spot)
        elif spot.is_key and text.value not in place.shape.fields:
            if whole := self.glossary.find(text.value, place.keys_refer):
                self._enter(text.span, whole)
            else:
                self._enter_words(text, place.keys_refer)
        elif spot.is_key or place.shape.text == "table" or place.where[-1:] == ("file",):
            return
        elif place.shape.text in ("sentence", "pattern"):
            for found in _PLACEHOLDERS.finditer(text.value) if place.refers else ():
                self._enter_words(text.slice(*found.span()), place.refers)
        elif place.shape.text != "rule" or place.is_field:  # a rule under an open key is only a rule
            self._enter_words(text, place.refers)

    def _enter_entry(self, spot: Spot) -> None:
        text, place = spot.text, spot.place
        kind, name = place.shape.names, place.name_in(text.value)
        if insertion := place.where == ("steps",) and read_insertion(text):
            self._enter(insertion.step.span, Symbol(kind, insertion.step.value))
            return
        if meant := self.glossary.find(name, _NAMED_AGAIN.get(kind, ())):
            self._enter(text.span_of(0, len(name)), meant)
            return
        if place.where[0] == "needs" and (given := self._given(name, place.where[-1])):
            self._enter(text.span_of(0, len(name)), given)
            return
        self._enter(text.span_of(0, len(name)), Symbol(kind, name, place.owners), None, place.verb != REMOVE)
        rest = text.slice(len(name), len(text.value))
        own, joint, successor = rest.value.partition(" before ")
        for word in words_in(rest.slice(0, len(own))):
            self._enter(word.span, self._local(word.value, word.span), defines=True)
        if successor := place.name_in(successor):
            start = len(own + joint)
            self._enter(rest.span_of(start, start + len(successor)), Symbol(kind, successor, place.owners))

    def _given(self, need: str, section: str) -> Symbol | None:
        """What the game brings for a kit's need."""
        kind = ruleset_shape().fields[section].names
        return self.glossary.find(need, [kind]) or self.glossary.value_called(need)

    def _enter_words(self, text: Text, kinds: tuple[str, ...]) -> None:
        """Words outside any rule. After an action's name, as in an example, its picks may be named."""
        action = ""
        for word in words_in(text) if kinds else ():
            symbol = self.glossary.find(
                word.value, [kind for kind in kinds if kind != "pick"][bool(action) :]
            )
            if (pick := Symbol("pick", word.value, (action,))) in self.glossary.meanings:
                symbol = pick
            action = symbol.name if symbol and symbol.kind == "action" else action
            self._enter(word.span, symbol)

    def _local(self, name: str, named_at: Span) -> Symbol:
        return Symbol(LOCAL, name, (self.file_of(named_at.source.name), named_at.start))

    def _check_the_unseen(self, checker: Recorder) -> None:
        file = self.reading.file
        spans = [
            *(node.span for node in checker.noted_values),
            *(line.text.span for line in self.reading.lines),
        ]
        seen = sorted(span.start for span in spans if self.file_of(span.source.name) == file)
        for spot in self.spots[file]:
            span, shape = spot.text.span, spot.place.shape
            is_seen = bisect_left(seen, span.start) < bisect_left(seen, span.end)
            if not (spot.is_key or is_seen or self._mention_at(span)) and shape.text == "rule":
                self.reading.check_alone(spot.text, spot.place.holds_steps)

    def _enter_cells(self, checker: Recorder) -> None:
        for table in checker.ruleset.tables.values():
            header = table.grid.header
            for heading in header:
                self._enter(heading.span, Symbol(COLUMN, heading.value), table.types[heading.value], True)
            for row in table.grid.rows:
                for heading, cell in zip(header, row, strict=True):
                    if cell is row[0] or cell.value in checker.words:
                        symbol = self.glossary.find(cell.value, (CARD, WORD) if cell is row[0] else (WORD,))
                        self._enter(cell.span, symbol, table.types[heading.value])

    def _enter_rules(self, checker: Recorder) -> None:
        names = {id(each): each for scope in checker.noted_scopes for each in scope.locals.maps}
        for local in (local for each in names.values() for local in each.values()):
            if local.named_at and normalised(local.named_at.written) == local.name:
                self._enter(local.named_at, self._local(local.name, local.named_at), defines=True)
                if (mention := self._mention_at(local.named_at)) and local.type.kind is not Kind.UNKNOWN:
                    mention.type = mention.type or local.type
        used = {(self.file_of(at.source.name), at.start, name): kind for kind, name, at in checker.noted_uses}
        for node, value in checker.noted_values.items():
            for name, symbol in self._names_in(node, value, checker, used):
                if is_written(name):
                    self._enter(name.span, symbol, value.type)
        self._enter_other_names(used)

    def _enter_other_names(self, used: _Uses) -> None:
        """Those that are no value: steps, actions, types, and any in a line with a mistake."""
        faulty = {error.span for error in self.reading.report.errors}
        for line in self.reading.lines:
            for before, token in zip([None, *line.tokens], line.tokens, strict=False):
                if token.type == "NAME" and not self._mention_at(span := span_of(token, line.text)):
                    name = str(token)
                    kind = used.get((self.file_of(span.source.name), span.start, name))
                    kinds = (kind,) if kind else _AFTER.get(before.type, ()) if before else ()
                    kinds = ("table", WORD) if line.start == "type" else kinds
                    symbol = self.glossary.find(name, kinds) if kinds else self._spelt(name)
                    if not symbol and line.tokens[0].type == "ONE":  # the words of `one of a, b`
                        self._enter(span, Symbol(WORD, name), defines=True)
                    is_known = line.is_sound and span not in faulty
                    self._enter(span, symbol or (Symbol(BUILT_IN, name) if is_known else None))

    def _names_in(
        self,
        node: syntax.Expression,
        value: typed.Expression,
        checker: Recorder,
        used: _Uses,
    ) -> Iterator[tuple[syntax.Name | syntax.Symbol, Symbol | None]]:
        glossary = self.glossary
        match node:
            case syntax.Name() | syntax.Symbol():
                yield node, self._meant(node.text, value)
            case syntax.Prefixed(_, prefix, symbol):
                yield prefix, glossary.sign_spelt(prefix.text, ["prefix"])
                yield symbol, glossary.sign_spelt(symbol.text, ["symbol"])
            case syntax.Call(span, name, arguments):
                if (self.file_of(span.source.name), span.start, name.text) in used:
                    yield name, Symbol("term", name.text)
                elif name.text in checker.prefixes:
                    yield name, glossary.sign_spelt(name.text, ["prefix"])
                    for each in (each for each in arguments if isinstance(each, syntax.Name | syntax.Symbol)):
                        yield each, glossary.sign_spelt(each.text, ["symbol"])
                elif name.text in FUNCTIONS:
                    yield name, Symbol(FUNCTION, name.text)
            case syntax.Moment(_, _, name):
                yield name, glossary.find(name.text, ["moment"])
            case syntax.Attribute(_, subject, name) | syntax.Side(
                _, subject, syntax.Name() | syntax.Symbol() as name
            ):
                owner = checker.noted_values.get(subject)
                kinds = ["rule field"] if owner and owner.kind is Kind.RULE else [COLUMN, "moment"]
                heading = heading_meant(checker, name.text, glossary.named)
                built_in = None if value.kind is Kind.UNKNOWN else Symbol(BUILT_IN, name.text)
                yield name, glossary.find(heading, kinds) or built_in

    def _meant(self, name: str, value: typed.Expression) -> Symbol | None:
        if isinstance(value, typed.LocalValue) and value.local.name == name:
            mention = value.local.named_at and self._mention_at(value.local.named_at)
            return mention.symbol if mention and mention.symbol.name == name else Symbol(BUILT_IN, name)
        kinds = _CONSTANT_KINDS.get(value.kind, ()) if isinstance(value, typed.Constant) else ()
        if value.kind is Kind.WORD and kinds:
            return self.glossary.sign_spelt(name) or self.glossary.find(name, kinds) or Symbol(WORD, name)
        found = self.glossary.value_called(name) or self.glossary.find(name, kinds)
        built_in = None if value.kind is Kind.UNKNOWN else Symbol(BUILT_IN, name)
        return found or self.glossary.sign_spelt(name) or built_in

    def _spelt(self, name: str) -> Symbol | None:
        """For a name that the checker did not take as a value, or did not get to."""
        entries = (each for each in self.glossary.named.get(name, ()) if each.kind not in NOTATION)
        function = Symbol(FUNCTION, name) if name in FUNCTIONS else None
        return self.glossary.value_called(name) or next((e for e in entries if not e.owners), function)


def is_written(name: syntax.Name | syntax.Symbol) -> bool:
    """The checker makes up some names, and gives them the place of what they stand for."""
    written = name.span.written
    return written == name.text or normalised(written) == name.text


def words_in(text: Text) -> list[Text]:
    return [text.slice(*found.span()) for found in _WORDS.finditer(lettered(text.value))]


def span_of(token: Token, text: Text) -> Span:
    return text.span_of(token.start_pos or 0, token.end_pos or 0)
