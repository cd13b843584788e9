"""A person who can only pass is asked only where others are watching."""

from pathlib import Path

from cardwright.interpreter import load
from cardwright.tabletop.openings import new_match
from tests.tabletop.tabletop_tools import Sitting

GAME = """
name: Vetoes
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
actions:
  wait: {}
  veto:
    pick: {card: "card in hand[player] where card.rank = A"}
steps:
  game: |
    2C => hand[1]
    repeat 3:
      1 chooses wait
      1 may veto
"""


def sitting(*seats):
    Path("vetoes.yaml").write_text(GAME, encoding="utf-8")
    return Sitting(new_match(load("vetoes.yaml"), "vetoes", 1, ",".join(seats)))


def test_alone_the_pass_is_made_for_you_and_undo_goes_back_past_it():
    alone = sitting("human", "random").type("wait")
    assert alone.host.match.decisions == [(1, "wait"), (1, "pass")]
    assert alone.type("undo").host.match.decisions == []


def test_at_a_shared_screen_you_are_asked_all_the_same():
    shared = sitting("human", "human").type("", "wait")
    assert shared.host.match.decisions == [(1, "wait")] and shared.host.turn == (1, "person")
