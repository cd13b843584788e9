"""The third stage: seeded games of bots, which find what reading cannot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from ...dsl.base.diagnostics import Code, Diagnostic, Report, RulesetError
from ...dsl.base.shell import command_line
from ...dsl.variants.edit_notes import name_the_variant
from ...interpreter import Rules
from ...interpreter.engine import RANDOM, Meter, OutOfWork, Sieve, Trial
from .coverage import Coverage

PLAYING_WORK = 4_000_000
"""The steps after which no further game is started."""
MAX_PLAYING_WORK = 30_000_000
"""The steps after which even a game under way is given up."""

_MOST_FAULTY_GAMES = 10
_NATIVE_STEPS = 8
"""For each that the reference would have had. They take less time, even so."""


class _Enough(Exception):
    """More games would only find the same again."""


@dataclass
class _Table:
    """One number of players."""

    quick: Trial
    thorough: Trial
    sieve: Sieve | None = None


class Playing:
    """`game` and `settings` are as they were typed, for the commands that reproduce the findings."""

    def __init__(self, game: str, settings: Mapping[str, str], report: Report) -> None:
        self._game, self._settings, self._report = game, settings, report
        self._meter = Meter(MAX_PLAYING_WORK)
        self._seeds = count(1)
        self._games = self._faulty = 0

    def run(self, setups: list[Rules], examples: Meter) -> None:
        document = setups[0].ruleset.document
        try:
            tables = [self._seat(rules) for rules in setups]
            # Compiling takes about as long as one table's quick games, so the others go without.
            tables[0].sieve = Sieve(setups[0], self._meter)
            self._round(tables, PLAYING_WORK)
            if not self._report.errors:
                self._cover(tables, examples)
        except OutOfWork:
            message = (
                f"these games take more than {MAX_PLAYING_WORK:,} steps, so only {self._games:,} were played"
            )
            hint = "a game that never ends, or a fault late in one, would be missed"
            self._report.warning(Code.UNCHECKED, document.root.keys["steps"].span, message, hint)
        except RulesetError as error:
            self._add(error.diagnostics)
        except _Enough:
            pass

    def _seat(self, rules: Rules) -> _Table:
        """Plays the first game at once, so that the plainest faults wait for no other compiling."""
        quick = Trial(rules, self._meter, thorough=False)
        self._play(quick, RANDOM)
        return _Table(quick, Trial(rules, self._meter, thorough=True))

    def _round(self, tables: list[_Table], work: int) -> None:
        bots = list(tables[0].quick.rules.ruleset.bots)
        share = work // len(tables) // (3 if bots else 2)
        for table in tables:
            self._play_quickly(table, share)
            for kind, steps in [(RANDOM, share), *((bot, share // len(bots)) for bot in bots)]:
                end = self._meter.steps + steps
                while self._meter.steps <= end:
                    # With much to try, only the usual table is sure of a whole game of each kind.
                    self._play(table.thorough, kind, cut=None if table is tables[0] else end)

    def _play_quickly(self, table: _Table, steps: int) -> None:
        """Natively if it has a sieve, and otherwise, or if that ends no game, in the reference."""
        end, before = self._meter.steps + steps, self._games
        for sound, suspects in table.sieve.sift(steps * _NATIVE_STEPS) if table.sieve else ():
            self._games += sound
            for seed in suspects:
                self._play(table.quick, RANDOM, seed)
                if self._meter.steps > end:
                    return
        if self._games == before:
            while self._meter.steps <= end:
                self._play(table.quick, RANDOM)

    def _cover(self, tables: list[_Table], examples: Meter) -> None:
        coverage = Coverage((table.thorough for table in tables), (examples, self._meter))
        if any(coverage.gaps(self._games)):
            self._round(tables, 2 * PLAYING_WORK)
        if not self._report.errors:
            self._add(name_the_variant(tables[0].quick.rules.ruleset.document, coverage.gaps(self._games)))

    def _play(self, trial: Trial, kind: str, seed: int | None = None, cut: int | None = None) -> None:
        seed = next(self._seeds) if seed is None else seed

        def note(findings: Iterable[Diagnostic], when: str) -> None:
            for finding in findings:
                found = finding.with_note(f"{when}: {self._command(trial.rules, kind, seed)}")
                self._add(name_the_variant(trial.rules.ruleset.document, [found]))

        if trial.play(seed, kind, note, cut):
            self._games += 1
        else:
            self._faulty += 1
            if self._faulty == _MOST_FAULTY_GAMES:
                raise _Enough

    def _add(self, findings: Iterable[Diagnostic]) -> None:
        for finding in findings:
            self._report.add(finding)
            if finding.severity == "error" and finding.code in (Code.LIMIT, Code.ENDLESS_GAME):
                raise _Enough

    def _command(self, rules: Rules, kind: str, seed: int) -> str:
        words = ["--seed", str(seed), "--seats", kind]
        if len(rules.ruleset.player_counts) > 1:
            words += ["--players", str(rules.players)]
        for name, value in self._settings.items():
            words += ["--set", f"{name}={value}"]
        return command_line("play", self._game, *words)
