"""The Python knows no game, and nothing reaches past the faces of the interpreter."""

import ast
import re
import tomllib
from collections import Counter
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import __all__ as PUBLIC
from cardwright.interpreter.engine import __all__ as ENGINE

TOOLS = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text("utf-8"))["tool"]
FOLDERS = list(TOOLS["setuptools"]["package-dir"].values())
INSIDES = {"machine", "lowered", "loud", "watched", "quiet", "native", "_machine", "_program"}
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


def reaches_inside(node):
    if isinstance(node, ast.ClassDef):
        return any(ast.unparse(base) in {*PUBLIC, *ENGINE} - {"IllegalAction"} for base in node.bases)
    return isinstance(node, ast.Attribute) and node.attr in INSIDES


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_identifier_names_a_game(folder):
    names = {(parts[-1], name) for parts, nodes in modules(folder) for name in [*parts, *identifiers(nodes)]}
    assert names and [each for each in names if names_a_game(each[1])] == []


@pytest.mark.parametrize("folder", [each for each in FOLDERS if each != "interpreter"])
def test_nothing_reaches_past_the_interpreters_faces(folder):
    held = modules(folder)
    assert [(parts[-1], node.lineno) for parts, nodes in held for node in nodes if reaches_inside(node)] == []


def test_the_imports_of_every_folder_are_linted():
    assert sorted(TOOLS["importlinter"]["root_packages"]) == sorted(TOOLS["setuptools"]["package-dir"])


def test_both_searches_find_what_they_look_for():
    assert all(map(names_a_game, ["take_tricks", "YinYangGame", "is_trump", "youscout.py", "standard_deck"]))
    assert not any(map(names_a_game, ["check_suitable", "strict"]))
    tree = ast.parse("class Mine(Position): pass\ngame.machine\nclass Other(Exception): pass\ngame.actor")
    assert [node.lineno for node in ast.walk(tree) if reaches_inside(node)] == [1, 2]


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_folder_is_a_heap(folder):
    held = Counter("/".join(parts[:-1]) for parts, _ in modules(folder))
    assert [name for name, count in held.items() if count >= 20] == []
