import subprocess
import sys

import pytest

from tests.dsl.reader.reading_tools import HEAD, attempt, fault, read, values


def test_short_forms_are_spelt_out():
    found = read(HEAD + "options: {x: 1}\nstate: {y: card}\ndisplay: {p: Hello}\nactions:\n  wait:\nzones:\n")
    assert found["options"] == {"x": {"default": "1"}}
    assert found["state"] == {"y": {"type": "card"}}
    assert found["display"] == {"p": {"text": "Hello"}}
    assert (found["actions"], found["zones"]) == ({"wait": {}}, {})


def test_words_are_normalised_but_sentences_and_rules_are_not():
    found = read("name: ２♡\nplayers: ２ to ６\nsteps: {ｇame: ２♡}\n")
    assert found == {"name": "２♡", "players": "2 to 6", "steps": {"game": "２♡"}}


@pytest.mark.parametrize(
    ("text", "code", "marked", "words"),
    [
        ("zonez: {}", "unknown-key", "zonez", 'did you mean "zones"?'),
        ("zones: {a: {seen_bi: owner}}", "unknown-key", "seen_bi", 'did you mean "seen_by"?'),
        ("zones: {a: {seen_by: owner, colour: red}}", "unknown-key", "colour", "it may have about, one_per"),
        ("zones: {a: {seen_by: onwer}}", "bad-value", "onwer", 'did you mean "owner"?'),
        ("zones: {a: {one_per: player}}", "missing-key", "a", "everyone, nobody, owner, team or others"),
        ("zones: {a: owner}", "bad-value", "owner", "keys such as one_per, seen_by"),
        ("zones: [a, b]", "bad-value", "[a, b]", "this is a list"),
        ("options: {a: {default: 1, unlimited: yes}}", "bad-value", "yes", 'did you mean "true"?'),
        ("options: {a: {at_least: 1}}", "missing-key", "a", 'needs "default"'),
        ("terms:\n  a:", "bad-value", "a", "has no value"),
        ("terms:\n  a: {b: c}", "bad-value", "{b: c}", "written as text"),
        ("actions: {a: {requires: {b: {rule: c}}}}", "missing-key", "b", 'needs "say"'),
        ("notation: {prefixes: {←: {typed: left}}}", "missing-key", "←", '"place" or "means"'),
        ("language: 2", "bad-value", "2", "must be 1"),
        ("add: {terms: {a: b}}", "missing-key", "add", "extends none"),
    ],
)
def test_a_misfit_is_marked_and_explained(text, code, marked, words):
    found = fault(f"{HEAD}{text}\n")
    assert (found.code, found.span.written) == (code, marked)
    assert words in found.render()


def test_independent_errors_come_together_and_the_rest_is_kept():
    text = "zones:\n  a: {seen_by: all}\n  b: {}\n  c: {seen_by: nobody}\n"
    text += "terms:\n  t(x): [1, 2]\nstat: {d: card}\n"
    document, found = attempt(HEAD + text)
    assert [one.span.line for one in found] == [5, 6, 9, 10]
    assert document.broken == {("zones", "a"), ("zones", "b"), ("terms", "t")}
    assert list(values(document.root)["zones"]) == ["c"]
    assert list(values(document.root)["state"]) == ["d"]


@pytest.mark.parametrize("text", ["", "# nothing\n", "just words", "- a\n", "name: Only\n"])
def test_what_is_no_ruleset_gives_no_document(text):
    document, found = attempt(text)
    assert document is None
    assert len(found) == 1


def test_jsonschema_judges_a_sound_ruleset_and_nothing_imports_it_before():
    script = """
import sys
from cardwright.interpreter import load
assert "jsonschema" not in sys.modules
import jsonschema
jsonschema.Draft202012Validator.is_valid = lambda self, instance: instance != "nobody"
load("kuhn-poker")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert '"seen_by" must be' in done.stderr
