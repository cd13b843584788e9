"""Whatever the text, reading ends in a document or a diagnostic, and a document can be written back.

Each test also bounds the share of texts that are accepted, since a reader that refused all would pass.
"""

import json
import os
import random
import re
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.dsl.reader.files import GAMES, shipped_names
from cardwright.dsl.reader.yaml_writer import dump
from cardwright.dsl.variants.inheritance import read_document
from tests.dsl.reader.reading_tools import attempt, read, values, with_slips

ROUNDS = int(os.environ.get("CARDWRIGHT_FUZZ_ROUNDS", "150"))

SCRAPS = [
    *"@[]{}:#,&*!|>'\"%`-?\\\t\n (）“”♡⇒\u00a0\ufeff\u0301",
    *(
        ": ",
        " #",
        "- ",
        "? ",
        "&a ",
        "*a",
        "|\n",
        ">-\n",
        "\n  ",
        "---\n",
        "[]",
        "{}",
        '""',
        " before ",
        "9" * 30,
    ),
    *("none", "\nadd:\n", "\nremove:\n", "\nuses: standard-deck\n", "\nextends: youscout\n"),
]


def mutated(text, rng):
    return with_slips(text, rng, rng.choice([1, 1, 2, 4]), r"(?<=: )(.*)", SCRAPS)


def assert_reads_back(document):
    written = dump(document)
    again, diagnostics = attempt(written)
    assert not diagnostics
    assert values(again.root) == values(document.root)
    assert dump(again) == written


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_ruleset_reads_back_with_no_other_file(name):
    document = read_document(name, Report())
    assert not re.search("^(extends|uses|add|remove):", dump(document), re.MULTILINE)
    assert_reads_back(document)


def test_a_mutated_ruleset_never_raises():
    texts = [(GAMES / f"{name}.yaml").read_text(encoding="utf-8") for name in shipped_names()]
    accepted = []
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        document, diagnostics = attempt(mutated(rng.choice(texts), rng))
        assert document or diagnostics, seed
        assert all(diagnostic.render() for diagnostic in diagnostics)
        accepted.append(not diagnostics)
        if not diagnostics and seed % 4 == 0:
            assert_reads_back(document)
    assert 0.15 < mean(accepted) < 0.85


def test_a_mutated_ruleset_is_refused_or_checks():
    texts = [(GAMES / f"{name}.yaml").read_text(encoding="utf-8") for name in shipped_names()]
    accepted = []
    for seed in range(ROUNDS // 2):
        rng, report = random.Random(-seed), Report()
        ruleset = read_ruleset_text(mutated(rng.choice(texts), rng), "mutant.yaml", report)
        assert (ruleset is None) == bool(report.errors), seed
        assert all(diagnostic.render() for diagnostic in report.diagnostics)
        accepted.append(ruleset is not None)
    assert 0.1 < mean(accepted) < 0.9


words = st.lists(st.sampled_from([*SCRAPS, "a", "b c", "1"]), min_size=1, max_size=4).map("".join)


def test_any_text_that_is_read_can_be_written_back():
    accepted = []

    @settings(derandomize=True, database=None, max_examples=ROUNDS, deadline=None)
    @given(words, words, words, words)
    def write_back(sentence, rule, name, cell):
        document, diagnostics = attempt(ruleset_with(sentence, rule, name, cell))
        accepted.append(not diagnostics)
        if not diagnostics:
            assert read(dump(document)) == values(document.root)

    write_back()
    assert mean(accepted) > 0.9


def ruleset_with(sentence, rule, name, cell):
    ruleset = {
        "name": sentence,
        "players": "2",
        "steps": {"game": rule},
        "rulebook": {name: sentence},
        "tables": {"t": [["k", "v"], ["a", cell]]},
        "examples": {"e": {"after": [cell, name], "expect": [rule]}},
    }
    return json.dumps(ruleset)
