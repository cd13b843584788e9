"""Following `extends` and `uses` from one file to a whole document."""

import gc
import os
import re
from collections.abc import Iterator
from contextlib import suppress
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
from ..reader.files import Budget
from ..reader.schema import ruleset_shape
from ..reader.validation import Broken, Validator, check_complete
from ..reader.yaml_loader import compose
from .edit_notes import Edits, with_variant
from .kits import ONLY_IN_GAMES, TITLES, Kit, check_needs, refuse_clashes, refuse_game
from .later_entries import LaterEntries
from .merge import Merger

MAX_KITS = 20
_LONGEST_PATH = 1_000

_BRACED_TOKEN = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'[^']*+'?|[\w-]++)(:)?|[{}\[\]]""")
_USED = "what this game uses"
_RARE_ELSEWHERE = {"tables", "cards", "zones", "terms", "whenever", "rulebook"}
_GAME_KEYS = {"players", "uses", "steps", "zones", "actions", "cards"}


def read_document(game: str | os.PathLike[str], report: Report) -> Document | None:
    """Read a shipped game by its name, or any ruleset by its path."""
    name = os.fspath(game)
    if isinstance(game, str) and name in files.shipped_names():
        file = _shipped(name, is_kit=False)
        return read_file(file.path, file.name, report)
    if name and os.path.lexists(path := files.as_stored(Path(name))):
        return read_file(path, name, report)
    files.report_missing(name, False, Path(), files.nowhere(name), report)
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


def read_unsaved(text: str, name: str, report: Report) -> Document | None:
    """Read a ruleset as if it were a file in the working folder."""
    return _Assembler(report).document(files.source_of(text, name), Path(name))


@dataclass(frozen=True)
class _File:
    """Where a file is, and what messages call it."""

    path: Path
    name: str
    shipped_as: str = ""


def _shipped(name: str, is_kit: bool) -> _File:
    path = files.shipped_files(is_kit)[name]
    return _File(path, str(path), name)


class _Assembler:
    def __init__(self, report: Report) -> None:
        self.caller_report = report
        self.report = Report()
        self.budget = Budget(self.report)
        self.broken: Broken = set()
        self.chain: list[str] = []
        self.parents: list[str] = []
        self.kit_sources: dict[str, Source] = {}
        self.kits: dict[str, Kit] = {}
        self.edits: Edits = {}
        self.later = LaterEntries()

    def document(self, source: Source, path: Path | None) -> Document | None:
        was_collecting = gc.isenabled()
        gc.disable()  # reading makes no cycles, and looking for them takes a third of a large file's time
        try:
            root = self.merged(source, path)
            start = next((key.span for key in root.keys.values() if key.source is source), Span(source, 0, 0))
            met = [check_needs(root, kit, self.broken, self.report) for kit in self.kits.values()]
            if not all(met):
                return None
            check_complete(root, start, self.broken, self.report)
            kits = list(self.kit_sources.values())
            document = Document(root, source, kits, self.broken, self.parents, self.edits)
            if not (path and path.parent == files.GAMES):
                self.later.settle(document)
            return document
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
        if "needs" in own.keys:
            message = 'only a kit has "needs", and a kit is no game by itself'
            hint = 'name this file in the "uses" of a game'
            self.report.give_up(Code.BAD_EXTENDS, own.keys["needs"].span, message, hint)
        base = Mapping({}, {}, own.span)
        parent = _USED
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
        # A variant removes first, so that it can give a name to something new, or change kits.
        if removals and extends:
            merger.remove(base, removals[1], shape)
        self.use_all(base, uses, path)
        if removals and not extends:
            merger.remove(base, removals[1], shape)
        if additions:
            assert isinstance(additions[1], Mapping)
            self.later.make_room(base, additions[1])
            merger.add(base, additions[1], shape)
        merger.change(base, own, shape)
        return base

    def parent(self, reference: Text, child: Path | None) -> Mapping:
        file = self.locate(reference, child, is_kit=False)
        if os.path.realpath(file.path) in self.chain:
            message = (
                f'"{shortened(reference.value)}" leads back to this file, so "extends" goes round in a circle'
            )
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message)
        if len(self.chain) > MAX_EXTENDS_CHAIN:
            message = f'a chain of "extends" may be at most {MAX_EXTENDS_CHAIN} long'
            self.report.give_up(Code.LIMIT, reference.span, message)
        self.parents.append(reference.value)
        game = self.merged(self.referred_source(file, reference, is_kit=False), file.path)
        if file.shipped_as:
            self.later.remember(game)
        return game

    def use_all(self, base: Mapping, uses: tuple[Text, Node] | None, user: Path | None) -> frozenset[Source]:
        """Gives the files of those kits, and of the kits that they use."""
        references = fields.all_texts(uses[1]) if uses else ()
        return frozenset().union(*(self.use(base, reference, user).sources for reference in references))

    def use(self, base: Mapping, reference: Text, user: Path | None) -> Kit:
        file = self.locate(reference, user, is_kit=True)
        identity = os.path.realpath(file.path)
        if identity in self.kits:
            self.budget.spend(1_000, 0, reference.span)  # finding a file is slow, so repeats are not free
            return self.kits[identity]
        if identity in self.kit_sources:
            message = f'"{shortened(reference.value)}" leads back to this kit, so "uses" goes in a circle'
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message)
        if len(self.kit_sources) == MAX_KITS:
            message = f"a ruleset may use at most {MAX_KITS} decks and kits"
            self.report.give_up(Code.LIMIT, reference.span, message)
        source = self.kit_sources[identity] = self.referred_source(file, reference, is_kit=True)
        parts = self.validated(source, file.path)
        refuse_game(parts, reference, self.report)
        uses, needs, *_ = [_take(parts, key) for key in ("uses", "needs", *TITLES)]
        sources = self.use_all(base, uses, file.path) | {source}
        needed = needs[1] if needs and isinstance(needs[1], Mapping) else None
        kit = self.kits[identity] = Kit(reference, needed, sources)
        refuse_clashes(base, parts, kit, self.report)
        Merger(_USED, True, self.budget, self.broken, self.report).bring(base, parts)
        return kit

    def locate(self, reference: Text, referrer: Path | None, is_kit: bool) -> _File:
        name = reference.value.strip()
        if (plain := reference.normalised().value.strip()) in files.shipped_files(is_kit):
            return _shipped(plain, is_kit)
        if plain in files.shipped_files(not is_kit):
            kind, key = ("game", "extends") if is_kit else ("deck or kit", "uses")
            message = f'"{plain}" is a {kind}'
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message, f'write "{key}: {plain}"')
        if len(name) > _LONGEST_PATH:
            message = f"a path may be at most {_LONGEST_PATH:,} characters"
            self.report.give_up(Code.LIMIT, reference.span, message)
        is_yaml = name.lower().endswith(files.SUFFIXES)
        if not is_yaml and not re.search(r"[./\\]", name):
            files.report_missing(name, is_kit, referrer and referrer.parent, reference.span, self.report)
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
            files.report_missing(name, is_kit, referrer.parent, reference.span, self.report)
            raise GivenUp
        tidy = os.path.normpath(path)
        return _File(path, tidy if os.path.realpath(tidy) == os.path.realpath(path) else str(path))

    def referred_source(self, file: _File, reference: Text, is_kit: bool) -> Source:
        """A stranger's file may name one of ours, so no line of it is shown unless it is a ruleset."""
        content = files.read_bytes(file.path, reference.span, self.report)
        source = files.source_of(decoded(content, "replace"), file.name)
        if not (_looks_like_kit(source) if is_kit else _looks_like_game(source.text)):
            message = f'"{shortened(reference.value, 200)}" is not a {"deck or kit" if is_kit else "ruleset"}'
            note = f"if it is meant to be one, see its mistakes with: {command_line('check', file.name)}"
            self.report.give_up(Code.BAD_EXTENDS, reference.span, message, "", note)
        source = files.decode(content, file.name, self.report)
        if file.shipped_as:
            self.later.note(file.shipped_as, source)
        return source


def _take(mapping: Mapping, key: str) -> tuple[Text, Node] | None:
    return (mapping.keys.pop(key), mapping.entries.pop(key)) if key in mapping.entries else None


def _keys_in_braces(text: str) -> Iterator[str]:
    depth = 0
    for token in _BRACED_TOKEN.finditer(text):
        depth += (token[0] in "{[") - (token[0] in "]}")
        if depth == 1 and token[2]:
            yield token[1].strip("\"'")


def _outermost_keys(text: str) -> set[str]:
    """If most are ours. They are found without parsing, since a ruleset with a mistake is still one."""
    known = ruleset_shape().fields.keys()
    first = re.search(r"^([^\S\n]*)(?!---)([^\s#%])", text, re.MULTILINE)
    if first is None:
        return set()
    if first[2] == "{":  # in braces, indentation tells nothing
        keys = set(_keys_in_braces(text))
    else:
        keys = set(re.findall(rf"""^{first[1][:80]}["']?([\w-]+)["']?[^\S\n]*:""", text, re.MULTILINE))
    return keys & known if len(keys & known) * 2 > len(keys) else set()


def _looks_like_game(text: str) -> bool:
    keys = _outermost_keys(text)
    return "extends" in keys or len(keys & _GAME_KEYS) >= 2


def _looks_like_kit(source: Source) -> bool:
    """Many other files have `steps` or `options`, so one with no more than such keys must fit the schema."""
    parts = _outermost_keys(source.text) - {*TITLES, *ONLY_IN_GAMES}
    if not parts or parts & _RARE_ELSEWHERE:
        return bool(parts)
    unseen = Report()
    budget = Budget(unseen)
    with suppress(GivenUp):
        Validator(None, budget, set(), unseen).file(compose(source, budget, unseen))
    return not unseen.errors
