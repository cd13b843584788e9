"""Plays a ruleset and OpenSpiel's version of the same game side by side."""

import random

import pyspiel


class Twin:
    """How one of OpenSpiel's games maps on to ours. Its players count from 0, and our seats from 1."""

    def __init__(self, rules, name, **parameters):
        self.rules = rules
        self.theirs = pyspiel.load_game(name, parameters)

    def chance(self, state, rng):
        """The outcome of one of their chance nodes."""
        return rng.choice(state.legal_actions())

    def stack(self, dealt):
        """Our stack for the cards of their chance nodes, which are given by name."""
        raise NotImplementedError

    def action(self, state, action):
        """Our text for one of their actions."""
        raise NotImplementedError

    def returns(self, scores):
        """Their returns for our scores."""
        return list(scores)

    def choose(self, state, rng):
        return rng.choice(state.legal_actions())

    def play(self, seed):
        """Plays their game at random, then ours with the same cards and moves. Returns ours."""
        rng, state, dealt = random.Random(seed), self.theirs.new_initial_state(), []
        while not state.is_terminal():
            if state.is_chance_node():
                action = self.chance(state, rng)
                dealt.append(state.action_to_string(action))
            else:
                action = self.choose(state, rng)
            state.apply_action(action)
        game, replay = self.rules.start(seed, self.stack(dealt)), self.theirs.new_initial_state()
        for action in state.history():
            if not replay.is_chance_node():
                self.follow(game, replay, action)
            replay.apply_action(action)
        assert game.over
        assert self.returns(game.scores) == state.returns()
        return game

    def follow(self, game, state, action):
        """Checks that the same seat has the same choices in both games, and makes their move in ours."""
        assert game.actor == state.current_player() + 1
        assert legal(game) == sorted(self.action(state, each) for each in state.legal_actions())
        game.apply(self.action(state, action))


def legal(game):
    return sorted(map(str, game.legal()))
