"""Yin-Yang and its variants, judged by a referee that was written from the rules and not from the ruleset."""

from collections import Counter
from fractions import Fraction

import pytest

from cardwright.interpreter import IllegalAction
from tests.rulesets.game_tools import rules_of
from tests.rulesets.refereeing import Referee

MAJORS, MINORS, HOUSES = "LFPK", "MCSV", "SFAP"
CARDS = [figure + house for figure in MAJORS + MINORS for house in HOUSES]


def is_major(card):
    return card[0] in MAJORS


def level(card):
    return (MAJORS + MINORS).index(card[0]) % 4 + 1


class YinYang(Referee):
    def zones(self):
        hands = {
            f"hand[{seat}]": (cards, self.seats if seat == self.dummy else [seat])
            for seat, cards in self.hands.items()
        }
        return hands | {"trick": (self.trick, self.seats), "discard": (self.discard, self.seats)}

    def play(self, stake=100, deals=4, loss_factor=4, first_discard="pone"):
        scores, self.first_discard = [0] * 4, first_discard
        for dealer in self.seats:
            self.dealer = dealer
            for run in range(1, deals + 1):
                assert self.game.scores == tuple(scores)
                assert self.game.view(2)["state"]["dealer"] == self.dealer
                tricks = self.play_deal()
                if tricks <= 3:
                    scores[self.dealer - 1] -= (4 - tricks) * run * stake * Fraction(loss_factor)
                    break
                scores[self.dealer - 1] += (tricks - 3) * run * stake
                self.met["a whole run"] += run == deals > 1
        assert (self.game.over, self.game.scores) == (True, tuple(scores))
        assert self.game.winners == tuple(seat for seat in self.seats if scores[seat - 1] == max(scores))

    def deal(self):
        """Fills the hands and the discard, and gives the seats that must still discard."""
        deck = self.shuffle(CARDS)
        self.hands = {self.left_of(self.dealer, 1 + place): deck[::-1][place::4] for place in range(4)}
        self.discard = [self.hands[self.dealer].pop()]
        return [self.left_of(self.dealer, steps) for steps in (1, 2, 3)]

    def take(self, name, seat, cards, onto):
        actor = self.dealer if seat == self.dummy else seat
        wrong = self.random.choice(CARDS)
        if wrong not in cards:
            with pytest.raises(IllegalAction):
                self.game.apply(f"{name} {wrong}")
        _, card = self.ask(actor, [(name, card) for card in cards])
        self.hands[seat].remove(card)
        onto.append(card)
        return card

    def discards(self, hand):
        turned = self.discard[0]
        adjoining = [card for card in hand if abs(level(card) - level(turned)) == 1]
        choices = {
            "the same level": [card for card in hand if level(card) == level(turned)],
            "adjoining": [card for card in adjoining if is_major(card) == is_major(turned)],
            "adjoining in the other class": adjoining,
            "any discard": hand,
        }
        kind = next(kind for kind in choices if choices[kind])
        self.met[kind] += 1
        return list(choices[kind])

    def play_deal(self):
        self.trick, self.dummy = [], None
        for seat in self.deal():
            self.take("discard", seat, self.discards(self.hands[seat]), self.discard)
        leader, won = self.left_of(self.dealer), 0
        for _ in range(7):
            leader = self.play_trick(leader)
            won += leader % 2 == self.dealer % 2
        return won

    def play_trick(self, leader):
        high, winner = self.take("play", leader, list(self.hands[leader]), self.trick), leader
        self.dummy = self.left_of(self.dealer, 2)
        for seat in (self.left_of(leader, steps) for steps in (1, 2, 3)):
            hand = self.hands[seat]
            following = [card for card in hand if is_major(card) == is_major(high)]
            counterparts = [card for card in hand if card not in following and level(card) == level(high)]
            revolts = counterparts if self.trick[-1] == high else []
            card = self.take("play", seat, following + revolts if following else list(hand), self.trick)
            self.met["a revolution"] += card in revolts
            self.met["a counterpart thrown off"] += card in counterparts and card not in revolts
            if card in revolts or (card in following and level(card) > level(high)):
                high, winner = card, seat
        self.trick = []
        return winner


class FourHouses(YinYang):
    def deal(self):
        self.hands = {seat: [card for card in CARDS if card[1] == HOUSES[seat - 1]] for seat in self.seats}
        self.discard = []
        first = self.dealer if self.first_discard == "dealer" else self.left_of(self.dealer)
        self.take("discard", first, list(self.hands[first]), self.discard)
        return [self.left_of(first, steps) for steps in (1, 2, 3)]


class Sackson(YinYang):
    """The rules do not say in which order the shuffles come, so they are read from the open events."""

    def deal(self):
        events = self.game.events()
        shuffles = [event["cards"] for event in events if event["type"] == "shuffle"][-8:]
        groups, packets = shuffles[:4], shuffles[4:]
        assert sorted([level(card) for card in group] for group in groups) == [[n] * 8 for n in (1, 2, 3, 4)]
        table = self.game.view()["zones"]
        self.hands, self.discard = {seat: table[f"hand[{seat}]"] for seat in self.seats}, table["discard"]
        (turned,) = self.discard
        dealt = {}
        for seat in self.seats:
            # Two at a time from the dealer's left, off the top of each group.
            place = 6 - 2 * ((seat - self.dealer - 1) % 4)
            dealt[seat] = {card for group in groups for card in group[place : place + 2]}
            assert dealt[seat] in map(set, packets)
        for seat in self.seats:
            held = {*self.hands[seat], *[turned] * (seat == self.dealer)}
            assert (len(held & dealt[seat]), len(held & dealt[self.left_of(seat, 2)])) == (4, 4)
            passed = dealt[seat] - held
            told = {card for event in self.events_of_deal(seat) for card in event.get("cards", ())}
            assert not told & passed - {turned}, "the four are passed unseen"
        received = [event for event in events if event.get("to") == f"hand[{self.dealer}]"][-1]
        assert turned == received["cards"][-1] and turned in dealt[self.left_of(self.dealer, 2)]
        return [self.left_of(self.dealer, steps) for steps in (1, 2, 3)]

    def events_of_deal(self, seat):
        events = self.game.events(seat)
        return events[[at for at, event in enumerate(events) if event["type"] == "shuffle"][-8] :]


@pytest.mark.parametrize(
    ("referee", "name", "options"),
    [
        (YinYang, "yin-yang", {}),
        (YinYang, "yin-yang", {"stake": 1, "deals": 1, "loss_factor": 0.25}),
        (YinYang, "yin-yang", {"stake": 7, "deals": 2, "loss_factor": "0.5"}),
        (YinYang, "yin-yang", {"deals": 9, "loss_factor": 0}),
        (FourHouses, "four-houses", {}),
        (FourHouses, "four-houses", {"first_discard": "dealer", "deals": 2}),
        (Sackson, "yin-yang-sackson", {"deals": 2}),
    ],
)
def test_every_decision_is_by_the_rules(referee, name, options):
    met = Counter()
    for seed in range(2):
        referee(rules_of(name, **options), seed, met).play(**options)
    assert met["a revolution"] and met["the same level"]


@pytest.mark.parametrize(
    ("turned", "hand", "legal"),
    [
        ("FP", "KS KF VS LS PS SS FS CS", "FS CS"),
        ("FP", "KS KF VS VF LS PS SS MS", "LS PS"),
        ("FP", "KS KF KA VS VF VA SS MS", "SS MS"),
        ("KP", "FS FF CS CF LS LF MS MF", "FS FF CS CF LS LF MS MF"),
        ("MP", "KS KF VS VF PS PF SS SF", "KS KF VS VF PS PF SS SF"),
    ],
)
def test_the_forced_discards_that_random_deals_seldom_reach(turned, hand, legal):
    others = [card for card in CARDS if card not in [turned, *hand.split()]] + [turned]
    stack = [card for n, own in enumerate(hand.split()) for card in (own, *others[3 * n : 3 * n + 3])]
    game = rules_of("yin-yang").start(0, [stack])
    assert game.view()["zones"]["discard"] == [turned]
    assert {action.args["card"] for action in game.legal()} == set(legal.split())
