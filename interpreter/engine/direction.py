"""Which way the scores count, in a game whose rules work out the winners themselves."""

from collections import Counter
from fractions import Fraction
from weakref import WeakKeyDictionary

from ..machine import RANDOM
from ..rules import Rules
from .autoplay import Outcome
from .runs import play_run

_GAMES, _LONGEST = 60, 2000
_LEAST_GAMES, _LEAST_ODDS = 6, 3

_found = WeakKeyDictionary[Rules, bool]()


def scores_mislead(rules: Rules) -> bool:
    """Whether low scores win though no `end` says so, as after a tie-break. Fixed random games show it."""
    if rules.ruleset.lowest_wins or not rules.ruleset.names_winners or len(rules.lowered.layout.sides) == 1:
        return False
    if rules not in _found:
        run = play_run(rules, [RANDOM] * rules.players, 0, range(_GAMES), _LONGEST)
        leads = Counter(_lead_of_the_winners(game) for game in run.outcomes.rows())
        _found[rules] = leads[-1] >= max(_LEAST_GAMES, _LEAST_ODDS * leads[1])
    return _found[rules]


def estimate_misleads(rules: Rules) -> bool:
    """Without one of the ruleset's own, the scores stand in for it."""
    return "estimate" not in rules.ruleset.document.root.entries and scores_mislead(rules)


def _lead_of_the_winners(game: Outcome) -> int:
    """1 if they scored more than the others on average, -1 if less, and otherwise 0."""
    won = [score for seat, score in enumerate(game.scores, 1) if seat in game.winners]
    if not won:
        return 0
    lead = Fraction(sum(won)) / len(won) - Fraction(sum(game.scores)) / len(game.scores)
    return (lead > 0) - (lead < 0)
