"""What the prompt prints can be typed back, and its advice can be followed."""

import pytest

from tests.cli.prompt.prompt_tools import actions_played, answers, flowing, play_tiny, run, solo, tiny

ROYAL = ["royal-game", "--seed", 1, "--seats", "human,random"]


@pytest.mark.parametrize("typed", ["trade S2 (2 of Swords) for 9", "trade s2 (2 OF SWORDS) for 9"])
def test_a_card_may_be_typed_as_the_menu_shows_it(typed):
    run("play", *ROYAL, typed=[typed])
    assert actions_played()[0] == "trade S2 for 9"


def test_a_name_in_brackets_must_be_that_cards():
    said = answers(run("play", *ROYAL, typed=["trade S2 (5 of Swords) for 9"]))
    assert "is not one of the choices" in said[0] and actions_played() == []


def test_a_word_offers_the_moves_that_it_only_begins_too():
    assert "play S11 (Princess of Swords)" in answers(run("play", *ROYAL, typed=["princess"]))[0]


def test_undo_says_that_another_persons_move_goes_too():
    said = answers(play_tiny("KS", "2S", "undo", seats="human,human", extra=["--open"]))
    assert "Taken back: play KS" in said[2] and "So is what Seat 2 did after it" in said[2]
    assert "So is" not in answers(play_tiny("KS", "undo"))[1]


def test_help_on_one_word():
    said = answers(play_tiny("help undo", "help play"))
    assert said[:2] == ["undo: Takes back your last decision.\n", "play: A move of this game.\n"]


def test_rules_include_a_games_table_of_rules():
    assert "Max(@♦) + (→A)[/♠]" in answers(run("play", "youscout", "--seed", 1, typed=["rules"]))[0]


def test_a_save_in_the_wrong_place_points_to_resume():
    play_tiny("KS", extra=["--save", "my game.json"])
    again = run("play", tiny(), "--save", "my game.json", status=2)
    as_ruleset = run("play", "my game.json", status=1)
    for output in (again, as_ruleset):
        assert "cardwright resume 'my game.json'" in flowing(output)


def test_a_refused_set_lists_the_sets_that_would_do():
    game = solo("  lay:\n    pick: {cards: '((2C, 3C), (4C, 5C))'}", "1 chooses lay")
    said = answers(run("play", game, typed=["lay 2C 5C"]))
    assert "You cannot lay 2C 5C. Choose 2C 3C or 4C 5C." in said[0]


@pytest.mark.parametrize("redeals", [0, 1])
def test_help_and_the_rulebook_agree_on_what_the_options_switch_off(redeals):
    game = ["klondike", "--set", f"redeals={redeals}"]
    assert ("\n  redeal " in answers(run("play", *game, typed=["help"]))[0]) == bool(redeals)
    assert ("Redeal" in [line.strip("# ") for line in run("rules", *game).splitlines()]) == bool(redeals)
