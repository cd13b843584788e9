"""Shuffles must never change: saved games and published figures depend on them."""

import pytest

from cardwright.interpreter import chance, load
from cardwright.interpreter.rules import load_text
from tests.interpreter.market_tools import market
from tests.rulesets.plain_chance import shuffled

EIGHT = ["R1", "R2", "R3", "R4", "B1", "B2", "B3", "B4"]
# Made by games/plain_chance.py: (seed, event) and the eight cards from the bottom, with "~" for reversed.
GOLDEN = {
    (0, 0): "B4~ B3 R2 R3 B1~ R1~ R4 B2",
    (0, 1): "R3~ B2 R4 B3~ R1 R2~ B1 B4~",
    (7, 0): "B3~ B1~ B2 R2 R1 R3 B4 R4",
    (7, 1): "R4 B2~ B4 B3~ B1~ R3~ R1~ R2",
    (-1, 0): "R4 R2 B1~ R1 B3~ B4~ R3~ B2~",
    (18446744073709551616, 1): "B4~ R3 B1 B3~ R1 R4 R2 B2~",
}


def shuffles(game):
    return [event["cards"] for event in game.events() if event["type"] == "shuffle"]


def two_rounds(seed, stack=None):
    game = market(rounds=2).start(seed, stack)
    for action in ("bid 0", "bid 0", "bury", "peek", "close"):
        game.apply(action)
    return shuffles(game)


@pytest.mark.parametrize(("seed", "event"), GOLDEN)
def test_golden_shuffles(seed, event):
    cards = GOLDEN[seed, event].replace("~", ":reversed").split()
    assert two_rounds(seed)[event] == cards == shuffled(EIGHT, EIGHT, seed, event, reversals=True)


def test_golden_words():
    """As `printf 7/chance/0 | openssl dgst -shake128 -xoflen 16` prints them."""
    words = chance.words(7, "chance/0", 2)
    assert b"".join(word.to_bytes(8, "little") for word in words).hex() == "1b0e27aa7def1d2dab993640c2e9857f"


def test_golden_derived_seeds():
    assert chance.derive(7, "random") == 5174882490599521


def test_stacked_cards_come_first_and_the_rest_follow_the_seed():
    free, stacked = two_rounds(7), two_rounds(7, [["B1", "R2:reversed"]])
    assert stacked[0] == [*(card for card in free[0] if card[:2] not in ("B1", "R2")), "R2:reversed", "B1"]
    assert stacked[1] == free[1]


def test_an_empty_line_of_a_stack_leaves_its_shuffle_to_the_seed():
    free, stacked = two_rounds(7), two_rounds(7, [[], ["R1"], ["R2"]])
    assert (stacked[0], stacked[1][-1]) == (free[0], "R1")


def test_shuffles_of_none_one_and_many_cards_each_count():
    lines = ["name: Piles", "players: 1", "tables: {marks: [{mark: a}, {mark: b}]}"]
    lines += [
        "cards: {many: {each: marks, copies: 150}}",
        "zones: {deck: {seen_by: nobody}, pile: {seen_by: nobody}}",
    ]
    steps = ["shuffle pile", "top(deck) => pile", "shuffle pile", "turn deck over", "shuffle deck"]
    rules = load_text("\n".join([*lines, "steps:", "  game: |", *(f"    {step}" for step in steps)]), "piles")
    ids = [card.id for card in rules.ruleset.cards]
    assert shuffles(rules.start(3)) == [[], ids[-1:], shuffled(ids[:-1], ids, 3, 2)]


def test_a_shipped_deal():
    ids = [f"A{number}" for number in range(1, 22) if number != 13]
    assert shuffles(load("youscout").start(7))[0] == shuffled(ids, ids, 7, 0, reversals=True)
