"""What fits at the cursor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..dsl.base.characters import is_word, lettered
from ..dsl.base.diagnostics import Report
from ..dsl.base.source import Source, Span, Text
from ..dsl.checker.expressions.functions import FUNCTIONS
from ..dsl.checker.expressions.lookups import CARD_PROPERTIES
from ..dsl.model import fields
from ..dsl.model.document import Grid, Mapping, Node
from ..dsl.model.types import NUMERIC, WORDY, Kind, Type
from ..dsl.reader import files
from ..dsl.reader.schema import Shape
from ..dsl.reader.tables.sheet_files import SHEET_SUFFIXES
from ..dsl.reader.yaml_repairs import quoted
from ..dsl.syntax.errors import STATEMENTS
from .analysis.built_ins import ABOUT
from .analysis.glossary import (
    BUILT_IN,
    CARD,
    COLUMN,
    FUNCTION,
    LOCAL,
    WORD,
    Glossary,
    Symbol,
    described,
    summary,
)
from .analysis.recognition import is_ruleset
from .analysis.recorder import Reading, Texts
from .analysis.salvage import source_in
from .analysis.spots import ADD, REMOVE, Place, Spot
from .continuations import MOVES_TO, Beginning
from .probe import PROBE, probe

KEY, KEYWORD, FILE = "key", "keyword", "file"
_FITS, _MAY_FIT, _LAST = range(3)
_MOST_OFFERS = 1_000
_BEGUN = re.compile(r"(?:[=-]>|\w*)$")
_BEGUN_PATH = re.compile(r"^(?:extends|uses): *(?:\[(?:.*, *)?)?\"?([^\",]*)$")
_LONGEST_BEGUN = 200
_HELD = (CARD, WORD, "rule")
_ALIKE = ({Kind.NUMBER, Kind.DECIMAL}, {Kind.CARD, Kind.ZONE})
_NEVER_A_ZONE = {*NUMERIC, *WORDY, Kind.TRUTH, Kind.TEXT}


@dataclass
class Offer:
    """`typed` is what one types to find it, and `inserted` what it writes, where they are not the label."""

    label: str
    kind: str
    detail: str = ""
    account: str = ""
    rank: int = _MAY_FIT
    typed: str = ""
    inserted: str = ""


def complete(root: str, texts: Texts, source: Source, offset: int) -> tuple[Span, list[Offer]]:
    """The word that is begun, and what could take its place."""
    line = source.line_span(Span(source, offset, offset).line)
    before = lettered(source.text[max(line.start, offset - _LONGEST_BEGUN) : offset])
    path, word = _BEGUN_PATH.search(before), _BEGUN.search(before)
    begun = path[1] if path else word[0] if word else ""
    start = offset - len(begun)
    rest = re.match(r"\w*", lettered(source.text[offset : line.end][:_LONGEST_BEGUN]))
    offers: dict[str, Offer] = {}
    for offer in _Cursor(root, texts, source, start, offset + len(rest[0] if rest else "")).offers():
        if PROBE not in offer.label:
            offers.setdefault(offer.label, offer)
    if begun.endswith(">"):
        offers = {MOVES_TO: Offer(MOVES_TO, KEYWORD, typed=begun)} if MOVES_TO in offers else {}
    ranked = sorted(offers.values(), key=lambda offer: offer.rank)
    return Span(source, start, offset), ranked[:_MOST_OFFERS]


def _colon(shape: Shape | None) -> str:
    """What follows a key. Editors indent the next line only if nothing follows the colon."""
    if shape and shape.has_lines:
        return ": |"
    return ":" if shape and shape.takes_mapping and not shape.takes_text else ": "


def _is_like(type: Type, wanted: Type) -> bool:
    if wanted.kind in WORDY and wanted.words:
        return not wanted.words.isdisjoint(type.words)
    return type.kind is wanted.kind or {type.kind, wanted.kind} in _ALIKE


class _Cursor:
    def __init__(self, root: str, texts: Texts, source: Source, start: int, end: int) -> None:
        self.source, self.texts = source, texts
        self.spot, self.reading = probe(root, texts, source, start, end)
        self.heard, self.checker = self.reading.heard, self.reading.checker
        self.glossary = Glossary(self.checker)
        line = source.line_span(Span(source, start, start).line)
        self.before, self.after = source.text[line.start : start], source.text[end : line.end]

    def offers(self) -> Iterator[Offer]:
        spot = self.spot
        if spot and spot.is_key:
            yield from self._keys(spot)
            return
        if self.checker:
            yield from self._names()
            yield from self._keywords()
            yield from self._cells()
        if spot and not (self.heard.known or self.heard.beginning):
            yield from self._values(spot)

    def _offer(self, symbol: Symbol, rank: int = _MAY_FIT, type: Type | None = None) -> Offer:
        form = self.glossary.form(symbol)
        detail = symbol.kind + f" {form}" * (form != symbol.name)
        detail += f": {described(type)}" if type and type.kind is not Kind.UNKNOWN else ""
        return Offer(symbol.name, symbol.kind, detail, self.glossary.account(symbol), rank)

    def _keys(self, spot: Spot) -> Iterator[Offer]:
        place, shape = spot.place, spot.place.shape
        taken = {place.name_in(key) for key in place.within[-1][0].entries} if spot.value else set()
        wants_colon = spot.value is not None and ":" not in self.after and place.verb != REMOVE
        inherited = self.glossary.node_at(place.where)
        for offer in (*self._entries(place, inherited), *self._fields(place, inherited)):
            if wants_colon:
                key = self.glossary.form(Symbol(offer.kind, offer.label, place.owners))
                is_bare = re.match(r"\w|[^\x00-\x7f]", key) or self.before.endswith('"')
                colon = _colon(shape.fields.get(offer.label, shape.entry))
                offer.inserted = (key if is_bare else quoted(key)) + colon
            if offer.label not in taken:
                yield offer

    def _fields(self, place: Place, inherited: Node | None) -> Iterator[Offer]:
        """The schema's own keys."""
        present = inherited.entries if isinstance(inherited, Mapping) else {}
        for key in () if isinstance(inherited, Grid) else place.shape.fields:
            now = " ".join(summary(present[key]).split())[:80] if place.where and key in present else ""
            if place.verb != REMOVE or key in present:
                yield Offer(key, KEY, now and f"now {now}", place.shape.description(key))

    def _entries(self, place: Place, inherited: Node | None) -> Iterator[Offer]:
        """The keys that are the author's names."""
        shape = place.shape
        is_variant = self.checker and self.checker.ruleset.document.parents
        if place.names_new_things:
            leads_on = any(part.names for part in shape.child("").fields.values())
            if place.verb != ADD or leads_on or " before " in self.before:
                entries = self.glossary.of_kind(shape.names)
                yield from (self._offer(each) for each in entries if each.owners == place.owners)
            if place.where == ("steps",) and place.verb != REMOVE and not self.before.strip():
                yield from self._insertions()
        elif shape.names and self.heard.known:
            yield from self._names()
        elif shape.names and is_variant and place.verb != ADD:
            for key, entry in inherited.entries.items() if isinstance(inherited, Mapping) else ():
                yield Offer(key, KEY, shape.names, summary(entry))
        else:
            yield from self._referred(place, place.keys_refer, for_key=True)

    def _insertions(self) -> Iterator[Offer]:
        for name in self.checker.steps if self.checker else ():
            for side in ("before", "after"):
                yield Offer(f"{side} {name}", "step", f"adds lines {side} that step", rank=_LAST)

    def _values(self, spot: Spot) -> Iterator[Offer]:
        place, shape = spot.place, spot.place.shape
        if shape.short_for:
            place, shape = place.under(shape.short_for) or place, shape.fields[shape.short_for]
        yield from (Offer(choice, WORD, rank=_FITS) for choice in shape.choices)
        if shape.text == "path":
            yield from self._rulesets(is_kit=place.where == ("uses",))
        elif shape.text == "table" or place.where[-1:] == ("file",):
            for name in self._neighbours(SHEET_SUFFIXES) if spot.text.value == PROBE else ():
                yield Offer(name, FILE)
        elif "options" in place.where:
            yield from self._option_at(place)
        elif shape.text != "rule" and (shape.text == "word" or self.before.endswith("{")):
            is_first = spot.text.value.startswith(PROBE)
            kinds = place.refers[:1] if is_first else place.refers[1:]
            yield from self._referred(place, kinds if "pick" in place.refers else place.refers)

    def _option_at(self, place: Place) -> list[Offer]:
        """The values of the option that is being set, in a variant or in an example."""
        where = place.where[:-1] if place.where[-1:] == ("default",) else place.where
        if where[-2:-1] != ("options",):
            return []
        checker = self.checker
        if where[0] == "options" and checker and checker.ruleset.document.parents:
            # The probe has taken the place of the default, from which the type may follow.
            parent = f"extends: {quoted(checker.ruleset.document.parents[0])}"
            checker = Reading(self.reading.file, {**self.texts, self.reading.file: parent}).checker
        options = [each.ruleset.options.get(where[-1]) for each in (checker, self.checker) if each]
        option = next(filter(None, options), None)
        if option is None:
            return []
        words = [*option.choices, *["true", "false"] * (option.type.kind is Kind.TRUTH)]
        words += ["unlimited"] * option.unlimited
        return [Offer(str(word), WORD, account=option.about, rank=_FITS) for word in words]

    def _referred(self, place: Place, kinds: tuple[str, ...], for_key: bool = False) -> list[Offer]:
        table = self.glossary.node_at(place.where[:2]) if place.where[:1] == ("tables",) else None
        if isinstance(table, Grid):
            return list(self._in_table(table, place.where[2:], for_key))
        if for_key:  # the keys name what holds something, and the values what it holds
            kinds = tuple(kind for kind in kinds if kind not in _HELD) or kinds
        elif CARD in kinds and "action" not in kinds:
            kinds = tuple(kind for kind in kinds if kind in _HELD)
        symbols = [(rank, each) for rank, kind in enumerate(kinds) for each in self.glossary.of_kind(kind)]
        return [self._offer(each, rank) for rank, each in symbols if is_word(each.name)]

    def _in_table(self, grid: Grid, path: tuple[str, ...], for_key: bool) -> Iterator[Offer]:
        """A variant names a row or a column, and then the other of the two."""
        headings = [heading.value for heading in grid.header]
        if for_key and not set(path) - set(headings):
            yield from (self._offer(Symbol(WORD, row[0].value), _FITS) for row in grid.rows)
        if for_key and not set(path) & set(headings):
            yield from (self._offer(Symbol(COLUMN, heading)) for heading in headings[1:])

    def _neighbours(self, suffixes: tuple[str, ...]) -> list[str]:
        own = Path(self.source.name)
        return [name for name in files.neighbours(own.parent, own.name, suffixes) if name != own.name]

    def _rulesets(self, is_kit: bool) -> Iterator[Offer]:
        for name, path in files.shipped_files(is_kit).items():
            about = re.search(r'^about: *"?(.{3,}?)"?$', source_in({}, str(path)).text, re.M)
            yield Offer(name, FILE, account=about[1] if about else "")
        for name in self._neighbours(files.SUFFIXES)[:100]:
            if is_ruleset(source_in(self.texts, str(Path(self.source.name).with_name(name)))):
                yield Offer(name, FILE, rank=_FITS)

    def _cells(self) -> Iterator[Offer]:
        """The words that its column holds already."""
        assert self.checker
        for table in self.checker.ruleset.tables.values():
            for column in list(zip(*table.grid.rows, strict=True))[1:]:
                if any(PROBE in cell.value for cell in column):
                    words = (word.strip() for cell in column for word in cell.value.split(","))
                    yield from (Offer(word, WORD) for word in words if word and not word[0].isdigit())

    def _keywords(self) -> Iterator[Offer]:
        heard = self.heard
        if heard.known and not heard.scope:  # only a name of one kind will do
            return
        beginning = heard.beginning or (heard.scope and Beginning.of("expression", []))
        rank = _FITS if heard.starts_statement or not heard.known else _MAY_FIT
        for phrase in beginning.keywords() if beginning else ():
            if phrase == MOVES_TO:
                yield Offer(phrase, KEYWORD, "moves cards; type => or to", rank=_FITS, typed="to =>")
            else:
                yield Offer(phrase, KEYWORD, STATEMENTS.get(phrase, "") * heard.starts_statement, rank=rank)

    def _names(self) -> Iterator[Offer]:
        heard, glossary = self.heard, self.glossary
        assert self.checker
        if heard.starts_statement:
            yield from (self._offer(step, _FITS) for step in glossary.of_kind("step"))
        if heard.scope:
            yield from self._expressions()
        elif heard.owner and heard.owner.table:
            types = self.checker.ruleset.tables[heard.owner.table].types
            yield from (self._offer(Symbol(COLUMN, name), _FITS, type) for name, type in types.items())
        elif heard.known:
            for name in heard.known:
                kinds = [each.kind for each in glossary.named.get(name, ()) if each.kind in heard.what]
                if sign := heard.what == "symbol" and glossary.sign_spelt(name, ["symbol"]):
                    yield self._sign(sign)
                else:
                    symbol = glossary.find(name, [*kinds, *["moment"] * bool(heard.owner)])
                    symbol = symbol or (None if heard.owner else glossary.value_called(name))
                    yield (
                        self._offer(symbol, _FITS)
                        if symbol
                        else Offer(name, BUILT_IN, heard.what, ABOUT.get(name, "") * bool(heard.owner), _FITS)
                    )
        elif (
            heard.owner and heard.owner.kind is Kind.UNKNOWN
        ):  # a parameter that nothing has given a type yet
            yield from (self._offer(Symbol(COLUMN, name)) for name in self.checker.card_columns)
            yield from (Offer(name, BUILT_IN) for name in CARD_PROPERTIES)

    def _expressions(self) -> Iterator[Offer]:
        heard, glossary = self.heard, self.glossary
        assert heard.scope
        wanted = None if heard.starts_statement else heard.expected
        wanted = wanted.item if wanted and wanted.kind is Kind.LIST else wanted
        for name in dict.fromkeys(heard.known):
            if sign := not glossary.value_called(name) and glossary.sign_spelt(name):
                yield self._sign(sign, _FITS if wanted and sign.name in wanted.words else _MAY_FIT)
            elif name in heard.scope.locals:
                local = heard.scope.locals[name]
                offers = self._value(Symbol(LOCAL if local.named_at else BUILT_IN, name), local.type, wanted)
                yield from offers if wanted else (replace(offer, rank=_FITS) for offer in offers)
            elif symbol := glossary.value_called(name):
                yield from self._value(symbol, self.reading.type_of(name), wanted)
            elif wanted and name in wanted.words:
                yield self._word(Symbol(WORD, name), _FITS)
            elif symbol := glossary.find(name, (CARD, "rule", WORD, COLUMN)):
                kind = {CARD: Kind.CARD, "rule": Kind.RULE}.get(symbol.kind, Kind.WORD)
                if wanted and wanted.kind is kind and not wanted.closed:
                    yield self._word(symbol, _MAY_FIT)
                elif kind is not Kind.RULE and (not wanted or wanted.kind in (Kind.TRUTH, Kind.UNKNOWN)):
                    yield self._word(symbol, _LAST)
            elif is_word(name):
                yield from self._value(Symbol(BUILT_IN, name), self.reading.type_of(name), wanted)
        yield from (self._offer(Symbol(FUNCTION, name)) for name in FUNCTIONS)
        yield from self._notation()

    def _value(self, symbol: Symbol, type: Type | None, wanted: Type | None) -> Iterator[Offer]:
        """A value of another type may be the start of what fits, as `card` is of `card.zone`."""
        if not (type and wanted) or Kind.UNKNOWN in (type.kind, wanted.kind):
            yield self._offer(symbol, _MAY_FIT, type)
        elif _is_like(type.innermost, wanted):
            yield self._offer(symbol, _FITS, type)
        elif wanted.kind is not Kind.ZONE or type.innermost.kind not in _NEVER_A_ZONE:
            yield self._offer(symbol, _MAY_FIT, type)

    def _word(self, symbol: Symbol, rank: int) -> Offer:
        offer = self._offer(symbol, rank)
        offer.inserted = "" if is_word(symbol.name) or len(symbol.name) == 1 else f'"{symbol.name}"'
        return offer

    def _typed(self, sign: Symbol) -> str:
        meaning = self.glossary.meanings.get(sign)
        entry = meaning and meaning.node
        return fields.string(entry, "typed", sign.name) if isinstance(entry, Mapping) else sign.name

    def _sign(self, sign: Symbol, rank: int = _FITS) -> Offer:
        offer = self._offer(sign, rank)
        offer.typed = offer.detail = self._typed(sign)
        return offer

    def _notation(self) -> Iterator[Offer]:
        """Each sign, and each prefix with each symbol that the checker takes after it."""
        assert self.checker
        prefixes, symbols = self.glossary.of_kind("prefix"), self.glossary.of_kind("symbol")
        yield from (self._sign(sign, _MAY_FIT) for sign in (*prefixes, *symbols))
        for prefix, symbol in [(prefix, symbol) for prefix in prefixes[:15] for symbol in symbols[:15]]:
            label = prefix.name + symbol.name
            if value := self.checker.late_expression(Text.standalone(label, ""), Report()):
                typed = f"{self._typed(prefix)}({self._typed(symbol)})"
                yield Offer(label, symbol.kind, f"{typed}: {described(value.type)}", typed=typed)
