"""Slips in the text of an action."""

import pytest

from cardwright.interpreter import IllegalAction, load


@pytest.fixture(scope="module")
def game():
    return load("royal-game").start(seed=1, stack=[["S10", "S2", "S1"]])


def test_a_misspelt_name_of_a_pick_gets_a_suggestion(game):
    with pytest.raises(IllegalAction, match='Did you mean "on"'):
        game.apply("play S10 onn 1")


def test_a_card_and_a_number_are_not_run_together(game):
    with pytest.raises(IllegalAction, match="A pack starts with"):
        game.apply("play S1 1")
