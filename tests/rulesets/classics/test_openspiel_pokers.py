from fractions import Fraction
from itertools import permutations

import pytest

from cardwright.interpreter import load
from tests.rulesets.classics.openspiel_tools import Twin


class Poker(Twin):
    cards = ()
    """In the order of OpenSpiel's numbers for them."""
    cards_dealt = 0

    def stack(self, dealt):
        return [[self.cards[int(name.partition(":")[2])] for name in dealt]]


class Kuhn(Poker):
    cards = ("JS", "QS", "KS")
    cards_dealt = 2

    def __init__(self):
        super().__init__(load("kuhn-poker"), "kuhn_poker")

    def action(self, state, action):
        faces_a_bet = 1 in state.history()[2:]
        return (("check", "bet"), ("fold", "call"))[faces_a_bet][action]


class Leduc(Poker):
    cards = ("JH", "JS", "QH", "QS", "KH", "KS")
    cards_dealt = 3

    def __init__(self):
        super().__init__(load("leduc-poker"), "leduc_poker")

    def action(self, state, action):
        faces_a_bet = 0 in state.legal_actions()
        return ((None, "check", "bet"), ("fold", "call", "raise"))[faces_a_bet][action]


def walk(game, endings):
    """What the game is worth to seat 1 under random play. An ending is known by its moves and dealt cards."""
    if game.over:
        zones = game.view()["zones"]
        endings.add((*game.history, *(tuple(cards) for name, cards in zones.items() if name != "deck")))
        return Fraction(game.scores[0])
    values = []
    for action in game.legal():
        child = game.clone()
        child.apply(action)
        values.append(walk(child, endings))
    return sum(values) / len(values)


@pytest.mark.parametrize(
    ("twin", "count", "value"), [(Kuhn, 30, Fraction(1, 8)), (Leduc, 5520, Fraction(-5, 64))]
)
def test_the_whole_tree_has_its_known_size_and_value(twin, count, value):
    poker, endings = twin(), set()
    deals = list(permutations(poker.cards, poker.cards_dealt))
    total = sum(walk(poker.rules.start(0, [deal]), endings) for deal in deals)
    assert (len(endings), total / len(deals)) == (count, value)


@pytest.mark.parametrize(
    ("twin", "games", "gains"), [(Kuhn, 200, {1, 2}), (Leduc, 1000, {0, 1, 3, 5, 7, 9, 11, 13})]
)
def test_random_hands_agree(twin, games, gains):
    poker = twin()
    assert {max(poker.play(seed).scores) for seed in range(games)} == gains
