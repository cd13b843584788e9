"""A word that the language has gained since release 93617ce is still free to be a ruleset's own name."""

import re

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.base.grammars import RULES
from cardwright.dsl.base.source import Source, Text
from cardwright.dsl.loading import read_ruleset_text
from cardwright.dsl.syntax import tree as syntax
from cardwright.dsl.syntax.parser import parse

KEYWORDS = {*re.findall(r'"([a-z]+)"', RULES.source.read_text(encoding="utf-8")), "more"}
RELEASED = """
    a able add after again and at be bottom by can cannot choose chooses deal do else empty end face for
    from hide if in is leave let list mod not of once one only or over repeat reset reversals say set show
    shuffle sort starting subtract swap the then time to turn until up where while with won
"""
LINES = [
    *("W", "W(1)", "if x: W(1, 2)", "W => x", "W + x => y", "W - x => y", "W[1] => x", "x => W, W => x"),
    *("W of x => y", "W in x where y => z", "W mod 2 + 1 chooses W or x for W", "W starting with x => y"),
    *("W to 2 choose W at once", "let W be W", "if W and x can W:", "for W in 1 to W:", "repeat W:"),
    *("x => $W, $ W => x", "add $W + 1 to x", "sort x in 1 to $W by x.W", "x => $W face up"),
    *("if x or W of y is empty:", "if x = 1 or W of y + z = z:", "if x can y or W  of (y) not in z:"),
]


def parsed(line, steps=()):
    report = Report()
    tree = parse(Text(line, Source("line", line), range(len(line) + 1)), "line", report, steps)
    assert not report.errors, line
    return tree


def outline(node):
    if isinstance(node, list | tuple):
        return [outline(each) for each in node]
    if not hasattr(node, "__dataclass_fields__"):
        return node
    return [type(node).__name__, *(outline(value) for key, value in vars(node).items() if key != "span")]


@pytest.mark.parametrize("word", sorted(KEYWORDS - set(RELEASED.split())))
def test_a_later_keyword_reads_as_any_other_name(word):
    for line in LINES:
        plain, ours = (str(outline(parsed(line.replace("W", name), {name}))) for name in ("plain", word))
        assert ours == plain.replace("plain", word), line


def test_the_keywords_still_stand_beside_symbols_and_sentences():
    assert parsed("x => $ under 3")[0].under.value == 3
    assert isinstance(parsed("$ may veto"), syntax.May)
    assert isinstance(parsed('give "Nobody chooses."'), syntax.Give)
    assert parsed("if x in 2 or more of y and z:")[0].test.left.right.operator == "or more of"


def messages(parts):
    report = Report()
    game = "name: T\nplayers: 2\nuses: standard-deck\nzones: {deck: {seen_by: nobody}}"
    read_ruleset_text(f"{game}\nsteps: {{game: shuffle deck}}\n{parts}", "game.yaml", report)
    return [f"{error.message}: {error.hint}" for error in report.errors]


def test_more_is_a_name_where_its_selections_are_compared():
    assert messages("state: {more: number}\ninvariants: {i: 1 = 2 or more of deck is empty}") == []
    assert "put them in brackets" in messages("invariants: {i: 2 or more of deck is empty}")[-1]


@pytest.mark.parametrize(
    "parts",
    [
        "state: {winners: number}",
        "notation: {symbols: {♥: {typed: winners, means: '1'}}}",
        "notation: {prefixes: {$: {typed: winners, place: '1'}}}",
    ],
)
def test_a_measure_has_winners_only_if_the_ruleset_has_not(parts):
    assert messages(f"{parts}\nmeasures: {{m: {{value: winners * 2}}}}") == []
