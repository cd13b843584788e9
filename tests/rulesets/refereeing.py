"""What the referees share. A referee plays its own copy of a game in plain Python, and at each decision the
interpreter must offer the same actions and show the same table."""

import random
from collections import Counter

from tests.rulesets.plain_chance import shuffled


class Referee:
    def __init__(self, rules, seed, met):
        self.game, self.seed, self.random = rules.start(seed), seed, random.Random(seed)
        self.seats = range(1, rules.players + 1)
        self.declared = [card.id for card in rules.ruleset.cards]
        self.shuffles = 0
        self.met: Counter = met
        """Which rare situations have come up, so that a test can tell that they were judged."""

    def shuffle(self, cards):
        self.shuffles += 1
        return shuffled(cards, self.declared, self.seed, self.shuffles - 1)

    def left_of(self, seat, steps=1):
        return (seat + steps - 1) % len(self.seats) + 1

    def zones(self):
        """For each public name, the cards bottom first and the seats that see them."""
        raise NotImplementedError

    def choose(self, actions):
        return self.random.choice(actions)

    def judge_view(self, seat):
        shown = self.game.view(seat)["zones"]
        zones = self.zones()
        for name, (cards, seers) in zones.items():
            wanted = cards if seat is None or seat in seers else [None] * len(cards)
            order = Counter if name.startswith("hand") else list
            assert order(shown[name]) == order(wanted), (name, seat)
        return {name: cards for name, cards in shown.items() if name not in zones}

    def ask(self, actor, actions):
        """`actions` are tuples of a name and its arguments. One of them is taken, and returned."""
        legal = self.game.legal()
        offered = {(action.name, *action.args.values()): action for action in legal}
        assert (self.game.actor, offered.keys(), len(legal)) == (actor, set(actions), len(actions))
        self.judge_view(self.random.choice([None, *self.seats]))
        chosen = self.choose(actions)
        self.game.apply(offered[chosen])
        return chosen
