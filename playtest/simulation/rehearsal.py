"""A few games that test the invariants, which the games of a run skip for speed."""

from collections.abc import Iterable, Iterator

from ...dsl.base.diagnostics import Code
from ...interpreter import RulesetError
from ...interpreter.engine import RANDOM, Autoplay, game_seed
from .jobs import GameFailed
from .outcomes import Setup

_MOST_GAMES = 5
_MOST_DECISIONS = 200
"""Of one setup's games together."""


def broken_invariants(setups: Iterable[Setup], games: int, run: int) -> Iterator[GameFailed]:
    """At most one for each setup. The bots are random, since others may be slow."""
    for setup in setups:
        left = _MOST_DECISIONS if setup.rules.ruleset.invariants else 0
        for number in range(1, min(games, _MOST_GAMES) + 1):
            if not left:
                break
            seed = game_seed(run, number)
            try:
                game, bots = setup.rules.start(seed), Autoplay(seed)
                while left and not game.over:
                    game.apply(bots.choose(game, RANDOM))
                    left -= 1
            except RulesetError as error:
                # Any other fault is for the run to report, if its own bots meet it.
                if error.diagnostics[0].code is Code.BROKEN_INVARIANT:
                    yield GameFailed(setup._replace(seats=(RANDOM,) * len(setup.seats)), number, seed, error)
                break
