"""Files as people save them, and files from strangers."""

import json
import os
import textwrap

import pytest
import yaml

from cardwright.dsl.base.diagnostics import MAX_FINDINGS
from cardwright.dsl.base.limits import MAX_EXTENDS_CHAIN, MAX_FILE_BYTES, MAX_YAML_NODES
from tests.dsl.reader.reading_tools import HEAD, attempt, fault, read, write

CLEAN = HEAD + 'about: "Café ♥"\ntables:\n  t: |\n    key  ♥\n    a b  1\nterms:\n  t: |\n    a\n      b\n'

SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "ideographic spaces": CLEAN.replace(" ", "\u3000").encode(),
    "json": json.dumps(yaml.safe_load(CLEAN), indent=2).encode(),
    "indented": textwrap.indent(CLEAN, "  ").encode(),
    "document marks": f"---\n{CLEAN}---\n".encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_same_ruleset(tmp_path, form):
    (tmp_path / "game.yaml").write_bytes(SAVED[form])
    assert read(tmp_path / "game.yaml") == read(CLEAN)
    assert read(write(tmp_path / "variant.yaml", "extends: game.yaml")) == read(CLEAN)


def test_a_legacy_encoding_is_not_guessed(tmp_path):
    (tmp_path / "game.yaml").write_bytes((HEAD + "about: Café\n").replace("\n", "\r\n").encode("cp1252"))
    found = fault(tmp_path / "game.yaml")
    assert (found.span.line, found.span.column, found.hint) == (4, 11, "save it again as UTF-8")


def doubling(levels):
    return "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(levels))


HOSTILE = {
    "too big": ("#" * MAX_FILE_BYTES, "limit"),
    "too many nodes": (f"a: &a [{'x,' * 1000}]\nb: [{'*a,' * (MAX_YAML_NODES // 1000)}]", "limit"),
    "too many cells": ("tables:\n  t: |\n    " + "a\t" * MAX_YAML_NODES, "limit"),
    "alias bomb": (doubling(60), "limit"),
    "repeated text": (f"a: &a {'x' * 100_000}\nb: [{'*a,' * 100}]", "limit"),
    "nesting": ("a: " + "[" * 100 + "]" * 100, "limit"),
    "endless nesting": ("a: " + "[" * 500_000, "limit"),
    "nesting by alias": (
        "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(150)),
        "limit",
    ),
    "alias of itself": ("a: &a [*a]", "yaml-syntax"),
    "python tag": ("about: !!python/object/apply:os.getcwd []", "yaml-syntax"),
    "escape": ("about: a\x1b[2Jb", "bad-character"),
    "escaped escape": ('about: "a\\e[2Jb"', "bad-character"),
    "escaped return": ('terms: {"a\\rb": c}', "bad-character"),
    "override": ("# a\u202eb", "bad-character"),
    "escaped override": ('about: "\\u2066"', "bad-character"),
    "long path": (f"extends: {'a/' * 5000}b.yaml", "limit"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_file_gets_one_short_refusal(tmp_path, kind):
    text, code = HOSTILE[kind]
    found = fault(write(tmp_path / "game.yaml", HEAD + text))
    assert found.code == code
    assert len(found.render()) < 800
    assert found.render().replace("\n", "").isprintable()


def test_endless_errors_are_cut_short():
    _, found = attempt(HEAD + "".join(f"key{n}: 1\n" for n in range(5_000)))
    assert len(found) == MAX_FINDINGS
    assert "only the first" in found[-1].notes[-1]


def test_a_chain_has_a_limit(tmp_path):
    write(tmp_path / "0.yaml", HEAD)
    for n in range(MAX_EXTENDS_CHAIN + 1):
        write(tmp_path / f"{n + 1}.yaml", f"extends: {n}.yaml\n")
    assert read(tmp_path / f"{MAX_EXTENDS_CHAIN}.yaml")["name"] == "Test"
    assert fault(tmp_path / f"{MAX_EXTENDS_CHAIN + 1}.yaml").code == "limit"


def test_a_cycle_is_refused(tmp_path):
    write(tmp_path / "b.yaml", "extends: ./a.yaml\n")
    assert "circle" in fault(write(tmp_path / "a.yaml", "extends: b.yaml\n")).message


@pytest.mark.parametrize("key", ["extends", "uses"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.txt", HEAD + "PRIVATE: 1\n"),
        ("config.yaml", "name: PRIVATE\nword: PRIVATE\n"),
        ("pipeline.yml", "name: a\nsteps:\n  - run: PRIVATE\n"),
        ("broken.yaml", "word: @PRIVATE: [\n"),
        ("binary.yaml", "PRIVATE\x00\x01"),
        ("list.yaml", "- PRIVATE\n"),
        ("braces.yaml", '{"PRIVATE": {"steps": 1, "cards": 2}, "a": 1, "b": 2}'),
    ],
)
def test_what_is_no_ruleset_is_never_echoed(tmp_path, key, name, content):
    write(tmp_path / name, content)
    found = fault(write(tmp_path / "game.yaml", f"{key}: {name}\n"))
    assert (found.code, found.span.written) == ("bad-extends", name)
    assert "PRIVATE" not in found.render()


def test_a_link_cannot_disguise_another_kind_of_file(tmp_path):
    (tmp_path / "link.yaml").symlink_to(write(tmp_path / "notes.txt", HEAD))
    assert fault(write(tmp_path / "game.yaml", "extends: link.yaml\n")).code == "bad-extends"


@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", os.mkdir)])
def test_only_regular_files_are_opened(tmp_path, make):
    make(tmp_path / "odd.yaml")
    assert "not a regular file" in fault(tmp_path / "odd.yaml").message
    assert "not a regular file" in fault(write(tmp_path / "game.yaml", "extends: odd.yaml\n")).message


def test_embedded_text_reads_no_file(tmp_path):
    assert fault(f"extends: {write(tmp_path / 'base.yaml', HEAD)}\n").code == "bad-extends"
    assert "standard" in read(HEAD + "uses: standard-deck\n")["cards"]
