"""The short cuts that make starting up quick must change nothing else."""

import json
import subprocess
import sys

import lark
from wcwidth import wcswidth

from cardwright.dsl import grammar_tables
from cardwright.dsl.characters import width
from cardwright.dsl.reading.schema import ruleset_shape


def test_the_shipped_tables_are_those_of_the_grammar():
    stored = json.loads(grammar_tables.TABLES.read_text())
    assert stored["grammar"] == grammar_tables.fingerprint(), "the grammar has changed: run `make grammar`"


def test_tables_parse_as_the_grammar_does_and_are_used_only_while_they_fit(tmp_path, monkeypatch):
    tables = tmp_path / "tables.json"
    built = grammar_tables.build_grammar()
    monkeypatch.setattr(grammar_tables, "build_grammar", lambda: built)
    assert grammar_tables.load_grammar(tables) is built

    grammar_tables.write_tables(tables)
    loaded = grammar_tables.load_grammar(tables)
    assert loaded is not built
    assert loaded.parse("1 + 2 * 3 > 4", start="expression") == built.parse(
        "1 + 2 * 3 > 4", start="expression"
    )

    with monkeypatch.context() as patch:
        patch.setattr(lark, "__version__", "1.999")
        assert grammar_tables.load_grammar(tables) is built
    monkeypatch.setattr(grammar_tables, "fingerprint", lambda: "another grammar")
    assert grammar_tables.load_grammar(tables) is built


def all_shapes():
    found, waiting = [], [ruleset_shape()]
    while waiting:
        shape = waiting.pop()
        if shape not in found:
            found.append(shape)
            waiting += [*shape.fields.values(), *filter(None, [shape.entry, shape.takes_list and shape.item])]
    return found


def test_what_the_schema_plainly_allows_jsonschema_allows_too():
    allowed = [
        (shape, instance)
        for shape in all_shapes()
        for instance in ({}, [], None, "", "nonsense", *shape.choices)
        if shape.plainly_allows(instance)
    ]
    assert len(allowed) > 100
    assert [instance for shape, instance in allowed if not shape.is_valid(instance)] == []


def test_widths_agree_with_wcwidth():
    characters = [chr(code) for code in range(0xA0, 0x3100)]
    assert [c for c in characters if wcswidth(c) >= 0 and width(c) != wcswidth(c)] == []


def test_a_pipe_gets_its_prompt_without_the_slow_imports():
    slow = {"prompt_toolkit", "jsonschema", "wcwidth", "tqdm", "matplotlib"}
    script = (
        "import sys; from cardwright.cli.main import main\n"
        f"main(['play', 'youscout'], standalone_mode=False); print(sorted({slow} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "[]"
