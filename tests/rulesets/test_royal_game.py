"""The Royal Game, judged by a referee that was written from the rules and not from the ruleset."""

from collections import Counter
from itertools import product

import pytest

from tests.rulesets.game_tools import rules_of
from tests.rulesets.refereeing import Referee

PATHS = {
    "Magus": (1, 3),
    "Priestess": (1, 6),
    "Empress": (2, 3),
    "Hero": (2, 4),
    "Star": (2, 6),
    "Chariot": (3, 5),
    "Lovers": (3, 6),
    "Lust": (4, 5),
    "Hermit": (4, 6),
    "Adjustment": (5, 6),
    "HangedMan": (5, 8),
    "Fortune": (4, 7),
    "Death": (6, 7),
    "Devil": (6, 8),
    "Art": (6, 9),
    "Tower": (7, 8),
    "Emperor": (7, 9),
    "Moon": (7, 10),
    "Sun": (8, 9),
    "Aeon": (8, 10),
    "Universe": (9, 10),
}
NUMBERS = list(range(1, 11))
COURTS = {11: "Princess", 12: "Prince", 13: "Queen", 14: "Knight"}
KIND = {f"{suit}{rank}": COURTS.get(rank, rank) for suit in "SDHC" for rank in range(1, 15)}
KIND |= {trump: trump for trump in ["Fool", *PATHS]}
KINDS = list(dict.fromkeys(KIND.values()))
STANDS_FOR = {"Princess": [10], "Prince": [9], "Queen": [6], "Knight": NUMBERS, "Fool": [*NUMBERS, *PATHS]}


def meanings(card):
    return STANDS_FOR.get(KIND[card], [KIND[card]])


class Ended(Exception):
    pass


class RoyalGame(Referee):
    def zones(self):
        zones = {"deck": (self.deck, ()), "discard": (self.discard, self.seats)}
        zones |= {f"hand[{seat}]": (self.hands[seat], [seat]) for seat in self.seats}
        return zones | {f"pack[{seat}]": (self.packs[seat], self.seats) for seat in self.seats}

    def choose(self, actions):
        """Mostly a play, but seldom an ace, so that the cards run out."""
        weights = {"play": 30, "accept": 4, "decline": 4, "draw": 4}
        if self.random.random() < 0.9:
            actions = [action for action in actions if action[0] != "play" or action[3] != 1] or actions
        names = list(dict.fromkeys(action[0] for action in actions))
        (name,) = self.random.choices(names, [weights.get(name, 1) for name in names])
        return self.random.choice([action for action in actions if action[0] == name])

    def play(self, turns, opening="ten", ace_on_opponent="stands", exhausted="recycle", trading=True):
        self.opening, self.ace, self.exhausted = opening, ace_on_opponent, exhausted
        self.deck, self.discard = self.shuffle(list(KIND)), []
        self.hands, self.packs = ({seat: [] for seat in self.seats} for _ in range(2))
        self.number, self.needs = {}, {}
        for _, seat in product(range(11), self.seats):
            self.hands[seat].append(self.deck.pop())
        try:
            for turn in range(turns):
                assert all(len(hand) == 11 for hand in self.hands.values())
                self.take_turn(self.left_of(1, turn), trading)
        except Ended as end:
            self.met["a win" if end.args else "a drawn game"] += 1
            assert (self.game.over, self.game.winners) == (True, end.args)
            assert self.game.scores == tuple(int(seat in end.args) for seat in self.seats)

    def takes(self, pack):
        if not self.packs[pack]:
            return [10] if self.opening == "ten" else NUMBERS[1:]
        if self.needs[pack]:
            return [self.needs[pack]]
        number = self.number[pack]
        return [number - 1, *(trump for trump, ends in PATHS.items() if number in ends)]

    def plays(self, seat):
        packs = {pack: self.takes(pack) for pack in self.seats if pack == seat or self.packs[pack]}
        fitting = [
            ("play", card, pack, meaning)
            for card, pack in product(self.hands[seat], packs)
            for meaning in meanings(card)
            if meaning in packs[pack]
        ]
        withheld = [play for play in fitting if self.ace == "forbidden" and play[3] == 1 and play[2] != seat]
        self.met["an ace withheld"] += len(withheld)
        return [play for play in fitting if play not in withheld]

    def offers(self, name, seat):
        return [(name, card, kind) for card in self.hands[seat] for kind in KINDS]

    def take_turn(self, seat, may_trade):
        actions = self.plays(seat) + [("draw", "deck")] + [("draw", "discard")] * bool(self.discard)
        match self.ask(seat, actions + (self.offers("trade", seat) if may_trade else [])):
            case "play", card, pack, meaning:
                self.play_card(seat, card, pack, meaning)
            case "draw", source:
                self.hands[seat].append(self.draw() if source == "deck" else self.discard.pop())
                _, card = self.ask(seat, [("discard", card) for card in self.hands[seat]])
                self.hands[seat].remove(card)
                self.discard.append(card)
            case "trade", card, kind:
                if not self.trade(seat, card, kind):
                    self.met["no trade agreed"] += 1
                    self.take_turn(seat, False)

    def play_card(self, seat, card, pack, meaning):
        self.hands[seat].remove(card)
        self.packs[pack].append(card)
        if meaning in PATHS:
            self.needs[pack] = sum(PATHS[meaning]) - self.number[pack]
            self.met["the Fool as a trump"] += card == "Fool"
        else:
            self.number[pack], self.needs[pack] = meaning, None
        self.met[f"a given ace: {self.ace}"] += meaning == 1 and pack != seat
        if meaning == 1 and (pack == seat or self.ace == "owner_wins"):
            raise Ended(pack)
        self.hands[seat].append(self.draw())
        wanted = {meaning for pack in self.seats for meaning in self.takes(pack)}
        outside = set(KIND).difference(*self.packs.values())
        if not any(wanted.intersection(meanings(card)) for card in outside):
            self.recycle("nothing fits")

    def draw(self):
        if not self.deck and self.discard:
            self.met["the discards turned over"] += 1
            self.deck, self.discard = self.discard[::-1], []
        elif not self.deck:
            self.recycle("no cards left")
        return self.deck.pop()

    def recycle(self, why):
        self.met[f"{why}: {self.exhausted}"] += 1
        if self.exhausted == "draw":
            raise Ended
        covered = [card for pack in self.packs.values() for card in pack[:-1]]
        self.deck, self.discard = self.shuffle(covered + self.deck + self.discard), []
        self.packs = {seat: pack[-1:] for seat, pack in self.packs.items()}

    def answer(self, seat, kind, others=()):
        fitting = [("accept", card) for card in self.hands[seat] if KIND[card] == kind]
        return self.ask(seat, [*fitting, ("decline",), *others])

    def trade(self, seat, offered, kind):
        for other in (self.left_of(seat, steps) for steps in self.seats[:-1]):
            match self.answer(other, kind, self.offers("suggest", other)):
                case "accept", card:
                    return self.exchange(seat, offered, other, card, "a trade")
                case "suggest", card, wanted:
                    if (reply := self.answer(seat, wanted))[0] == "accept":
                        return self.exchange(seat, reply[1], other, card, "a counter-offer")
        return False

    def exchange(self, seat, given, other, taken, what):
        self.met[what] += 1
        for giver, card, taker in ((seat, given, other), (other, taken, seat)):
            self.hands[giver].remove(card)
            self.hands[taker].append(card)
        told = [
            event["args"].get("card") for event in self.game.events(self.left_of(other)) if "args" in event
        ]
        assert told[-1] in (given, taken) and {given, taken} <= set(told[-3 * len(self.seats) :])
        return True


QUIET = {"trading": False}


@pytest.mark.parametrize(
    ("name", "players", "options", "seed", "must_meet"),
    [
        ("royal-game", 2, {}, 54, ["a trade", "a counter-offer", "no trade agreed"]),
        ("royal-game", 2, QUIET, 2, ["nothing fits: recycle"]),
        ("royal-game", 2, QUIET | {"exhausted": "draw"}, 2, ["nothing fits: draw"]),
        ("royal-game", 3, QUIET | {"opening": "any_but_ace"}, 1, ["a given ace: stands", "a win"]),
        (
            "royal-game",
            4,
            QUIET | {"ace_on_opponent": "owner_wins"},
            0,
            ["a given ace: owner_wins"],
        ),
        ("royal-game", 5, QUIET | {"ace_on_opponent": "forbidden"}, 0, ["an ace withheld"]),
        ("royal-game", 6, QUIET, 0, ["no cards left: recycle", "the discards turned over"]),
        ("royal-game", 6, QUIET | {"exhausted": "draw"}, 0, ["no cards left: draw"]),
        ("royal-game-ryder", 4, {}, 0, ["no trade agreed"]),
        ("royal-game-waite", 6, QUIET, 0, ["the Fool as a trump"]),
    ],
)
def test_every_decision_is_by_the_rules(name, players, options, seed, must_meet):
    """Each seed was sought out for the rare situations that it leads to."""
    met = Counter()
    turns = 100 if options else 60
    RoyalGame(rules_of(name, players, **options), seed, met).play(turns, **options)
    assert [what for what in must_meet if not met[what]] == []


@pytest.mark.parametrize(
    ("name", "names"),
    [
        (
            "royal-game-ryder",
            {"Adjustment": "Last Judgement", "Aeon": "Justice", "S11": "Princess of Swords"},
        ),
        ("royal-game-waite", {"Adjustment": "Justice", "Aeon": "Judgement", "S11": "Page of Swords"}),
        ("royal-game-waite", {"S12": "Knight of Swords", "S14": "King of Swords"}),
    ],
)
def test_the_variants_rename_the_cards(name, names):
    names = names | {"Art": "Temperance", "Hero": "Hierophant", "Lust": "Strength", "Universe": "World"}
    assert names.items() <= {card.id: card.name for card in rules_of(name).ruleset.cards}.items()
