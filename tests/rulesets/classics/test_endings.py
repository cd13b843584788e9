"""Random play ends in the games that could go round for ever, at every table and under house rules."""

import random

import pytest

from cardwright.dsl.base.limits import MAX_BOT_DECISIONS
from cardwright.interpreter import load
from cardwright.interpreter.machine import Machine

SETTINGS = [
    *(("crazy-eights", players, {}) for players in range(2, 8)),
    ("crazy-eights", 2, {"draw_freely": True, "draws": 1}),
    ("crazy-eights", 7, {"reshuffles": 0, "draws": 3}),
    *((game, players, {}) for game in ("scopa", "cribbage") for players in (2, 3, 4)),
    ("scopa", 4, {"partnerships": False, "napola": True, "re_bello": True}),
    ("cribbage", 4, {"partnerships": False, "lowball": True}),
    ("gin-rummy", 2, {"oklahoma": True, "big_gin": True, "meld_by_hand": True}),
    ("klondike", 1, {}),
    ("klondike", 1, {"draw": 3, "redeals": 2, "empty_column": "any", "worry_back": False}),
]


@pytest.mark.parametrize(("game", "players", "options"), SETTINGS, ids=str)
def test_random_play_ends(game, players, options):
    program = load(game, options, players).quiet
    for seed in range(2):
        machine = Machine.start(program, seed)
        machine.play_randomly(random.Random(seed).random, MAX_BOT_DECISIONS)
        assert machine.over
