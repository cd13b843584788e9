"""The short cuts that make starting up quick must change nothing else."""

import json
import subprocess
import sys

import lark
import pytest
from wcwidth import wcswidth

from cardwright.dsl.base.characters import width
from cardwright.dsl.base.grammars import RULES, TABLES, Grammar
from cardwright.dsl.reader.schema import ruleset_shape


@pytest.mark.parametrize("grammar", [RULES, TABLES])
def test_the_shipped_tables_are_those_of_the_grammar(grammar):
    stored = json.loads(grammar.stored.read_text())
    assert stored["grammar"] == grammar.fingerprint(), "the grammar has changed: run `make grammar`"


@pytest.mark.parametrize(
    ("shipped", "start", "text"),
    [(RULES, "expression", "1 + 2 * 3 > 4"), (TABLES, "aligned", "a  b c\n1  2  # so\n")],
)
def test_tables_parse_as_the_grammar_does_and_are_used_only_while_they_fit(
    shipped, start, text, tmp_path, monkeypatch
):
    grammar = shipped._replace(source=tmp_path / "copy.lark")
    grammar.source.write_bytes(shipped.source.read_bytes())
    built = grammar.build()
    monkeypatch.setattr(Grammar, "build", lambda self: built)
    assert grammar.load() is built

    grammar.store()
    loaded = grammar.load()
    assert loaded is not built
    assert loaded.parse(text, start=start) == built.parse(text, start=start)

    with monkeypatch.context() as patch:
        patch.setattr(lark, "__version__", "1.999")
        assert grammar.load() is built
    grammar.source.write_text("start: ")
    assert grammar.load() is built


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
