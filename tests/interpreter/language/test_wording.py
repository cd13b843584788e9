"""Sentences, refusals, displays and invariants, whose results an example cannot state. See wording.yaml."""

from pathlib import Path

import pytest

from cardwright.interpreter import IllegalAction, RulesetError
from cardwright.interpreter.explain.display import Speaker
from tests.rulesets.game_tools import rules_of


@pytest.fixture
def game():
    return rules_of(Path(__file__).with_name("wording.yaml")).start(0)


def texts(game, seat, type):
    return [event["text"] for event in game.events(seat) if event["type"] == type]


def test_each_seat_reads_only_the_cards_that_it_sees(game):
    assert texts(game, 1, "say")[0] == "red 1; B1, R2, B2, R3 and B4; red 2; Seat 2"
    assert texts(game, 2, "say")[0] == "red 1; 5 hidden cards; hidden card; Seat 2"


def test_padding_braces_numbers_and_sentences_as_values(game):
    assert texts(game, 1, "say")[1] == "7  |  7| 7 |{n}|3.5|7/3|1, 2 and 3|7 is many"


def test_say_to_one_seat(game):
    assert (texts(game, 1, "say")[2:], texts(game, 2, "say")[2:]) == ([], ["Only for you."])


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("play R2", "Seat 1 plays the red 2."),
        ("stash B2", "Seat 1 stashes the hidden card, which is black."),
        ("boast B2", "Seat 1: boast B2"),
    ],
)
def test_what_others_are_told_of_an_action(game, action, text):
    game.apply(action)
    assert texts(game, 2, "action") == [text]


def test_the_reason_is_a_sentence(game):
    game.apply("play R2")
    assert game.reason == "2 on the pile."


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("play B4", "The black 4 is too high. Play R2, R3 or B1. [rule: no_fours]"),
        ("play B2", "Play red: R2 or R3. (Or a one: B1.) [rule: reds]"),
    ],
)
def test_a_refusal_lists_what_is_allowed(game, action, text):
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    assert str(caught.value) == text


def test_a_display_is_worked_out_from_what_its_viewer_sees(game):
    def panels(seat):
        return Speaker(game.rules.loud, game.machine.state, seat, on_table=True).panels()

    assert panels(1) == {"table": "Pile: R1    Top: R1", "seats": "Seat 1  B1 R2 B2 R3 B4", "sums": "5"}
    assert panels(None) == panels(1)
    assert panels(2) == panels(1) | {"seats": "Seat 1  (5 cards)\nSeat 2  -", "sums": "?"}


def test_a_broken_invariant_is_named(game):
    with pytest.raises(RulesetError, match='broken-invariant.*"small"'):
        game.apply("overflow")
