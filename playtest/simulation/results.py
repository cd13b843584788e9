"""The figures of a run, in the order and under the names that every output uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...dsl.model.types import Kind
from ...interpreter.engine import Board, Doubts
from .batches import Plan
from .intervals import FEW_GAMES, Estimate, difference, estimate
from .outcomes import Setup, one_line
from .significance import beyond_chance
from .tally import CHOICES, DRAWS, FINISHED, LENGTH, MAX_GROUPS, SHARED_WINS, UNFINISHED, Key, Tally

_RATES = ("win", "draws", "shared_wins", "unfinished", "ending")


class Figure(NamedTuple):
    """One figure under each setup, or None where a setup has no such thing. The first has no difference."""

    key: Key
    label: str
    is_rate: bool
    estimates: tuple[Estimate | None, ...]
    differences: tuple[Estimate | None, ...]

    @property
    def is_idle(self) -> bool:
        """Whether this is an action or a rule that never fired."""
        return self.key.kind in ("action", "rule") and not any(e and e.value for e in self.estimates)


class Section(NamedTuple):
    """Figures that stand under one heading."""

    title: str
    figures: list[Figure]

    @property
    def rows(self) -> list[Figure]:
        """Those that a table or a chart shows."""
        return [figure for figure in self.figures if not figure.is_idle]


@dataclass
class Results:
    """What a plan has found, perhaps before its end."""

    plan: Plan
    tally: Tally

    @cached_property
    def sections(self) -> list[Section]:
        return [section for section in self._sections() if section.figures]

    @property
    def figures(self) -> list[Figure]:
        return [figure for section in self.sections for figure in section.figures]

    @cached_property
    def clear_differences(self) -> list[list[Key]]:
        """For each setup, the figures in which it differs from the first, allowing for all that are tried."""
        p_values = {
            (setup, figure.key): found.p_value
            for figure in self.figures
            for setup, found in enumerate(figure.differences)
            if found and found.p_value is not None
        }
        clear, setups = beyond_chance(p_values), range(len(self.plan.setups))
        return [[figure.key for figure in self.figures if (setup, figure.key) in clear] for setup in setups]

    def _sections(self) -> Iterator[Section]:
        setups = self.plan.setups
        seats = range(1, max(setup.rules.players for setup in setups) + 1)
        for kind, title in (("win", "Win rate"), ("score", "Mean score")):
            yield self._section(title, {Key(kind, str(seat)): self._seat_label(seat) for seat in seats})
        outcomes = {DRAWS: "no winner (a draw, or all lose)", SHARED_WINS: "shared win (a tie, or all win)"}
        if len(seats) == 1:
            outcomes = {DRAWS: "drawn"} if any(_has(setup, DRAWS) for setup in setups) else {}
        yield self._section("Games", outcomes | {UNFINISHED: "unfinished"})
        yield self._section("Endings", self._groups(Key("ending")))
        yield self._section("Length", {LENGTH: "decisions a game"})
        yield self._section("Choices", {CHOICES: "legal actions a decision"})
        measures = {name: m for setup in setups for name, m in setup.rules.ruleset.measures.items()}
        entries: dict[tuple[str, str], dict[Key, str]] = {}
        for name, measure in measures.items():
            key = Key("measure", name)
            by = one_line(measure.by.span.written) if measure.by else ""
            groups = {group: f"{by} = {text}" for group, text in self._groups(key).items()}
            # An item that "where" has always left out gets no line.
            is_taken = any(self.tally.totals[n, Key("measured", name)] for n in range(len(setups)))
            if is_taken or name == measure.entry:
                entries.setdefault((measure.entry, measure.about), {}).update({key: name} | groups)
        for (entry, about), labels in entries.items():
            yield self._section(one_line(about) or entry, labels)
        counters = [Key(*counter) for setup in setups for counter in Board(setup.rules).counters]
        for kind, title in (("action", "Actions, times a game"), ("rule", "Rules, times a game")):
            yield self._section(title, {key: key.name for key in counters if key.kind == kind})

    def _seat_label(self, seat: int) -> str:
        kinds = {kind for setup in self.plan.setups for kind in setup.seats[seat - 1 : seat]}
        return f"seat {seat}" + (f" ({kinds.pop()})" if len(kinds) == 1 else "")

    def _groups(self, family: Key) -> dict[Key, str]:
        return {key: key.group[-1] for key in self.tally.groups(family) if key.group}

    def _section(self, title: str, labels: dict[Key, str]) -> Section:
        return Section(title, [self._figure(key, label) for key, label in labels.items()])

    def _figure(self, key: Key, label: str) -> Figure:
        having = {n: setup for n, setup in enumerate(self.plan.setups) if _has(setup, key)}
        is_rate = all(_is_rate(setup, key) for setup in having.values())
        numbers = range(len(self.plan.setups))
        estimates = (estimate(self.tally, n, key, is_rate) if n in having else None for n in numbers)
        differences = (
            difference(self.tally, n, key, is_rate) if n and {0, n} <= having.keys() else None
            for n in numbers
        )
        return Figure(key, label, is_rate, tuple(estimates), tuple(differences))

    @property
    def origin(self) -> str:
        return f"seed {self.plan.seed}"

    @property
    def why_unfinished(self) -> str:
        return f"had not ended after {self.plan.max_decisions:,} decisions"

    @property
    def cautions(self) -> list[str]:
        """What a reader must know before trusting the figures."""
        plan, tally, notes = self.plan, self.tally, []
        if tally.games < plan.games:
            notes.append(f"Stopped after {tally.games:,} of {plan.games:,} games.")
        for number, setup in enumerate(plan.setups):
            which = f"With {setup.label}, " if setup.label else ""
            if number in tally.doubts:
                notes += [
                    f"{which}search {note}" if which else f"Search {note}"
                    for note in doubts_in_words(tally.doubts[number])
                ]
            if unfinished := tally.totals[number, UNFINISHED]:
                notes.append(
                    f"{which}{unfinished:,} of {tally.games:,} games "
                    f"{self.why_unfinished}. The other figures leave them out."
                )
        if 0 < min(tally.totals[n, FINISHED] for n in range(len(plan.setups))) < FEW_GAMES:
            notes.append(f"With fewer than {FEW_GAMES} finished games, the intervals of means are rough.")
        for section in self.sections:
            if sum(bool(figure.key.group) for figure in section.figures) == MAX_GROUPS:
                notes.append(f'"{section.title}" lists only the first {MAX_GROUPS} values.')
        return notes


def doubts_in_words(doubts: Doubts) -> Iterator[str]:
    """Where search did less well than it should."""
    if doubts.loose:
        yield (
            f"could not explain {doubts.loose:,} of the {doubts.followed:,} moves that it saw, "
            "and guessed loosely at the hidden cards there."
        )
    if doubts.failed:
        yield (
            f"gave up {doubts.failed:,} of its {doubts.playouts:,} playouts, "
            "where a rule failed or a number or a list was too large."
        )
    if doubts.hasty:
        yield (
            f"made {doubts.hasty:,} of its {doubts.decisions:,} choices without native code, "
            "and is far weaker so."
        )
    if doubts.blind:
        yield f"was lost, and made {doubts.blind:,} of its {doubts.decisions:,} choices at random."


def _has(setup: Setup, key: Key) -> bool:
    match key.kind:
        case "win" | "score":
            return int(key.name) <= setup.rules.players
        case "draws":
            return setup.rules.players > 1 or setup.rules.ruleset.has_draws
        case "shared_wins":
            return setup.rules.players > 1
        case "measure":
            return key.name in setup.rules.ruleset.measures
        case "action" | "rule":
            return (key.kind, key.name) in Board(setup.rules).counters
    return True


def _is_rate(setup: Setup, key: Key) -> bool:
    if key.kind == "measure":
        return setup.rules.ruleset.measures[key.name].value.kind is Kind.TRUTH
    return key.kind in _RATES
