"""`hand` is a list of zones, and is easily taken for one player's cards."""

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text

GAME = """
name: Zones
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  pile: {one_per: 1 to 3, seen_by: everyone}
  row: {one_per: [player, suits], seen_by: everyone}
actions:
  take:
    pick:
      %s
steps:
  game: |
    deal 1 from deck to hand + pile + row[1]
    if %s: 1 chooses take
"""


def warned_of(pick="zone: hand", test="deck is empty"):
    assert read_ruleset_text(GAME % (pick, test), "zones", report := Report())
    return [each.span.written for each in report.diagnostics]


@pytest.mark.parametrize(
    ("test", "blamed"),
    [
        ("hand is empty", ["hand"]),
        ("pile is not empty", ["pile"]),
        ("row[1] is empty", ["row[1]"]),
        ("any(hand)", ["hand"]),
        ("count(hand) > 3", ["hand"]),
        ("count(pile) > 2", []),
        ("hand[1] is empty or count(cards_in(hand)) > 3", []),
        ("any(zone in hand where zone is empty)", []),
    ],
)
def test_a_test_of_the_zones_themselves_is_warned_of(test, blamed):
    assert warned_of(test=test) == blamed


def test_a_zone_that_is_picked_as_a_card_is_warned_of():
    assert warned_of(pick="card: hand") == ["hand"]
    assert warned_of(pick="card: hand[player]") == []
