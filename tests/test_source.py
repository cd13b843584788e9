"""The Python knows no game, and each folder imports only what it may."""

import ast
import re
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest

from cardwright.dsl.reader.files import shipped_names

MAY_IMPORT = {
    "grammar": [],
    "rulesets": [],
    "dsl": ["grammar", "rulesets"],
    "interpreter": ["dsl"],
    # It reads the checked ruleset that the interpreter hands it, and so needs its types.
    "playtest": ["interpreter", "dsl"],
    "tabletop": ["playtest", "interpreter", "dsl"],
    "cli": ["grammar", "rulesets", "dsl", "interpreter", "playtest", "tabletop"],
}
DECKS = [path.name.removesuffix(".yaml") for path in files("cardwright.rulesets.decks").iterdir()]
TERMS = ["trick", "trump", "meld", "suit", "tarot", "poker", "rummy", "holdem", "talon", "spade", "arcana"]
FORBIDDEN = [name.replace("-", "_") for name in [*shipped_names(), *DECKS] if "_" not in name] + TERMS


@cache
def modules(folder):
    """Each module's path in parts, and all its nodes."""
    root = Path(import_module(f"cardwright.{folder}").__file__).parent
    return [
        ([folder, *path.relative_to(root).parts], list(ast.walk(ast.parse(path.read_bytes()))))
        for path in root.rglob("*.py")
    ]


def identifiers(nodes):
    for node in nodes:
        for field in ("id", "name", "asname", "attr", "arg"):
            if isinstance(name := getattr(node, field, None), str):
                yield name


def names_a_game(identifier):
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", identifier).lower()
    return bool(re.search(f"(^|_)({'|'.join(FORBIDDEN)})(s|ed|ing)?(_|$)", words))


def imported(parts, nodes):
    """The folders that a module imports."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = getattr(node, "level", 0), getattr(node, "module", None)
            start = ["cardwright", *parts][:-level] if level else []
            for alias in node.names:
                path = [*start, *(module.split(".") if module else []), *alias.name.split(".")]
                if path[0] == "cardwright":
                    yield path[1]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_no_identifier_names_a_game(folder):
    names = {(parts[-1], name) for parts, nodes in modules(folder) for name in [*parts, *identifiers(nodes)]}
    assert names and [each for each in names if names_a_game(each[1])] == []


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_what_it_may(folder):
    found = {(parts[-1], other) for parts, nodes in modules(folder) for other in imported(parts, nodes)}
    assert [each for each in found if each[1] not in [folder, *MAY_IMPORT[folder]]] == []


def test_both_searches_find_what_they_look_for():
    assert all(map(names_a_game, ["take_tricks", "YinYangGame", "is_trump", "youscout.py", "standard_deck"]))
    assert not any(map(names_a_game, ["check_suitable", "strict"]))
    source = "from ...cli.main import x\nfrom ... import playtest\nimport cardwright.dsl\nfrom . import y"
    found = imported(["interpreter", "compiler", "flow.py"], ast.walk(ast.parse(source)))
    assert list(found) == ["cli", "playtest", "dsl", "interpreter"]
