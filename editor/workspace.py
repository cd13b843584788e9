"""The files that are open, and the rulesets that they belong to."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from ..dsl.base.diagnostics import Code, Diagnostic
from ..dsl.base.source import Source
from ..dsl.reader.files import SUFFIXES
from .index import Index
from .recognition import is_ruleset
from .recorder import Reading, Texts
from .salvage import sound_reading, source_in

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

    @property
    def is_part(self) -> bool:
        """Whether it lacks what a whole game has, as a deck does."""
        errors = self.reading.report.errors
        return self.reading.checker is None and any(error.code == Code.MISSING_KEY for error in errors)


class Workspace:
    """Files go by their real paths."""

    def __init__(self) -> None:
        self.folders: list[str] = []
        self.texts: dict[str, str] = {}
        self.rulesets: set[str] = set()
        self._analyses: dict[str, Analysis] = {}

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
        """A file that was missing may be there now."""
        self._analyses = {file: each for file, each in self._analyses.items() if each.reading.ruleset}

    def source(self, file: str) -> Source:
        return source_in(self.texts, file)

    def analysis(self, file: str) -> Analysis:
        if file not in self._analyses or not self._analyses[file].reading.is_current(self.texts):
            self._analyses[file] = Analysis(file, self.texts)
        return self._analyses[file]

    def games(self) -> list[str]:
        """The open rulesets, without the parts that another of them uses."""
        return [file for file in self.texts if file in self.rulesets and self.root_of(file) == file]

    def root_of(self, file: str) -> str | None:
        """The ruleset through which to see a file: itself, or for a deck or a sheet, an open one with it."""
        if file in self.rulesets and not self.analysis(file).is_part:
            return file
        others = (other for other in self.texts if other in self.rulesets and other != file)
        user = next((other for other in others if file in self.analysis(other).reading.stamps), None)
        return user or (file if file in self.rulesets else None)

    def game_at_a_glance(self, file: str) -> str | None:
        """As `root_of`, but what was a whole game a keystroke ago is not read to see if it still is."""
        was_whole = file in self.rulesets and file in self._analyses and not self._analyses[file].is_part
        return file if was_whole else self.root_of(file)

    def builders_on(self, file: str, near: str) -> Iterator[Analysis]:
        """The rulesets that have `file` in them: open ones, and those beside `near` or in the workspace."""
        found = dict.fromkeys([file, *self.rulesets, *islice(self._yaml_files(near), _MOST_FILES)])
        for other in found:
            if other in self.rulesets or (_may_be_yaml(other) and is_ruleset(self.source(other))):
                analysis = self.analysis(other)
                reading = analysis.reading if analysis.reading.checker else analysis.index.reading
                if file in reading.stamps:
                    yield analysis

    def _yaml_files(self, near: str) -> Iterator[str]:
        for top in dict.fromkeys([os.path.dirname(near), *self.folders]):
            for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
                inner[:] = sorted(name for name in inner if name[0] != "." and name != "node_modules")
                yaml = (name for name in sorted(names) if name.lower().endswith(SUFFIXES))
                yield from (os.path.realpath(os.path.join(folder, name)) for name in yaml)


def _may_be_yaml(file: str) -> bool:
    """A file that has never been saved has no suffix."""
    return Path(file).suffix.lower() in ("", *SUFFIXES)
