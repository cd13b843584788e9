"""Tells a ruleset from the other YAML files that an editor may have open."""

import re
from pathlib import Path

from ...dsl.base.source import Source
from ...dsl.base.suggestions import nearest
from ...dsl.reader import files
from ...dsl.reader.schema import ruleset_shape
from ...dsl.variants.kits import ONLY_IN_GAMES, TITLES

_KEY = re.compile(
    r"""(?:^|^\{ *)( {0,4})["']?([\w-]+)["']?[^\S\n]*:[^\S\n]*["']?([^\n"'#,]*)""", re.MULTILINE
)
_OURS_ALONE = {"players", "zones", "cards", "terms", "whenever", "rulebook"}
"""Other tools have a `name`, `steps`, `rules`, `options` and `extends` too."""


def outermost(source: Source) -> dict[str, str]:
    """Each key with the start of its value. Nothing is parsed, since a faulty ruleset is still one."""
    found = _KEY.findall(source.text)
    return {key: value.strip() for indent, key, value in found if indent == found[0][0]}


def is_ruleset(source: Source) -> bool:
    keys = outermost(source)
    known = keys.keys() & ruleset_shape().fields.keys()
    if Path(source.name).name.startswith(".") or not known:
        return False
    if keys.get("extends") in files.shipped_names():
        return True
    if len(known) * 2 <= len(keys):
        return False
    if "extends" in known:
        return _is_game(keys["extends"]) or bool(known & _OURS_ALONE)
    is_kit = keys.get("needs") == "" and len(known) == len(keys)
    return is_kit or "players" in known or (len(known) > 1 and bool(known & _OURS_ALONE))


def may_be_kit(source: Source) -> bool:
    return outermost(source).keys().isdisjoint(ONLY_IN_GAMES)


def is_surely_kit(source: Source) -> bool:
    """Any other may be a game that is not finished."""
    keys = outermost(source).keys()
    return may_be_kit(source) and ("needs" in keys or {"cards"} <= keys <= {*TITLES, "tables", "cards"})


def _is_game(name: str) -> bool:
    if name.lower().endswith(files.SUFFIXES):
        return not Path(name).name.startswith(".")
    return nearest(name, files.shipped_names()) is not None


def is_just_begun(source: Source) -> bool:
    """Whether it is too early to tell. Such a file gets completion, and nothing else."""
    begun = re.fullmatch(r"(?:[^\S\n]*(?:#.*)?\n)*+(\w*)(: *[\w-]*)?\s*", source.text)
    return begun is not None and (not begun[2] or begun[1] == "extends")
