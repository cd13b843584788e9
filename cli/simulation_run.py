"""A run of `simulate`, `compare` or `balance`: options, workers, progress, Ctrl-C, failures and output."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ..dsl.base.limits import MAX_BOT_DECISIONS
from ..interpreter import Rules
from ..playtest.bots.seats import read_seats
from ..playtest.extras import MissingExtra
from ..playtest.reports.json_figures import as_json
from ..playtest.reports.phrases import file_to_play, play_command
from ..playtest.reports.spreadsheet import Spreadsheet
from ..playtest.simulation.batches import Plan
from ..playtest.simulation.interrupts import uninterrupted
from ..playtest.simulation.jobs import B, GameFailed, Job, Workers, WorkersFailed, batches
from ..playtest.simulation.outcomes import Setup, one_line
from ..playtest.simulation.rehearsal import broken_invariants
from ..playtest.simulation.results import Results
from ..playtest.simulation.tally import Tally
from ..playtest.simulation.workers import MAX_JOBS, local_workers
from .arguments import players_option, set_option
from .destination import deliver, destination, output_option, report_option
from .terminal.output import echo, echo_diagnostics
from .terminal.result_tables import as_tables

SEATS_HELP = (
    "A bot for each seat, parted by commas, or one for all: random, uniform, search, or the game's own."
)

_USUAL_GAMES = 1000
_MANY_REPLAYS = 0.02
_SECONDS_BEFORE_PROGRESS = 1
BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not take a CSV file for UTF-8."""


Command = Callable[..., None]


def run_options(
    command: Command, games: str = f"How many. [default: {_USUAL_GAMES}]", row: str = "game"
) -> Command:
    """These pass the fields of `Run`. `games` and `row` are for the help."""
    positive = click.IntRange(1, sys.maxsize)
    options = [
        click.option("--games", type=positive, metavar="N", help=games),
        click.option("--seed", type=int, metavar="N", help="The same seed gives the same figures."),
        players_option,
        set_option,
        click.option(
            "--max-decisions",
            type=positive,
            default=MAX_BOT_DECISIONS,
            metavar="N",
            help=f"A game that is longer counts as unfinished. [default: {MAX_BOT_DECISIONS}]",
        ),
        click.option("--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Use N local processes."),
        click.option("--cluster", metavar="ADDRESS", help="Use the Dask scheduler at this address."),
        click.option(
            "--format",
            type=click.Choice(["table", "json", "csv"]),
            default="table",
            help=f"csv has a row for each {row}. [default: table]",
        ),
        output_option,
        report_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def setup_of(game: str, rules: Rules, seats: str, label: str = "") -> Setup:
    return Setup(game, rules, read_seats(rules, seats, humans=False), one_line(label))


@dataclass
class Run:
    """The options that the commands share."""

    games: int | None
    seed: int | None
    players: int | None
    settings: dict[str, str]
    max_decisions: int
    jobs: int | None
    cluster: str | None
    format: str
    output: Path | None
    report: Path | None

    def settled_seed(self) -> int:
        """Raises UsageError if the options do not go together."""
        if self.cluster is not None and self.jobs:
            raise click.UsageError("give --jobs or --cluster, not both")
        if self.cluster is not None and not self.cluster.strip():
            raise click.UsageError("--cluster needs an address, such as tcp://HOST:8786")
        if self.output and self.report and self.output.resolve() == self.report.resolve():
            raise click.UsageError("-o and --report name the same file")
        return secrets.randbelow(10**9) if self.seed is None else self.seed

    def carry_out(self, setups: Sequence[Setup]) -> None:
        games = self.games or _USUAL_GAMES
        plan = Plan(tuple(setups), games, self.settled_seed(), self.max_decisions, self.format == "csv")
        with failures_explained():
            if self.report:
                from ..playtest.reports.page import page  # so a missing extra is told before the run
            warn_of_invariants(plan.setups, plan.games, plan.seed)
            with destination(self.output) as write:
                results, stop = self._play(plan, write)
                if self.format != "csv":
                    is_json = self.format == "json"
                    write(json.dumps(as_json(results), indent=2) + "\n" if is_json else as_tables(results))
            if self.report:
                deliver(page(results), self.report)
            if stop:
                raise stop

    def _play(self, plan: Plan, write: Callable[[str], None]) -> tuple[Results, BaseException | None]:
        """The results so far, and what cut the run short, if it had any by then."""
        tally, sheet = Tally(), Spreadsheet(plan) if plan.keep_outcomes else None
        # Rows that stream to the terminal would tear the bar, and show progress themselves.
        wants_bar = sys.stderr.isatty() and not (sheet and not self.output and sys.stdout.isatty())
        try:
            with self.workers(plan) as workers, progress(plan.games, wants_bar) as advance:
                if sheet:
                    write(BYTE_ORDER_MARK * bool(self.output) + sheet.header())
                for batch in batches(plan, workers):
                    for reason in batch.tally.slow_because - tally.slow_because:
                        note_slowness(reason)
                    with uninterrupted():
                        tally.add(batch.tally)
                        if sheet:
                            write(sheet.rows(batch))
                    advance(len(batch.games))
        except (KeyboardInterrupt, WorkersFailed) as stop:
            if not tally.games:
                raise
            return Results(plan, tally), stop
        if tally.replayed > tally.games * _MANY_REPLAYS:
            cause = (
                "met a number or a list too large for native code, and were played again many times slower"
            )
            echo(f"Note: {tally.replayed:,} games {cause}. The figures are the same.", err=True)
        return Results(plan, tally), None

    def workers(self, job: Job[B]) -> AbstractContextManager[Workers[B]]:
        if self.cluster:
            from ..playtest.simulation.cluster import cluster

            return cluster(job, self.cluster)
        return local_workers(job, self.jobs or 1)


def warn_of_invariants(setups: Sequence[Setup], games: int, seed: int) -> None:
    for failure in broken_invariants(setups, games, seed):
        echo_diagnostics([replace(each, severity="warning") for each in failure.error.diagnostics])
        echo("\nThe run goes on, but its figures may be wrong. To see the invariant break:", err=True)
        echo(f"  {play_command(failure.setup, failure.seed)}\n", err=True)


def note_slowness(reason: str) -> None:
    echo(f"Note: this runs many times slower than it could, because {reason}.", err=True)


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except (MissingExtra, WorkersFailed) as error:
        raise click.ClickException(str(error)) from None
    except GameFailed as failure:
        echo_diagnostics(failure.error.diagnostics)
        how = ":"
        if variant := failure.setup.variant:
            how = f", save this as {file_to_play(failure.setup)}:\n\n{variant}\n\nand then run:"
        echo(f"\nGame {failure.game:,} failed. To see it played{how}", err=True)
        echo(f"  {play_command(failure.setup, failure.seed)}", err=True)
        raise click.exceptions.Exit(1) from None


@contextmanager
def progress(total: int, wanted: bool, in_games: bool = True) -> Iterator[Callable[[int], object]]:
    if not wanted:
        yield lambda done: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread may be running when the workers are forked
    look = None if in_games else "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(
        total=total, unit=" games", bar_format=look, delay=_SECONDS_BEFORE_PROGRESS, leave=False, miniters=1
    ) as bar:
        yield bar.update
