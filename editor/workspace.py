"""The files that are open, and the rulesets that they belong to."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from ..dsl.base.diagnostics import Diagnostic
from ..dsl.base.source import Source
from ..dsl.reader.files import SUFFIXES
from ..dsl.reader.tables.sheet_files import SHEET_SUFFIXES
from .analysis.index import Index
from .analysis.recognition import is_ruleset, may_be_kit
from .analysis.recorder import Reading, Texts
from .analysis.salvage import sound_reading, source_in

_MOST_FOLDERS = 500
_MOST_FILES = 500


class Analysis:
    """What is known of one ruleset until one of its files changes. Diagnostics need no index."""

    def __init__(self, file: str, texts: Texts) -> None:
        self.reading = Reading(file, texts)
        self.from_examples: list[Diagnostic] = []

    @cached_property
    def index(self) -> Index:
        return Index(sound_reading(self.reading, Reading))


class Workspace:
    """Files go by their real paths."""

    def __init__(self) -> None:
        self.folders: list[str] = []
        self.texts: dict[str, str] = {}
        self.rulesets: set[str] = set()
        self._analyses: dict[str, Analysis] = {}
        self._users: dict[str, str | None] = {}

    def change(self, file: str, text: str) -> None:
        # A new dict each time, since earlier readings go on with the texts that they were given.
        self.texts = {**self.texts, file: text}
        # Once a ruleset, always one: half-typed text may look like anything.
        if file not in self.rulesets and _may_be_yaml(file) and is_ruleset(self.source(file)):
            self.rulesets.add(file)

    def close(self, file: str) -> None:
        self.texts = {other: text for other, text in self.texts.items() if other != file}
        self.rulesets.discard(file)
        self._analyses.pop(file, None)

    def forget_failures(self) -> None:
        """A file that was missing may be there now, and a kit may have found a user."""
        self._users.clear()
        self._analyses = {file: each for file, each in self._analyses.items() if each.reading.ruleset}

    def source(self, file: str) -> Source:
        return source_in(self.texts, file)

    def analysis(self, file: str) -> Analysis:
        if file not in self._analyses or not self._analyses[file].reading.is_current(self.texts):
            self._analyses[file] = Analysis(file, self.texts)
        return self._analyses[file]

    def games(self) -> list[str]:
        """The rulesets through which the open files are seen."""
        return list(dict.fromkeys(filter(None, map(self.root_of, self.texts))))

    def root_of(self, file: str) -> str | None:
        """The ruleset through which to see a file: itself, or for a kit or a sheet, a game that has it."""
        if self._is_open_game(file):
            return file
        for game in filter(self._is_open_game, self.texts):
            if file in self.analysis(game).reading.stamps:
                return game
        if file not in self._users and (file in self.rulesets or file.lower().endswith(SHEET_SUFFIXES)):
            self._users[file] = self._closed_user(file)
        return self._users.get(file) or (file if file in self.rulesets else None)

    def _is_open_game(self, file: str) -> bool:
        return file in self.rulesets and not may_be_kit(self.source(file))

    def _closed_user(self, file: str) -> str | None:
        for other in self._games_near(file):
            if Path(file).stem in self.source(other).text and file in self.analysis(other).reading.stamps:
                return other
        return None

    def builders_on(self, file: str, near: str) -> Iterator[Analysis]:
        """The rulesets that have `file` in them: open ones, and those beside `near` or in the workspace."""
        for game in dict.fromkeys([self.root_of(file) or file, *self.games(), *self._games_near(near)]):
            if game in self.rulesets or self._is_game(game):
                analysis = self.analysis(game)
                reading = analysis.reading if analysis.reading.checker else analysis.index.reading
                if file in reading.stamps:
                    yield analysis

    def _is_game(self, file: str) -> bool:
        return _may_be_yaml(file) and is_ruleset(source := self.source(file)) and not may_be_kit(source)

    def _games_near(self, file: str) -> Iterator[str]:
        return filter(self._is_game, islice(self._yaml_files(file), _MOST_FILES))

    def _yaml_files(self, near: str) -> Iterator[str]:
        for top in dict.fromkeys([os.path.dirname(near), *self.folders]):
            for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
                inner[:] = sorted(name for name in inner if name[0] != "." and name != "node_modules")
                yaml = (name for name in sorted(names) if name.lower().endswith(SUFFIXES))
                yield from (os.path.realpath(os.path.join(folder, name)) for name in yaml)


def _may_be_yaml(file: str) -> bool:
    """A file that has never been saved has no suffix."""
    return Path(file).suffix.lower() in ("", *SUFFIXES)
