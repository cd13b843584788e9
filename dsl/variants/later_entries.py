"""The entries that a shipped ruleset has gained or reworded since its release. They give way to a variant.

`rulesets/later-entries.json` lists them, each with the entries that it sums up or takes for granted. None
changes how a game is played, so a variant that was written without them is whole without them.
"""

import json
import re
from collections.abc import Iterable
from functools import cache

from ..base.diagnostics import Code, Diagnostic, Report
from ..base.source import Source, Span, Text
from ..model import fields
from ..model.document import Document, Mapping, Node, Where
from ..reader.files import GAMES
from ..reader.yaml_loader import put


@cache
def _listed() -> dict[str, dict[str, list[str]]]:
    listed: dict[str, dict[str, list[str]]] = json.loads((GAMES / "later-entries.json").read_bytes())
    return listed


class LaterEntries:
    """Those of the shipped files that one ruleset builds on."""

    def __init__(self) -> None:
        self._sources: set[Source] = set()
        self._grounds: dict[Where, list[Where]] = {}
        self._as_shipped: dict[Where, list[str] | None] = {}

    def note(self, shipped_name: str, source: Source) -> None:
        self._sources.add(source)
        for path, grounds in _listed().get(shipped_name, {}).items():
            self._grounds[tuple(path.split("."))] = [tuple(ground.split(".")) for ground in grounds]

    def remember(self, game: Mapping) -> None:
        """Call this with a shipped game before a variant changes it."""
        grounds = (ground for each in self._grounds.values() for ground in each)
        self._as_shipped = {ground: _words(game, ground) for ground in grounds}

    def make_room(self, base: Mapping, additions: Mapping) -> None:
        """Frees the names that a variant adds. The panels were only reworded, so their names stay taken."""
        for where in self._untouched(base):
            if where[0] == "terms":
                if any(_entry(additions, (section, where[1])) for section in additions.entries):
                    _rename(base, where[1])
            elif where[0] != "display" and isinstance(_entry(additions, where), Text):
                _drop(base, where)

    def settle(self, root: Mapping) -> list[Where]:
        """Drops those whose grounds a variant has changed, and gives the rest."""
        for where in self._untouched(root):
            if any(_words(root, ground) != self._as_shipped[ground] for ground in self._grounds[where]):
                _drop(root, where)
        return self._untouched(root)

    def _untouched(self, root: Mapping) -> list[Where]:
        return [where for where in self._grounds if self._is_shipped(_entry(root, where))]

    def _is_shipped(self, node: Node | None) -> bool:
        return node is not None and all(text.source in self._sources for text in fields.all_texts(node))


def drop_misfits(document: Document, errors: Iterable[Diagnostic], report: Report) -> bool:
    """If all the errors lie in later entries, drops those entries and gives True."""
    misfits: dict[Where, Diagnostic] = {}
    for error in errors:
        where = next((w for w in document.later if _holds(_entry(document.root, w), error.span)), None)
        if where is None:
            return False
        misfits.setdefault(where, error)
    for where, error in misfits.items():
        _drop(document.root, where)
        if where[0] in ("display", "rulebook", "invariants"):
            message = f"{'.'.join(where)} does not fit this variant, and is left out: {error.message}"
            report.warning(Code.UNUSED, error.span, message, "replace it, or remove it")
    return bool(misfits)


def _place(root: Mapping, where: Where) -> tuple[Mapping, str] | None:
    """The mapping that holds an entry, and its key as it is written there."""
    holder = _entry(root, where[:-1])
    if not isinstance(holder, Mapping):
        return None
    keys = (key for key in holder.entries if re.split(r" before |\(", key)[0].strip() == where[-1])
    return next(((holder, key) for key in keys), None)


def _entry(root: Mapping, where: Where) -> Node | None:
    if not where:
        return root
    place = _place(root, where)
    return place[0].entries[place[1]] if place else None


def _words(root: Mapping, where: Where) -> list[str] | None:
    node = _entry(root, where)
    return None if node is None else [word for text in fields.all_texts(node) for word in text.value.split()]


def _drop(root: Mapping, where: Where) -> None:
    if place := _place(root, where):
        holder, key = place
        del holder.entries[key], holder.keys[key]


def _holds(node: Node | None, span: Span) -> bool:
    texts = fields.all_texts(node) if node else ()
    return any(
        text.source is span.source and text.offsets[0] <= span.start <= text.offsets[-1]
        for text in (*texts, *_all_keys(node))
    )


def _all_keys(node: Node | None) -> list[Text]:
    if not isinstance(node, Mapping):
        return []
    return [*node.keys.values(), *(key for inner in node.entries.values() for key in _all_keys(inner))]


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
