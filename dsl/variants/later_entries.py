"""What a shipped ruleset has gained or reworded since its release. It gives way to a variant.

`rulesets/later-entries.json` lists the new entries, each with those that it sums up or takes for granted, and
`rulesets/released-wording.json` has what the reworded ones said. None changes how a game is played, so a
variant that was written without them is whole without them.
"""

import json
import re
from functools import cache

from ..base.diagnostics import Report
from ..base.source import Source, Text
from ..model import fields
from ..model.document import Document, Mapping, Node, Where
from ..reader.files import GAMES, Budget, source_of
from ..reader.yaml_loader import compose, put
from .paths import drop, entry_at


@cache
def _listed() -> dict[str, dict[str, list[str]]]:
    listed: dict[str, dict[str, list[str]]] = json.loads((GAMES / "later-entries.json").read_bytes())
    return listed


@cache
def _released_wording() -> Mapping:
    """Read as YAML, so that an error can point into it."""
    path, report = GAMES / "released-wording.json", Report()
    wording = compose(source_of(path.read_text(encoding="utf-8"), str(path)), Budget(report), report)
    assert isinstance(wording, Mapping)
    return wording


class LaterEntries:
    """Those of the shipped files that one ruleset builds on."""

    def __init__(self) -> None:
        self._sources: dict[Source, str] = {}
        self._grounds: dict[Where, list[Where]] = {}
        self._as_shipped: dict[Where, list[str] | None] = {}

    def note(self, shipped_name: str, source: Source) -> None:
        self._sources[source] = shipped_name
        for path, grounds in _listed().get(shipped_name, {}).items():
            self._grounds[tuple(path.split("."))] = [tuple(ground.split(".")) for ground in grounds]

    def remember(self, game: Mapping) -> None:
        """Call this with a shipped game before a variant changes it."""
        grounds = (ground for each in self._grounds.values() for ground in each)
        self._as_shipped = {ground: _words(game, ground) for ground in grounds}

    def make_room(self, base: Mapping, additions: Mapping) -> None:
        """Frees the names that a variant adds."""
        for where in self._untouched(base):
            if where[0] == "terms":
                if any(entry_at(additions, (section, where[1])) for section in additions.entries):
                    _rename(base, where[1])
            elif isinstance(entry_at(additions, where), Text):
                drop(base, where)

    def settle(self, document: Document) -> None:
        """Drops those whose grounds a variant has changed, and notes the rest in the document."""
        root = document.root
        for where in self._untouched(root):
            if any(_words(root, ground) != self._as_shipped[ground] for ground in self._grounds[where]):
                drop(root, where)
        document.later = self._untouched(root)
        for name in self._sources.values() if document.parents else ():
            for path, text in fields.texts(_released_wording(), name):
                if self._is_shipped(entry_at(root, where := tuple(path.value.split(".")))):
                    document.released_wording[where] = text

    def _untouched(self, root: Mapping) -> list[Where]:
        return [where for where in self._grounds if self._is_shipped(entry_at(root, where))]

    def _is_shipped(self, node: Node | None) -> bool:
        return node is not None and all(text.source in self._sources for text in fields.all_texts(node))


def _words(root: Mapping, where: Where) -> list[str] | None:
    node = entry_at(root, where)
    return None if node is None else [word for text in fields.all_texts(node) for word in text.value.split()]


def _rename(mapping: Mapping, term: str) -> None:
    """Puts `_` after the name of a term with parameters, wherever it stands."""
    entries = [(mapping.keys[key], node) for key, node in mapping.entries.items()]
    mapping.entries, mapping.keys = {}, {}
    for key, node in entries:
        if isinstance(node, Mapping):
            _rename(node, term)
        put(mapping, _renamed(key, term), _renamed(node, term) if isinstance(node, Text) else node)


def _renamed(text: Text, term: str) -> Text:
    for use in reversed(list(re.finditer(rf"\b{term}(?=\()", text.value))):
        value, offsets, end = text.value, list(text.offsets), use.end()
        offsets.insert(end, offsets[end - 1])
        text = Text(f"{value[:end]}_{value[end:]}", text.source, offsets)
    return text
