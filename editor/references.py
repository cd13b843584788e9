"""Finds a name in all the rulesets that share it, and changes it in all of them or in none."""

import re
from collections import Counter
from pathlib import Path

from ..dsl.base.characters import is_word
from ..dsl.base.diagnostics import Diagnostic
from ..dsl.base.source import Span, normalised
from ..dsl.checker.expressions.lookups import CARD_PROPERTIES
from ..dsl.reader.files import GAMES
from .analysis.glossary import BUILT_IN, CARD, COLUMN, FUNCTION, NOTATION, WORD
from .analysis.index import Index, Mention
from .findings import failing_examples
from .workspace import Analysis, Workspace


class NotRenamed(Exception):
    """The message says why."""


def references(workspace: Workspace, index: Index, mention: Mention) -> list[Mention]:
    return _mentions(index, _sharers(workspace, index, mention), mention)


def _sharers(workspace: Workspace, index: Index, mention: Mention) -> list[Analysis]:
    identity = index.identity(mention.symbol)
    builders = workspace.builders_on(identity[1], mention.file) if identity[1] else ()
    return [each for each in builders if each.index.identity(mention.symbol) == identity]


def _mentions(index: Index, sharers: list[Analysis], mention: Mention) -> list[Mention]:
    indexes = [index, *(each.index for each in sharers)]
    found = {(m.file, m.span.start): m for each in indexes for m in each.mentions_of(mention.symbol)}
    return [found[place] for place in sorted(found)]


def check_renamable(index: Index, mention: Mention) -> None:
    symbol = mention.symbol
    if symbol.kind in (BUILT_IN, FUNCTION) or (symbol.kind == COLUMN and symbol.name in CARD_PROPERTIES):
        raise NotRenamed(f'"{symbol.name}" is a name of the language itself.')
    if symbol.kind in (WORD, CARD, *NOTATION):
        raise NotRenamed(
            f"A {symbol.kind} cannot be renamed here, since tables and card ids may spell it too."
        )
    shipped = [Path(each.file) for each in index.mentions_of(symbol) if _is_shipped(each.file)]
    if shipped and not _is_shipped(index.reading.file):
        raise NotRenamed(f'"{symbol.name}" stands in {shipped[0].stem}, which comes with Cardwright.')


def _is_shipped(file: str) -> bool:
    return Path(file).is_relative_to(GAMES.resolve())


def rename(workspace: Workspace, index: Index, mention: Mention, name: str) -> list[Mention]:
    """The places at which to write the new name. The result is read first, and must mean the same."""
    check_renamable(index, mention)
    old, name = mention.symbol, normalised(name)
    if not (is_word(name) if is_word(old.name) else re.fullmatch(r"\w[\w '-]*", name)):
        raise NotRenamed(f'"{name}" cannot be a name: use letters, digits and _.')
    sharers = _sharers(workspace, index, mention)
    mentions = _mentions(index, sharers, mention)
    texts, touched = dict(workspace.texts), dict.fromkeys(sharers)
    for file in {each.file for each in mentions}:
        touched |= dict.fromkeys(workspace.builders_on(file, mention.file))  # a kit may have other users
        text = workspace.source(file).text
        for span in (each.span for each in reversed(mentions) if each.file == file):
            text = text[: span.start] + name + text[span.end :]
        texts[file] = text
    for before in touched:
        _refuse_unread(workspace, before.index, old.name)
        _refuse_change(before, Analysis(before.reading.file, texts), name)
    return mentions


def _refuse_unread(workspace: Workspace, index: Index, name: str) -> None:
    """A line with a mistake may hold the name where the checker never saw it."""
    unread = [line.text.span for line in index.reading.lines if not line.is_sound]
    for file in index.spots:
        source, salvaged = workspace.source(file), index.reading.texts.get(file)
        if salvaged is not None and salvaged is not workspace.texts.get(file):
            pairs = enumerate(zip(source.text.split("\n"), salvaged.split("\n"), strict=False), 1)
            unread += [source.line_span(number) for number, (line, kept) in pairs if line != kept]
    for span in unread:
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", span.written):
            raise NotRenamed(f'First mend the mistake at {_place(span)}, where "{name}" stands too.')


def _refuse_change(before: Analysis, after: Analysis, name: str) -> None:
    found = _findings(after)
    known = Counter((old.code, old.span.source.name, old.span.line) for old in found and _findings(before))
    for each in found:
        known[place := (each.code, each.span.source.name, each.span.line)] -= 1
        if known[place] < 0:
            raise NotRenamed(f'With the name "{name}", {_place(each.span)} would be wrong: {each.message}.')
    if _sharing(before.index) != _sharing(after.index):
        raise NotRenamed(f'"{name}" already means something else where this name is used.')


def _findings(analysis: Analysis) -> list[Diagnostic]:
    reading = analysis.reading
    return [*reading.report.errors, *failing_examples(reading.file, reading.texts)]


def _sharing(index: Index) -> list[int]:
    """Which mentions mean the same thing, whatever it is called."""
    numbers: dict[object, int] = {}
    ordered = sorted(index.mentions, key=lambda mention: (mention.file, mention.span.start))
    return [numbers.setdefault(mention.symbol, len(numbers)) for mention in ordered]


def _place(span: Span) -> str:
    return f"{Path(span.source.name).name}:{span.line}"
