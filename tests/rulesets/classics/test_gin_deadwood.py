"""Gin Rummy's best split, against OpenSpiel's and on the hands with the most melds."""

import random

import pyspiel
import pytest

from cardwright.interpreter import load
from tests.rulesets.classics.positions import scores_with, with_steps

RANKS, SUITS = "A23456789TJQK", "CDHS"
THEIRS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def their_deadwood(cards):
    return THEIRS.min_deadwood([THEIRS.card_int(rank + suit.lower()) for rank, suit in cards])


def random_hand(rng, size, ranks, suits):
    """From so many neighbouring ranks and so many suits: the fewer, the more melds overlap."""
    low = rng.randrange(len(RANKS) - ranks + 1)
    chosen = rng.sample(SUITS, suits)
    return rng.sample([rank + suit for rank in RANKS[low : low + ranks] for suit in chosen], size)


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    steps = "shuffle stock\ndeal 10 from stock to hand[1]\nset score[1] to deadwood(hand[1])"
    return with_steps(tmp_path_factory.mktemp("gin"), "gin-rummy", steps)


@pytest.mark.parametrize(("ranks", "suits"), [(13, 4), (7, 4), (4, 4), (3, 4), (5, 3), (7, 2), (13, 1)])
def test_least_deadwood_agrees_with_openspiel(counter, ranks, suits):
    rng = random.Random(f"{ranks}/{suits}")
    for _ in range(300):
        hand = random_hand(rng, 10, ranks, suits)
        assert scores_with(counter, hand)[0] == their_deadwood(hand), hand


def after_taking_the_upcard(rules, hand):
    """The first ten cards are dealt to seat 1, which then takes the eleventh."""
    others = [rank + suit for suit in SUITS for rank in RANKS if rank + suit not in hand]
    dealt = [card for pair in zip(hand[:10], others, strict=False) for card in pair]
    game = rules.start(0, [[*dealt, hand[10]]])
    game.apply("take")
    return game


def knocks(game):
    return {action.args["card"] for action in game.legal() if action.name == "knock"}


def their_knocks(hand):
    return {card for card in hand[:10] if their_deadwood([each for each in hand if each != card]) <= 10}


def test_a_knock_is_legal_just_when_openspiel_counts_ten_or_less():
    rules, rng, possible = load("gin-rummy"), random.Random(1), 0
    for _ in range(150):
        hand = random_hand(rng, 11, rng.choice([4, 5, 6]), 4)
        assert knocks(after_taking_the_upcard(rules, hand)) == their_knocks(hand), hand
        possible += bool(their_knocks(hand))
    assert 30 < possible < 120


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(
    "hand",
    [
        "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS",
        "AC AD AH AS 2C 2D 2H 2S 3C 3D 3H",
        "AC AD AH 2C 2D 2H 3C 3D 3H 4C 4D",
    ],
)
def test_the_hands_with_the_most_melds_stay_inside_the_limits(hand, by_hand):
    game = after_taking_the_upcard(load("gin-rummy", {"meld_by_hand": by_hand, "hands": 1}), hand.split())
    assert knocks(game) == their_knocks(hand.split())
    for card in sorted(knocks(game)):
        knocked = game.clone()
        knocked.apply(f"knock {card}")
        while not knocked.over:
            knocked.apply(knocked.legal()[0])
        assert max(knocked.scores) > 0
