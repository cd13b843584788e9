"""What the tabletop says can be typed back, and its advice can be followed."""

import pytest

from tests.tabletop.tabletop_tools import sit, sit_at_tiny, solo

ROYAL = "royal-game"


@pytest.mark.parametrize("typed", ["trade S2 (2 of Swords) for 9", "trade s2 (2 OF SWORDS) for 9"])
def test_a_card_may_be_typed_as_the_menu_shows_it(typed):
    sitting = sit(ROYAL, seats="human,random", typed=[typed])
    assert sitting.played[0] == "trade S2 for 9"


def test_a_name_in_brackets_must_be_that_cards():
    sitting = sit(ROYAL, seats="human,random", typed=["trade S2 (5 of Swords) for 9"])
    said = sitting.said
    assert "is not one of the choices" in said[0] and sitting.played == []


def test_a_word_offers_the_moves_that_it_only_begins_too():
    assert "play S11 (Princess of Swords)" in sit(ROYAL, seats="human,random", typed=["princess"]).said[0]


def test_undo_says_that_another_persons_move_goes_too():
    said = sit_at_tiny("KS", "2S", "undo", seats="human,human", is_open=True).said
    assert "Taken back: play KS" in said[2] and "So is what Seat 2 did after it" in said[2]
    assert "So is" not in sit_at_tiny("KS", "undo").said[1]


def test_help_on_one_word():
    said = sit_at_tiny("help undo", "help play").said
    assert said[:2] == ["undo: Takes back your last decision.\n", "play: A move of this game.\n"]


def test_rules_include_a_games_table_of_rules():
    assert "Max(@♦) + (→A)[/♠]" in sit("youscout", typed=["rules"]).said[0]


def test_a_topic_has_the_title_that_the_book_gives_it():
    assert sit_at_tiny("rules cards").said[0].startswith("List of cards\n")


def test_a_refused_set_lists_the_sets_that_would_do():
    game = solo("  lay:\n    pick: {cards: '((2C, 3C), (4C, 5C))'}", "1 chooses lay")
    said = sit(game, typed=["lay 2C 5C"]).said
    assert "You cannot lay 2C 5C. Choose 2C 3C or 4C 5C." in said[0]
