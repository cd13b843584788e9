"""Tells a ruleset from the other YAML files that an editor may have open."""

import re
from pathlib import Path

from ..dsl.base.source import Source
from ..dsl.base.suggestions import nearest
from ..dsl.reader import files
from ..dsl.reader.schema import ruleset_shape

_KEY = re.compile(
    r"""(?:^|^\{ *)( {0,4})["']?([\w-]+)["']?[^\S\n]*:[^\S\n]*["']?([^\n"'#,]*)""", re.MULTILINE
)
_OURS_ALONE = {"players", "zones", "cards"}
"""Other tools have a `name`, `steps`, `rules`, `options` and `extends` too."""


def is_ruleset(source: Source) -> bool:
    """Judged by its outermost keys, without parsing, since a ruleset with a mistake is still one."""
    found = _KEY.findall(source.text)
    outermost = {key: value.strip() for indent, key, value in found if indent == found[0][0]}
    known = outermost.keys() & ruleset_shape().fields.keys()
    if Path(source.name).name.startswith(".") or not known:
        return False
    if outermost.get("extends") in files.shipped_names():
        return True
    if len(known) * 2 <= len(outermost):
        return False
    if "extends" in known:
        return _is_game(outermost["extends"]) or bool(known & _OURS_ALONE)
    return "players" in known or (len(known) > 1 and bool(known & _OURS_ALONE))


def _is_game(name: str) -> bool:
    if name.lower().endswith(files.SUFFIXES):
        return not Path(name).name.startswith(".")
    return nearest(name, files.shipped_names()) is not None


def is_just_begun(source: Source) -> bool:
    """Whether it is too early to tell. Such a file gets completion, and nothing else."""
    begun = re.fullmatch(r"(?:[^\S\n]*(?:#.*)?\n)*+(\w*)(: *[\w-]*)?\s*", source.text)
    return begun is not None and (not begun[2] or begun[1] == "extends")
