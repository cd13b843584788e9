"""Whist and Spades beside a referee that shares nothing with the kits."""

import random

import pytest

from cardwright.interpreter import load

RANKS = "23456789TJQKA"
SIDES = (1, 3), (2, 4)


def from_seat(first):
    return [(first + step - 1) % 4 + 1 for step in range(4)]


def play_hand(game, chance, leader, trumps, must_be_broken):
    """Gives the tricks that each seat takes."""
    taken, is_barred = dict.fromkeys(range(1, 5), 0), must_be_broken
    for _ in range(13):
        trick = {}
        for seat in from_seat(leader):
            hand = game.view()["zones"][f"hand[{seat}]"]
            if trick:
                due = [card for card in hand if card[1] == trick[leader][1]]
            else:
                due = [card for card in hand if not (is_barred and card[1] == trumps)]
            assert game.actor == seat
            assert sorted(map(str, game.legal())) == sorted(f"play {card}" for card in due or hand)
            trick[seat] = chance.choice(due or hand)
            is_barred &= trick[seat][1] != trumps
            game.apply(f"play {trick[seat]}")
        suit = trumps if any(card[1] == trumps for card in trick.values()) else trick[leader][1]
        _, leader = max((RANKS.index(card[0]), seat) for seat, card in trick.items() if card[1] == suit)
        taken[leader] += 1
    return taken


def first_leaders(hands):
    return [hand % 4 + 1 for hand in range(hands)]


@pytest.mark.parametrize("seed", range(2))
def test_whist(seed):
    game, chance, scores = load("whist", {"hands": 10}).start(seed), random.Random(seed), [0, 0]
    for leader in first_leaders(10):
        [shown] = filter(None, game.view(leader)["zones"][f"hand[{from_seat(leader)[-1]}]"])
        taken = play_hand(game, chance, leader, shown[1], must_be_broken=False)
        for side, (one, other) in enumerate(SIDES):
            scores[side] += max(0, taken[one] + taken[other] - 6)
        assert list(game.scores) == scores * 2
    assert game.over


@pytest.mark.parametrize("seed", range(2))
def test_spades(seed):
    game, chance = load("spades", {"hands": 10}).start(seed), random.Random(seed)
    scores, bags = [0, 0], [0, 0]
    for leader in first_leaders(10):
        bids = {seat: chance.randrange(5) for seat in from_seat(leader)}
        for seat, bid in bids.items():
            assert game.actor == seat
            game.apply(f"bid {bid}")
        taken = play_hand(game, chance, leader, "S", must_be_broken=True)
        for side, seats in enumerate(SIDES):
            contract, nils = sum(bids[seat] for seat in seats), [seat for seat in seats if not bids[seat]]
            over = sum(taken[seat] for seat in seats if seat not in nils) - contract
            new_bags = max(over, 0) + sum(taken[seat] for seat in nils)
            penalties, bags[side] = divmod(bags[side] + new_bags, 10)
            scores[side] += (10 if over >= 0 else -10) * contract + new_bags - 100 * penalties
            scores[side] += sum(-100 if taken[seat] else 100 for seat in nils)
        assert list(game.scores) == scores * 2
    assert game.over
