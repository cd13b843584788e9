from pathlib import Path

import pytest

from tests.tabletop.tabletop_tools import sit, sit_at_tiny

STALLS = """
name: Stalls
players: 1
tables:
  kinds: |
    kind    title       food_cost  copies  text
    Farm    Old Farm    2          3       Gain two food.
    Mill    Water Mill  none       1       none
cards:
  main: {each: kinds, name: "{title}", copies: copies, start_in: row}
zones:
  row: {seen_by: everyone, about: "What is for sale."}
actions:
  take: {pick: {card: row}}
steps:
  game: 1 chooses take
"""


@pytest.mark.parametrize("typed", ["look Farm", "help old farm", "LOOK at ｆａｒｍ", "look old", "look 1"])
def test_a_card_shows_its_name_text_and_other_columns(typed):
    Path("stalls.yaml").write_text(STALLS)
    sitting = sit("stalls.yaml", [typed, "look mill", "look row"])
    assert sitting.said[:2] == [
        "Old Farm (Farm)\n  Gain two food.\n  Food cost: 2\n"
        "  The game has 3 of them. You see 3 in the row.\n",
        "Water Mill (Mill)\n  It is in the row.\n",
    ]
    assert "Mill (Water Mill).\nWhat is for sale." in sitting.said[2] and not sitting.played


def test_looking_gives_no_secret_away():
    held, in_deck, own, hands = sit_at_tiny("look 2S", "look 3S", "look KS", "look hand").said
    assert held.endswith("out of your sight.\n") and in_deck.endswith("out of your sight.\n")
    assert own.endswith("It is in Seat 1's hand.\n") and hands.endswith("In Seat 2's hand: 3 hidden cards.\n")
    between = sit_at_tiny("", "KS", "help QH", "help hand", "help 2", seats="human,human").said[2:]
    assert "out of your sight" in between[0] and "QH" not in between[1] + between[2]


def test_a_name_that_fits_many_cards_or_none_is_answered():
    many, none = sit_at_tiny("look spades", "help kign of spades").said
    assert many.startswith('"spades" could be 2S (2 of spades), ')
    assert none.startswith("There is no move, command, card or zone") and "king of spades" in none.lower()
