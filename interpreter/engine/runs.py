"""Many games of simple bots, played natively. The reference plays again those that trap."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model.types import Kind, Type
from ..chance import game_seed
from ..errors import Unsuited
from ..layout import DRAWN, sees
from ..rules import Rules
from ..view.values import Values
from .autoplay import Outcome, ending_of, play_simply
from .doubts import Doubts

Column = list[Any]


class Outcomes(NamedTuple):
    """What `Outcome` has for one game, with a column in place of each value, since that is quicker to sum."""

    endings: Column
    winners: Column
    decisions: Column
    choices: Column
    scores: list[Column]
    fired: list[Column]
    measures: list[tuple[Column, Column]]
    """None where a game is unfinished."""

    @classmethod
    def of(cls, rules: Rules, games: Iterable[Outcome] = ()) -> "Outcomes":
        scores, fired = (
            [Column() for _ in each] for each in (range(rules.players), rules.lowered.layout.counters)
        )
        found = cls([], [], [], [], scores, fired, [([], []) for _ in rules.ruleset.measures])
        for place, game in enumerate(games):
            found.put(place, game)
        return found

    def columns(self) -> list[Column]:
        return [*self[:4], *self.scores, *self.fired, *(each for pair in self.measures for each in pair)]

    def put(self, place: int, game: Outcome) -> None:
        measures = game.measures or [(None, None)] * len(self.measures)
        values = *game[:4], *game.scores, *game.fired, *(each for pair in measures for each in pair)
        for column, value in zip(self.columns(), values, strict=True):
            column[place : place + 1] = [value]

    def cut(self, games: int) -> None:
        for column in self.columns():
            del column[games:]

    def rows(self) -> Iterator[Outcome]:
        for place, ending in enumerate(self.endings):
            scores, fired = (tuple(column[place] for column in each) for each in (self.scores, self.fired))
            measures = (
                () if ending is None else tuple((value[place], by[place]) for value, by in self.measures)
            )
            yield Outcome(
                ending,
                self.winners[place],
                self.decisions[place],
                self.choices[place],
                scores,
                fired,
                measures,
            )


class Run(NamedTuple):
    """Its outcomes stop short of the first game in which a rule or a measure fails."""

    outcomes: Outcomes
    replayed: int = 0
    """The games in which native code trapped."""
    slow_because: str = ""
    """Why it could play none of them, for the user."""
    doubts: Doubts | None = None


def prepare(rules: Rules) -> None:
    """Compiles what `play_run` needs. Raises RulesetError if a starting value fails."""
    _ = rules.native


def slow_because(rules: Rules) -> str:
    """Why native code cannot play these rules, if it cannot. It is compiled to find out."""
    return str(rules.native) if isinstance(rules.native, Unsuited) else ""


def play_each(rules: Rules, play: Callable[[int], Outcome], run: int, games: range) -> Outcomes:
    """`play` takes a game's seed."""
    outcomes = Outcomes.of(rules)
    with suppress(RulesetError):
        for place, game in enumerate(games):
            outcomes.put(place, play(game_seed(run, game)))
    return outcomes


def play_run(rules: Rules, kinds: Sequence[str], run: int, games: range, limit: int) -> Run:
    """The games of these numbers, each to its end or to `limit` decisions."""
    if isinstance(native := rules.native, Unsuited):
        return Run(
            play_each(rules, lambda seed: play_simply(rules, kinds, seed, limit), run, games), 0, str(native)
        )
    from ..native.games import numbered  # the first prompt does not wait for it

    played = native.play(run, games, numbered(rules.ruleset, kinds), limit)
    outcomes = named(rules, played.figures())
    for place in played.trapped:
        try:
            outcomes.put(place, play_simply(rules, kinds, game_seed(run, games[place]), limit))
        except RulesetError:
            outcomes.cut(place)
            break
    return Run(outcomes, len(played.trapped))


def named(rules: Rules, figures: Iterator[Column]) -> Outcomes:
    layout, values = rules.lowered.layout, Values(rules.lowered.layout)

    def public(column: Column, type: Type) -> Column:
        is_truth = type.kind is Kind.TRUTH
        return _mapped(column, lambda value: bool(value) if is_truth else values.public(value, type))

    return Outcomes(
        _mapped(next(figures), ending_of),
        _mapped(
            next(figures), lambda mask: tuple(seat for seat in (*DRAWN, *layout.seats) if sees(seat, mask))
        ),
        next(figures),
        next(figures),
        [next(figures) for _ in layout.seats],
        [next(figures) for _ in layout.counters],
        [
            (value := next(figures), public(next(figures), each.by.type) if each.by else [None] * len(value))
            for each in rules.ruleset.measures.values()
        ],
    )


def _mapped(column: Column, change: Callable[[Any], Any]) -> Column:
    changed = {value: None if value is None else change(value) for value in set(column)}
    return list(map(changed.__getitem__, column))
