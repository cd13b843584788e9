"""The third stage: seeded games of bots, which find what reading cannot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from random import Random

from ...dsl.base.diagnostics import Code, Diagnostic, Report, RulesetError
from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...dsl.base.shell import command_line
from ...dsl.variants.edit_notes import name_the_variant
from ...interpreter import Rules
from ...interpreter.chance import derive
from ...interpreter.layout import DECISION, State
from ...interpreter.machine import Machine
from ...interpreter.program import Program
from ..bots.preferences import favourites
from ..bots.seats import RANDOM
from .coverage import Coverage
from .inspection import inspect_position, inspect_result
from .meter import Meter, OutOfWork
from .obstacles import with_obstacles

PLAYING_WORK = 4_000_000
"""The steps after which no further game is started."""
MAX_PLAYING_WORK = 30_000_000
"""The steps after which even a game under way is given up."""

_MOST_FAULTY_GAMES = 10
_INSPECTED_EVERY = 16
_STARTING_A_GAME = 1_000
_INSPECTING = 8_000


class _Enough(Exception):
    """More games would only find the same again."""


@dataclass
class _Table:
    """One number of players, in both builds."""

    fast: Program
    traced: Program


class Playing:
    """`game` and `settings` are as they were typed, for the commands that reproduce the findings."""

    def __init__(self, game: str, settings: Mapping[str, str], report: Report) -> None:
        self._game, self._settings, self._report = game, settings, report
        self._meter = Meter(MAX_PLAYING_WORK)
        self._seeds = count(1)
        self._games = self._faulty = 0
        self._fired: set[str] = set()

    def run(self, setups: list[Rules], examples: Meter) -> None:
        document = setups[0].ruleset.document
        try:
            tables = [self._seat(rules) for rules in setups]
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
        fast = self._meter.build(rules, traced=False)
        self._play(fast, RANDOM)
        return _Table(fast, self._meter.build(rules, traced=True))

    def _round(self, tables: list[_Table], work: int) -> None:
        """The fast build plays many games. The traced one tests invariants and notes what is reached."""
        bots = list(tables[0].fast.ruleset.bots)
        share = work // len(tables) // (3 if bots else 2)
        for table in tables:
            for program, kinds in ((table.fast, [RANDOM]), (table.traced, [RANDOM]), (table.traced, bots)):
                for kind in kinds:
                    end = self._meter.steps + share // len(kinds)
                    # With much to try, only the usual table is sure of a whole game of each kind.
                    cut = None if table is tables[0] or not program.traced else end
                    while self._meter.steps <= end:
                        self._play(program, kind, cut)

    def _cover(self, tables: list[_Table], examples: Meter) -> None:
        coverage = Coverage((table.traced for table in tables), (examples, self._meter), self._fired)
        if any(coverage.gaps(self._games)):
            self._round(tables, 2 * PLAYING_WORK)
        if not self._report.errors:
            self._add(name_the_variant(tables[0].fast.ruleset.document, coverage.gaps(self._games)))

    def _play(self, program: Program, kind: str, cut: int | None = None) -> None:
        seed, meter, bot = next(self._seeds), self._meter, program.ruleset.bots.get(kind)
        draw, whim = Random(derive(seed, RANDOM)).random, Random(seed)
        size, asked = len(program.layout.initial), set()
        states: list[State] = []  # a game that fails as it starts gives no machine

        def note(findings: Iterable[Diagnostic], how: str) -> None:
            for finding in findings:
                found = finding.with_note(f"{how}: {self._command(program, kind, seed)}")
                self._add(name_the_variant(program.ruleset.document, [found]))

        try:
            meter.spend(_STARTING_A_GAME + size)
            machine = Machine.start(program, seed, prepare=states.append)
            while True:
                question = machine.state[DECISION]
                if program.traced and (question not in asked or not whim.randrange(_INSPECTED_EVERY)):
                    asked.add(question)
                    meter.spend(_INSPECTING + 2 * size)
                    note(
                        inspect_position(machine, whim, meter),
                        f"after {machine.decisions:,} decisions of this game",
                    )
                if machine.over or machine.decisions == MAX_BOT_DECISIONS or (cut and meter.steps > cut):
                    break
                meter.ticks += size if bot else 0
                machine.take(*machine.random_choice(draw, favourites(bot, machine) if bot else None))
        except RulesetError as error:
            note((with_obstacles(each, program, states[0]) for each in error.diagnostics), "to see it happen")
            self._faulty += 1
            if self._faulty == _MOST_FAULTY_GAMES:
                raise _Enough from None
            return
        self._games += 1
        self._fired.update(
            name for (what, name), times in machine.fired().items() if times and what == "rule"
        )
        if machine.over:
            note(inspect_result(machine), "at the end of this game")
        elif machine.decisions == MAX_BOT_DECISIONS:
            note([_endless(machine, kind)], "to see it happen")

    def _add(self, findings: Iterable[Diagnostic]) -> None:
        for finding in findings:
            self._report.add(finding)
            if finding.severity == "error" and finding.code in (Code.LIMIT, Code.ENDLESS_GAME):
                raise _Enough

    def _command(self, program: Program, kind: str, seed: int) -> str:
        words = ["--seed", str(seed), "--seats", kind]
        if len(program.ruleset.player_counts) > 1:
            words += ["--players", str(len(program.layout.seats))]
        for name, value in self._settings.items():
            words += ["--set", f"{name}={value}"]
        return command_line("play", self._game, *words)


def _endless(machine: Machine, kind: str) -> Diagnostic:
    """Bots that always prefer the same thing may stall a sound game, so for them it is only a warning."""
    span = machine.program.decisions[machine.state[DECISION]].span
    message = f"a game of {kind} bots has not ended after {MAX_BOT_DECISIONS:,} decisions, and is still here"
    hint = 'see that play must come to an "end", or give a way out "last_resort"'
    return Diagnostic("error" if kind == RANDOM else "warning", Code.ENDLESS_GAME, span, message, hint)
