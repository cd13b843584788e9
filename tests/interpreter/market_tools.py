"""Games of market.yaml at known places."""

from functools import cache
from pathlib import Path

from cardwright.interpreter import load

MARKET = Path(__file__).with_name("market.yaml")
DEAL = ["B2", "R3", "R1", "R4"]
"""Seat 1 holds B2 and R1, and seat 2 holds R3 and R4."""


@cache
def market(**options):
    return load(MARKET, options)


def played(*actions, deal=DEAL, seed=0, **options):
    game = market(**options).start(seed, [deal])
    for action in actions:
        game.apply(action)
    return game


def after_bids(*actions, **settings):
    return played("bid 2", "bid 0", *actions, **settings)


def everything(game):
    return game.actor, game.legal(), game.view(), game.events(), game.scores, game.winners, game.reason
