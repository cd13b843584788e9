import random

import pyspiel
import pytest

from cardwright.interpreter import load
from tests.rulesets.classics.openspiel_tools import legal

RANKS = "A23456789TJQK"
SUITS = "SHC"


def play(rules, seed):
    """They turn up a prize at each chance node, and play the last round without asking."""
    rounds, rng = rules.options["rounds"], random.Random(seed)
    parameters = {"players": rules.players, "num_cards": rounds, "returns_type": "total_points"}
    state = pyspiel.load_game("goofspiel", parameters).new_initial_state()
    prizes = rng.sample(range(rounds), rounds)
    game = rules.start(seed, [[f"{RANKS[prize]}D" for prize in prizes]])
    for prize in prizes[:-1]:
        state.apply_action(prize)
        bids = [rng.choice(state.legal_actions(player)) for player in range(rules.players)]
        for player, bid in enumerate(bids):
            texts = {each: f"bid {RANKS[each]}{SUITS[player]}" for each in state.legal_actions(player)}
            assert (game.actor, legal(game)) == (player + 1, sorted(texts.values()))
            game.apply(texts[bid])
        state.apply_actions(bids)
    for _ in range(rules.players):
        game.apply(*game.legal())
    assert game.over and state.is_terminal()
    assert list(game.scores) == state.returns()


@pytest.mark.parametrize(("players", "rounds"), [(2, 13), (3, 13), (2, 4)])
def test_random_games_agree(players, rounds):
    rules = load("goofspiel", {"rounds": rounds}, players)
    for seed in range(30):
        play(rules, seed)


def test_the_second_bidder_learns_nothing_of_the_first_bid():
    rules, seen = load("goofspiel"), []
    for first_bid in rules.start(1).legal():
        game = rules.start(1)
        game.apply(first_bid)
        seen.append((game.view(2), game.events(2), game.legal()))
    assert len(seen) == 13
    assert all(each == seen[0] for each in seen)
