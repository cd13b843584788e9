"""The warning for hands that are passed on one after another, and how the rulebook tells it done right."""

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.interpreter.rules import load_text
from cardwright.tabletop.rulebook.contents import rulebook_topics

GAME = """
name: Passing
players: 3
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
steps:
  game: |
    deal deck to hand
    for seat in players%s
"""
LEFT, RIGHT = "hand[seat] ⇒ hand[left_of(seat)]", "hand[seat] ⇒ hand[right_of(seat)]"


@pytest.mark.parametrize(
    ("rest", "is_warned"),
    [
        (f": {LEFT}", True),
        (f":\n      if deck is empty: {LEFT}\n      else: {RIGHT}", True),
        (f" at once: {LEFT}", False),
        (f" where seat = 1: {LEFT}", False),
        (f":\n      top(hand[seat]) ⇒ deck\n      {LEFT}", False),
        (": hand[seat] ⇒ hand[1]", False),
    ],
)
def test_only_a_loop_that_gathers_the_hands_by_mistake_is_warned_of(rest, is_warned):
    assert read_ruleset_text(GAME % rest, "passing", report := Report())
    assert ["at once" in str(each.hint) for each in report.diagnostics] == [True] * is_warned


def test_the_rulebook_says_that_the_hands_go_together():
    topics = rulebook_topics(load_text(GAME % f" at once: {LEFT}", "passing"))
    assert "All at once, for each player: move" in " ".join(" ".join(topics.values()).split())
