"""What the rules can work out for one seat is only what that seat has seen."""

import pytest

from cardwright.interpreter.engine import Autoplay, Position, play_simply
from cardwright.interpreter.rules import load_text

PASSING = """
name: Passing
players: 3
uses: standard-deck
zones:
  deck: {{seen_by: nobody}}
  hand: {{one_per: player, seen_by: owner}}
  box: {{seen_by: nobody}}
  table: {{seen_by: everyone}}
actions:
  guess:
    pick: {{number: 0 to 3}}
    do: |
      set score[player] to number
      end "Guessed." won by player
steps:
  game: |
    AS => hand[1]
    KS => hand[2]
    {steps}
    3 chooses guess
display:
  fact: "{{{fact}}}"
bots:
  knowing: {{prefer: {{guess: 'if AS.played_from = none then 0 - number else 0 - distance(number, 1)'}}}}
"""
PLAYED = ("hand[1] => box", "hand[2] => box")


def ruled(steps, fact="AS.played_from"):
    return load_text(PASSING.format(steps="\n    ".join(steps), fact=fact), "passing.yaml")


def shown(rules):
    position = Position(rules.start(0))
    return [position.seen_by(seat).panels()["fact"] for seat in (None, 1, 2, 3)]


@pytest.mark.parametrize(
    ("steps", "is_told"),
    [
        (["hand[1] => table"], True),
        (["hand[1] => table", "table => box", "AS => table"], True),
        ([*PLAYED, "show box"], True),
        ([*PLAYED, "box => table"], True),
        ([*PLAYED, "AS => table"], False),
        ([*PLAYED, "swap AS with KS", "box => table"], False),
        ([*PLAYED, "sort card in box by (if card = AS then 1 else 0)", "box => table"], False),
    ],
)
def test_a_seat_knows_where_a_card_came_from_only_if_the_events_tell(steps, is_told):
    rules = ruled(steps)
    assert shown(rules) == ["Seat 1", "Seat 1", *["Seat 1" if is_told else "-"] * 2]
    assert Autoplay(0).choose(rules.start(0), "knowing").args == {"number": int(is_told)}
    assert play_simply(rules, ["knowing"] * 3, 0, 5).scores[2] == int(is_told)


def test_a_seat_does_not_know_who_else_was_shown_a_card():
    assert shown(ruled(["show AS to 2", "show AS to 3"], "AS.face_up")) == ["yes", "no", "no", "no"]


def test_all_know_that_a_card_is_shown_to_all():
    assert shown(ruled(["show AS"], "AS.face_up")) == ["yes"] * 4
