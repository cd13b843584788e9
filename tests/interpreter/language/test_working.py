from pathlib import Path

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree

DUEL = """
name: Duel
players: 1
state: {might: {type: number, start: 8}}
terms:
  beats(guard): might + 2 > guard
  outdoes(guard): beats(guard * 2)
rules:
  blow: {compare: "COMPARE"}
steps:
  game: "if matching_rule.compare: add 1 to score[1]"
"""


@pytest.mark.parametrize(
    ("compare", "working"),
    [
        ("beats(9)", "8 + 2 = 10 > 9"),
        ("outdoes(7)", "8 + 2 = 10 ≤ 14"),
        ("if might > 5 then beats(9) else might = 1", "8 + 2 = 10 > 9"),
        ("if might > 9 then beats(9) else might = 1", "8 ≠ 1"),
        ("if might > 9 then beats(9) else true", "holds"),
    ],
)
def test_the_working_is_found_behind_a_term_or_an_if(compare, working):
    events = load_text(DUEL.replace("COMPARE", compare), "duel.yaml").start(0).events()
    assert [event["text"] for event in events if event["type"] == "compare"] == [working]


@pytest.mark.parametrize("name", ["strides", "insertions"])
def test_native_code_agrees(name):
    rules = load(Path(__file__).with_name("examples") / f"{name}.yaml")
    assert all(assert_back_ends_agree(rules, game, 10) for game in range(4))
