"""The figures of a study, and the verdicts that they bear."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import exp, fsum
from statistics import fmean
from typing import NamedTuple

from ...interpreter.engine import RANDOM, Doubts, Outcomes
from ..simulation.batches import Plan
from ..simulation.intervals import Estimate
from ..simulation.results import Results
from ..simulation.tally import Tally
from .chronicle import MoveKind, Sums
from .claims import Claim, keep_equals_together, settle
from .ladder import DUEL, RUNGS, gain_over_chance
from .ratios import Ratio, mean, share
from .shares import shares, sides_of
from .study import QUICK_GAMES, USUAL_WORK, Round, Sitting, Study, in_words

MARGIN = 0.02
"""With enough games, no two cards are equal. One stands out only if it is clearly further off than this."""
SELDOM = 0.25
"""A move is unwanted if it is clearly taken less than this part of how often chance would take it."""
_MOST_STALLS_SHOWN = 3
_NOTHING = Sums()


class Worth(NamedTuple):
    """One kind of move."""

    kind: MoveKind
    offered: int
    taken: int
    advantage: Estimate
    typical: float | None
    """The advantage of the typical card of its action, if it is one of several cards."""
    stands_out: Claim
    """From that, or else from 0."""
    shunned: Claim


class Seating(NamedTuple):
    """Each side's share of the games that someone won. Unlike bots make no claims."""

    bots: str
    shares: Sequence[Estimate]
    claims: Sequence[Claim]


class Rung(NamedTuple):
    """One bot against `random`, with the claim that it does otherwise than `random` in its place."""

    bot: str
    share: Estimate
    gain: Claim | None


class Lead(NamedTuple):
    """`gauge` is "score" or "estimate"."""

    gauge: str
    leader_wins: Estimate
    changes: Estimate


class Stalls(NamedTuple):
    """The games of some bots that did not end."""

    bots: str
    stalled: int
    rate: Estimate
    examples: list[Sitting]


@dataclass
class Evidence:
    """The rounds of a study, in order."""

    study: Study
    rounds: list[Round] = field(default_factory=list)
    work: int = 0

    @property
    def done(self) -> float:
        """What part of the study this is."""
        return max(len(self.rounds) / self.study.games, 0 if self.study.asked else self.work / USUAL_WORK)

    @property
    def is_enough(self) -> bool:
        return self.done >= 1

    def add(self, rounds: list[Round]) -> None:
        """Leaves out any beyond what is enough, so that it does not matter how they were batched."""
        for each in rounds:
            if not self.is_enough:
                self.rounds.append(each)
                self.work += each.work


class Findings:
    """Of at least one round."""

    def __init__(self, evidence: Evidence) -> None:
        self.study, self._rounds, self.is_partial = evidence.study, evidence.rounds, not evidence.is_enough
        self.games, self.sides = len(self._rounds), sides_of(self.study.setup.rules)
        self._finished = [each for each in self._rounds if each.game.ending is not None]
        self.playouts = sum((each.playouts for each in self._rounds), Counter[str]())
        self.doubts = Doubts()
        for each in self._rounds:
            self.doubts.add(each.doubts)

        self._claims: list[Claim] = []
        self._rivals: list[dict[Claim, Ratio]] = []
        """The claims that a reader will set against each other, each with its figure."""
        self.moves = sorted(self._worths(), key=lambda worth: -(worth.advantage.value or 0))
        self.seatings = list(self._seatings()) if self.sides[1:] else []
        self.ladder, self.more_thought = self._ladder(), self._more_thought()
        settle(self._claims)
        for cards in self._rivals:
            keep_equals_together(cards)

    def _claim(self, difference: Estimate) -> Claim:
        self._claims.append(Claim(difference))
        return self._claims[-1]

    def _worths(self) -> Iterator[Worth]:
        kinds = dict.fromkeys(
            kind for each in self._rounds for kind, sums in each.moves.items() if sums.tried
        )
        families: dict[tuple[str, bool], list[MoveKind]] = {}
        for kind in kinds:
            families.setdefault((kind.action, kind.card is None), []).append(kind)
        for family in families.values():
            yield from self._worths_among(family)

    def _worths_among(self, kinds: list[MoveKind]) -> Iterator[Worth]:
        """The cards of one action, or its move with no card."""
        games = {kind: [each.moves.get(kind, _NOTHING) for each in self._rounds] for kind in kinds}
        ratios = {kind: Ratio((sums.advantage, sums.tried) for sums in games[kind]) for kind in kinds}
        peers = _middle_half(list(ratios.values())) if kinds[1:] else []
        strengths: dict[Claim, Ratio] = {}
        shortfalls: dict[Claim, Ratio] = {}
        self._rivals += strengths, shortfalls
        for kind, own in games.items():
            shortfall = Ratio((SELDOM * sums.by_chance - sums.taken, sums.offered) for sums in own)
            worth = Worth(
                kind,
                sum(sums.offered for sums in own),
                sum(sums.taken for sums in own),
                ratios[kind].estimate(-1, 1),
                fmean(peer.value for peer in peers) if peers else None,
                self._claim(ratios[kind].excess(peers, MARGIN)),
                self._claim(_shunning(shortfall, own)),
            )
            strengths[worth.stands_out], shortfalls[worth.shunned] = ratios[kind], shortfall
            yield worth

    def _seatings(self) -> Iterator[Seating]:
        winners = {self.study.setup.seats: Counter(each.game.winners for each in self._finished)}
        for each in self._rounds:
            winners.setdefault(self.study.playout_seats, Counter()).update(each.quick_winners)
        for seats, counts in winners.items():
            parts = [Counter[float]() for _ in self.sides]
            for who, times in counts.items():
                for own, part in zip(parts, shares(self.sides, who) if who else (), strict=False):
                    own[part] += times
            if len(set(seats)) > 1:
                yield Seating(in_words(seats), list(map(share, parts)), ())
            else:
                yield Seating(in_words(seats), *zip(*map(self._against_fair, parts), strict=True))

    def _ladder(self) -> list[Rung]:
        rungs: list[Rung] = []
        for match in RUNGS:
            games = [each.skill[match] for each in self._rounds if match in each.skill]
            if not rungs:
                by_chance = mean(game.by_chance for game in games).estimate(0, 1)
                rungs.append(Rung(RANDOM, by_chance._replace(games=len(games) * QUICK_GAMES), None))
            won = share(Counter(game.won for game in games))
            rungs.append(Rung(match.bot, won, self._claim(gain_over_chance(games))))
        return rungs

    def _more_thought(self) -> tuple[Estimate, Claim]:
        """What the most thought wins against the least; or in a solitaire, how much more it wins."""
        if self.sides[1:]:
            duels = (each.skill[DUEL] for each in self._rounds if DUEL in each.skill)
            return self._against_fair(Counter(duel.won for duel in duels if duel.has_winner))
        games = (each.skill for each in self._rounds if RUNGS[-1] in each.skill)
        gain = mean(game[RUNGS[-1]].won - game[RUNGS[0]].won for game in games).estimate(-1, 1)
        return gain, self._claim(gain)

    def _against_fair(self, games: Counter[float]) -> tuple[Estimate, Claim]:
        found = share(games, fair := 1 / len(self.sides))
        return found, self._claim(found._replace(value=(found.value or 0) - fair))

    @cached_property
    def results(self) -> Results:
        """What `simulate` would say of the games that gave the positions."""
        study, setups = self.study, (self.study.setup,)
        outcomes = Outcomes.of(study.setup.rules, (each.game for each in self._rounds))
        return Results(
            Plan(setups, self.games, study.seed, study.max_decisions), Tally.of(setups, [outcomes])
        )

    @property
    def length(self) -> Estimate:
        return mean(each.game.decisions for each in self._finished).estimate(0)

    @property
    def usual_lengths(self) -> tuple[int, int] | None:
        """Four in five of the finished games lie within these."""
        lengths = sorted(each.game.decisions for each in self._finished)
        return (lengths[len(lengths) // 10], lengths[-1 - len(lengths) // 10]) if lengths else None

    @property
    def forced(self) -> Estimate:
        """The share of decisions with only one move."""
        return Ratio((each.forced, each.game.decisions) for each in self._finished).estimate(0, 1)

    @cached_property
    def lead(self) -> Lead | None:
        """By the first gauge that shows a leader at half time in a fair part of the games."""
        for gauge in ("score", "estimate"):
            races = [(each.races[gauge], each.game.winners) for each in self._finished]
            wins = Counter(
                shares(self.sides, winners)[race.half_time_leader]
                for race, winners in races
                if race.half_time_leader is not None
            )
            if wins.total() > len(races) / 4:
                return Lead(gauge, share(wins), mean(race.changes for race, _ in races).estimate(0))
        return None

    @cached_property
    def played(self) -> Counter[str]:
        """All the whole games, by their bots."""
        return sum((each.played for each in self._rounds), Counter[str]())

    @cached_property
    def stalls(self) -> list[Stalls]:
        found = []
        for bots, games in self.played.items():
            if stalled := [game for each in self._rounds for game in each.stalled.get(bots, ())]:
                rate = share(Counter({1.0: len(stalled), 0.0: games - len(stalled)}))
                found.append(Stalls(bots, len(stalled), rate, stalled[:_MOST_STALLS_SHOWN]))
        return found


def _middle_half(cards: list[Ratio]) -> list[Ratio]:
    """Against the mean of all, one very strong card would make the ordinary ones weak."""
    quarter = (len(cards) + 1) // 4
    return sorted(cards, key=lambda card: card.value)[quarter : len(cards) - quarter]


def _shunning(shortfall: Ratio, games: list[Sums]) -> Estimate:
    """From how much less than seldom a move is taken."""
    found = shortfall.estimate()
    if found.p_value is None:
        return found
    # A move that is never taken shows no spread. It must have had chances enough for that to be strange.
    never = exp(-SELDOM * fsum(sums.by_chance for sums in games))
    return found._replace(p_value=max(found.p_value, never) if (found.value or 0) > 0 else 1.0)
