"""Following `extends` and `uses` from one file to a whole document."""

import gc
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..base.decoding import decoded
from ..base.diagnostics import Code, GivenUp, Report, shortened
from ..base.limits import MAX_EXTENDS_CHAIN
from ..base.shell import command_line
from ..base.source import Source, Span, Text
from ..model import fields
from ..model.document import Document, Mapping, Node
from ..reader import files
from ..reader.files import DECKS, GAMES, Budget
from ..reader.schema import ruleset_shape
from ..reader.validation import Broken, Validator, check_complete, listed
from ..reader.yaml_loader import compose, put
from .edit_notes import Edits, with_variant
from .merge import Merger

MAX_DECKS = 20
_LONGEST_PATH = 1_000

_DECK_PARTS = ("tables", "cards")
_DECK_KEYS = ("language", "name", "about", "by", *_DECK_PARTS)
_BRACED_TOKEN = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'[^']*+'?|[\w-]++)(:)?|[{}\[\]]""")
_GAME_KEYS = {"players", "steps", "zones", "actions", "cards"}


def read_document(game: str | os.PathLike[str], report: Report) -> Document | None:
    """Read a shipped game by its name, or any ruleset by its path."""
    name = os.fspath(game)
    if isinstance(game, str) and name in files.shipped_names():
        file = _shipped(name, GAMES)
        return read_file(file.path, file.name, report)
    if name and os.path.lexists(path := files.as_stored(Path(name))):
        return read_file(path, name, report)
    files.report_missing(name, GAMES, Path(), files.nowhere(name), report)
    return None


def read_file(path: Path, name: str, report: Report) -> Document | None:
    try:
        source = files.decode(files.read_bytes(path, files.nowhere(name), report), name, report)
    except GivenUp:
        return None
    return _Assembler(report).document(source, path)


def read_text(text: str, name: str, report: Report) -> Document | None:
    """Read a ruleset that has no folder, so that it may extend and use only what is shipped."""
    if len(text) > files.MAX_CHARACTERS:
        message = f"a ruleset may hold at most {files.MAX_CHARACTERS:,} characters"
        report.error(Code.LIMIT, files.nowhere(name), message)
        return None
    return _Assembler(report).document(files.source_of(text, name), None)


@dataclass(frozen=True)
class _File:
    """Where a file is, and what messages call it."""

    path: Path
    name: str


def _shipped(name: str, folder: Path) -> _File:
    path = folder / f"{name}.yaml"
    return _File(path, str(path))


class _Assembler:
    def __init__(self, report: Report) -> None:
        self.caller_report = report
        self.report = Report()
        self.budget = Budget(self.report)
        self.broken: Broken = set()
        self.chain: list[str] = []
        self.parents: list[str] = []
        self.decks: dict[str, Source] = {}
        self.edits: Edits = {}

    def document(self, source: Source, path: Path | None) -> Document | None:
        was_collecting = gc.isenabled()
        gc.disable()  # reading makes no cycles, and looking for them takes a third of a large file's time
        try:
            root = self.merged(source, path)
            start = next((key.span for key in root.keys.values() if key.source is source), Span(source, 0, 0))
            check_complete(root, start, self.broken, self.report)
            return Document(root, source, list(self.decks.values()), self.broken, self.parents, self.edits)
        except GivenUp:
            return None
        finally:
            if was_collecting:
                gc.enable()
            for diagnostic in self.report.diagnostics:
                self.caller_report.add(with_variant(diagnostic, source, self.edits))

    def validated(self, source: Source, path: Path | None) -> Mapping:
        validator = Validator(path and files.folder_of(path), self.budget, self.broken, self.report)
        return validator.file(compose(source, self.budget, self.report))

    def merged(self, source: Source, path: Path | None) -> Mapping:
        is_asked_for = not self.chain
        self.chain.append(os.path.realpath(path) if path else "")
        own = self.validated(source, path)
        extends, uses, additions, removals = (_take(own, key) for key in ("extends", "uses", "add", "remove"))
        base = Mapping({}, {}, own.span)
        parent = "the deck"
        if extends:
            assert isinstance(extends[1], Text)
            base, parent = self.parent(extends[1], path), shortened(extends[1].value)
            base.span = own.span
        elif not uses and (stray := additions or removals):
            message = f'"{stray[0].value}" changes another game, but this file extends none'
            hint = 'start the file with "extends: GAME"'
            self.report.give_up(Code.MISSING_KEY, stray[0].span, message, hint)
        merger = Merger(parent, not extends, self.budget, self.broken, self.report)
        if is_asked_for and extends:
            self.edits = merger.edits
        shape = ruleset_shape()
        # A variant removes first, so that it can give a name to something new, or change decks.
        if removals and extends:
            merger.remove(base, removals[1], shape)
        for deck in fields.all_texts(uses[1]) if uses else ():
            self.use(base, deck, path)
        if removals and not extends:
            merger.remove(base, removals[1], shape)
        if additions:
            assert isinstance(additions[1], Mapping)
            merger.add(base, additions[1], shape)
        merger.change(base, own, shape)
        return base

    def parent(self, reference: Text, child: Path | None) -> Mapping:
        file = self.locate(reference, GAMES, child)
        if os.path.realpath(file.path) in self.chain:
            message = (
                f'"{shortened(reference.value)}" leads back to this file, so "extends" goes round in a circle'
            )
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message)
        if len(self.chain) > MAX_EXTENDS_CHAIN:
            message = f'a chain of "extends" may be at most {MAX_EXTENDS_CHAIN} long'
            self.report.give_up(Code.LIMIT, reference.span, message)
        self.parents.append(reference.value)
        return self.merged(self.referred_source(file, reference, is_deck=False), file.path)

    def use(self, base: Mapping, reference: Text, user: Path | None) -> None:
        file = self.locate(reference, DECKS, user)
        identity = os.path.realpath(file.path)
        if identity in self.decks:
            self.budget.spend(1_000, 0, reference.span)  # finding a file is slow, so repeats are not free
            return
        if len(self.decks) == MAX_DECKS:
            self.report.give_up(Code.LIMIT, reference.span, f"a ruleset may use at most {MAX_DECKS} decks")
        self.decks[identity] = self.referred_source(file, reference, is_deck=True)
        deck = self.validated(self.decks[identity], file.path)
        if stray := [key for key in deck.keys if key not in _DECK_KEYS]:
            message = f"a deck holds only tables and cards, but this one has {listed(stray)}"
            hint = 'to build on a game, write "extends"'
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message, hint)
        parts = Mapping({}, {}, deck.span)
        for part in _DECK_PARTS:
            entries, taken = deck.entries.get(part), base.entries.get(part)
            if not isinstance(entries, Mapping):
                continue
            if isinstance(taken, Mapping) and (both := [key for key in entries.keys if key in taken.keys]):
                message = f"this deck brings {part} that the game already has: {listed(both)}"
                self.report.give_up(Code.DUPLICATE_KEY, reference.span, message)
            put(parts, deck.keys[part], entries)
        Merger("the deck", True, self.budget, self.broken, self.report).change(base, parts, ruleset_shape())

    def locate(self, reference: Text, shipped: Path, referrer: Path | None) -> _File:
        name = reference.value.strip()
        if (plain := reference.normalised().value.strip()) in files.names_in(shipped):
            return _shipped(plain, shipped)
        if plain in files.names_in(GAMES if shipped == DECKS else DECKS):
            kind, key = ("game", "extends") if shipped == DECKS else ("deck", "uses")
            message = f'"{plain}" is a {kind}'
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message, f'write "{key}: {plain}"')
        if len(name) > _LONGEST_PATH:
            message = f"a path may be at most {_LONGEST_PATH:,} characters"
            self.report.give_up(Code.LIMIT, reference.span, message)
        is_yaml = name.lower().endswith(files.SUFFIXES)
        if not is_yaml and not re.search(r"[./\\]", name):
            files.report_missing(name, shipped, referrer and referrer.parent, reference.span, self.report)
            raise GivenUp
        if referrer is None:
            message = "a ruleset that is not in a file of its own can build only on what is shipped"
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message)
        folder = files.folder_of(referrer)
        name = name.replace("\\", "/")  # as typed on Windows
        is_remote = name.startswith("//")
        path = folder if is_remote else files.find(folder, name, reference)
        if not is_yaml or is_remote or not os.path.realpath(path).lower().endswith(files.SUFFIXES):
            message = "only a shipped name, or a local file that ends in .yaml or .yml, can be named here"
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message)
        if not os.path.lexists(path):
            files.report_missing(name, shipped, referrer.parent, reference.span, self.report)
            raise GivenUp
        tidy = os.path.normpath(path)
        return _File(path, tidy if os.path.realpath(tidy) == os.path.realpath(path) else str(path))

    def referred_source(self, file: _File, reference: Text, is_deck: bool) -> Source:
        """A stranger's file may name one of ours, so no line of it is shown unless it is a ruleset."""
        content = files.read_bytes(file.path, reference.span, self.report)
        text = files.source_of(decoded(content, "replace"), file.name).text
        if not _looks_like_ruleset(text, is_deck):
            message = f'"{shortened(reference.value, 200)}" is not a {"deck" if is_deck else "ruleset"}'
            note = f"if it is meant to be one, see its mistakes with: {command_line('check', file.name)}"
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message, "", note)
        return files.decode(content, file.name, self.report)


def _take(mapping: Mapping, key: str) -> tuple[Text, Node] | None:
    return (mapping.keys.pop(key), mapping.entries.pop(key)) if key in mapping.entries else None


def _keys_in_braces(text: str) -> Iterator[str]:
    depth = 0
    for token in _BRACED_TOKEN.finditer(text):
        depth += (token[0] in "{[") - (token[0] in "]}")
        if depth == 1 and token[2]:
            yield token[1].strip("\"'")


def _looks_like_ruleset(text: str, is_deck: bool) -> bool:
    """Judged by its outermost keys, without parsing, since a ruleset with a mistake is still one."""
    known = ruleset_shape().fields.keys()
    first = re.search(r"^([^\S\n]*)(?!---)([^\s#%])", text, re.MULTILINE)
    if first is None:
        return False
    if first[2] == "{":  # in braces, indentation tells nothing
        keys = set(_keys_in_braces(text))
    else:
        keys = set(re.findall(rf"""^{first[1][:80]}["']?([\w-]+)["']?[^\S\n]*:""", text, re.MULTILINE))
    if len(keys & known) * 2 <= len(keys):
        return False
    return not keys.isdisjoint(_DECK_PARTS) if is_deck else "extends" in keys or len(keys & _GAME_KEYS) >= 2
