"""The page's Python, driven as its script drives it."""

import json
from dataclasses import replace

from cardwright.interpreter import load
from cardwright.interpreter.engine import read_record
from cardwright.publish.page.sitting import Sitting
from cardwright.tabletop.openings import new_match, start_record


def blank_game(game, seats=None, players=None, **options):
    """The rules, and the record that a page holds. By default a person plays against random bots."""
    rules = load(game, options, players)
    seats = seats or ",".join(["human", *["random"] * (rules.players - 1)])
    return rules, new_match(rules, "game", 0, seats).record


def game_of(save, rules):
    record = read_record(save.encode())
    game = start_record(record, rules)
    for action in record.actions:
        game.apply(action)
    return game


class Visitor:
    """`shown` is the last reply that drew the table."""

    def __init__(self, game, seats=None, seed=1, **more):
        self.rules, self.blank = blank_game(game, seats, **more)
        self.sitting = Sitting(self.blank.text(), lambda fingerprint: None)
        self.give("open", save=replace(self.blank, seed=seed).text())

    def give(self, order, **more):
        reply = json.loads(self.sitting.answer(json.dumps({"do": order} | more)))
        self.shown = reply if "news" in reply else self.shown
        self.save = reply.get("save") or self.save
        return reply

    @property
    def game(self):
        return game_of(self.save, self.rules)

    def wait(self):
        while self.shown["turn"] and self.shown["turn"]["kind"] == "bot":
            self.give("advance")

    def zones(self):
        scene = self.shown["scene"]
        groups = [*scene["shared"], *(each["zones"] for each in scene["seats"] + scene["spots"])]
        return [zone for zones in groups for zone in zones]

    def zone(self, name):
        return next(zone for zone in self.zones() if zone["name"] == name)

    def cards(self):
        """Those that can be clicked: of a pile, only the top one."""
        laid = (zone["cards"][-1:] if zone["lie"] == "pile" else zone["cards"] for zone in self.zones())
        return [card for cards in laid for card in cards if card["face"]]

    def point(self, name):
        card = next(card for card in self.cards() if card["name"] == name)
        return self.give("point", kind="card", number=card["number"])

    def labels(self):
        return [button["label"] for button in self.shown["choices"]["buttons"]]

    def press(self, label):
        return self.give(
            "press", number=self.shown["choices"]["buttons"][self.labels().index(label)]["number"]
        )

    def clicks(self):
        """Every order that leads on towards a move."""
        things = [("card", card) for card in self.cards()] + [("zone", zone) for zone in self.zones()]
        return [
            *(("point", {"kind": kind, "number": it["number"]}) for kind, it in things if it["isTarget"]),
            *(("press", {"number": each["number"]}) for each in self.shown["choices"]["buttons"]),
        ]


def said(reply):
    return [line["text"] for line in reply["said"]]
