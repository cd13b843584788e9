"""Rolls are fair, leave the deals alone, can be fixed, and are told only to those who see them."""

from collections import Counter
from pathlib import Path

import pytest

from cardwright.interpreter import SetupError, chance, load
from cardwright.interpreter.rules import load_text
from cardwright.interpreter.saves import read_record
from cardwright.tabletop.authoring import example
from cardwright.tabletop.openings import new_match, saved_match
from cardwright.tabletop.telling.narration import narrate
from tests.interpreter.back_ends import assert_back_ends_agree

RULES = load(Path(__file__).parent / "language/examples/rolls.yaml")
DICE = load(Path(__file__).parent / "language/examples/dice.yaml")
FIXED = ["south", 5, 42, (1, 3), "B2"]


def rolls_seen(game, seat):
    return [(event["name"], event["value"]) for event in game.events(seat) if event["type"] == "roll"]


def test_the_back_ends_roll_alike():
    assert all(assert_back_ends_agree(RULES, game, 10) for game in range(10))


def test_each_side_comes_up_as_often():
    counts = Counter(chance.roll(6, seed, event) for seed in range(60) for event in range(100))
    assert sorted(counts) == list(range(6))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # chi-squared, at 0.1%


def test_a_roll_changes_no_deal():
    first = load_text(
        RULES.source.replace("shuffle deck", "roll early from 1 to 6\n    shuffle deck"), "first"
    )
    assert rolls_seen(first.start(7), None)[0][0] == "early"
    assert first.start(7).view()["zones"] == RULES.start(7).view()["zones"]


def test_only_those_who_see_a_roll_are_told():
    game = RULES.start(1, [["R1", "B2"]], FIXED)
    game.apply("rob 2")
    assert rolls_seen(game, 1)[:3] == [("wind", "south"), ("luck", 42), ("pair", (1, 3))]
    assert ("loot", "B2") in rolls_seen(game, 2)
    assert [name for name, _ in rolls_seen(game, 3)] == ["wind", "pair", "pair"]


def test_other_secret_rolls_look_the_same_to_a_rival():
    one, other = (RULES.start(1, rolls=["south", cup, luck]) for cup, luck in ((5, 42), (2, 17)))
    assert (one.events(2), one.view(2)) == (other.events(2), other.view(2))
    assert one.events(1) != other.events(1)


def test_a_roll_is_narrated_unless_a_sentence_tells_it():
    steps = ["roll red_die from 1 to 6", "roll die from 1 to 6", 'say "Seat 1 rolls {die}."']
    rules = load_text("name: Two\nplayers: 1\nsteps:\n  game: |\n    " + "\n    ".join(steps), "two")
    told = [line.text for line in narrate(rules.start(rolls=[1, 4]), 1)]
    assert told == ["The red die comes up 1.", "Seat 1 rolls 4."]


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        (["south", 7], 'roll 2 is fixed as "7", but it is from 1, 2, 3, 4, 5, 6'),
        ("5", "are a list"),
        (5, "are a list"),
    ],
)
def test_a_fixed_roll_must_be_possible(rolls, message):
    with pytest.raises(SetupError, match=message):
        RULES.start(1, rolls=rolls)


def test_a_save_and_an_example_keep_the_fixed_rolls():
    match = new_match(RULES, "rolls", 3, "human,human,human", rolls="south, 5, 42, 1 3")
    again = saved_match(read_record(match.record.text().encode()), "saved")
    assert again.game.events() == match.game.events()
    assert rolls_seen(again.game, 1)[1] == ("luck", 42)
    assert 'rolls: ["south", "5", "42", "1 3"]' in example(match)


def test_the_back_ends_agree_on_several_dice():
    assert all(assert_back_ends_agree(DICE, game, 10) for game in range(10))


def test_several_dice_under_a_cup_are_told_to_nobody_else():
    game = DICE.start(1, rolls=[5, 6, 1, 2, 1])
    assert game.view(1)["state"]["cup[1]"] and game.view(2)["state"]["cup[1]"] is None
    assert rolls_seen(game, 2) == [("die", 1), ("die", 2), ("die", 1)]


def test_a_pick_of_dice_is_told_and_read_back():
    game = DICE.start(1, rolls=[5, 6, 0, 2, 0])
    assert all(game.resolve(str(action)) == action for action in game.legal())
    game.apply("reroll 2 0 0")
    assert [event["text"] for event in game.events(2) if event["type"] == "action"] == [
        "Seat 1: reroll 0 0 2"
    ]
