"""A tiny game to vary, and ways to check it."""

import json
from contextlib import chdir

import yaml
from click.testing import CliRunner

from cardwright.cli.main import main

TINY = {
    "name": "Tiny",
    "players": "2",
    "tables": {"ranks": "rank  value\n1  1\n2  2\n3  3\n4  4\n"},
    "cards": {"pack": {"each": "ranks", "id": "C{rank}"}},
    "zones": {
        "deck": {"seen_by": "nobody"},
        "hand": {"one_per": "player", "seen_by": "owner"},
        "pile": {"seen_by": "everyone"},
    },
    "actions": {"play": {"pick": {"card": "hand[player]"}, "do": "card => pile"}},
    "steps": {
        "game": "shuffle deck\ndeal 2 from deck to hand\nprelude\n"
        "repeat 2:\n  for seat in players: seat chooses play\n",
        "prelude": 'say "Begin."',
    },
}


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data):
        return True


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)


def tiny(prelude=None, **parts):
    """The tiny game's text, with these parts merged in. `prelude` is a step that runs after the deal."""
    game = _merged(TINY, parts)
    game = _merged(game, {"steps": {"prelude": prelude}}) if prelude else game
    return yaml.dump(game, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)


def _merged(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _merged(old.get(key), value) for key, value in new.items()}


def save(folder, files):
    """Writes one ruleset's text as game.yaml, or several files by name. A function makes its own file."""
    for name, content in ({"game.yaml": files} if isinstance(files, str) else files).items():
        if callable(content):
            content(folder / name)
        else:
            (folder / name).write_text(content, encoding="utf-8")


def cardwright(folder, *arguments):
    with chdir(folder):
        result = CliRunner().invoke(
            main, arguments, env={"XDG_DATA_HOME": str(folder)}, catch_exceptions=False
        )
    assert result.exit_code in (0, 1, 2), result.output
    return result


def findings(folder, files, *arguments):
    """What `check` says of game.yaml, as JSON. The exit status must agree with it."""
    save(folder, files)
    result = cardwright(folder, "check", "game.yaml", "--format", "json", *arguments)
    found = json.loads(result.stdout)["diagnostics"]
    assert result.exit_code == any(each["severity"] == "error" for each in found)
    return found
