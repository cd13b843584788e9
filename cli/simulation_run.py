"""A run of `simulate` or `compare`: its options, workers, progress, Ctrl-C, failures and output."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

from ..dsl.base.limits import MAX_BOT_DECISIONS
from ..dsl.base.shell import command_line
from ..interpreter import Rules
from ..playtest.bots.seats import read_seats
from ..playtest.extras import MissingExtra
from ..playtest.reports.json_figures import as_json
from ..playtest.reports.phrases import changed_options
from ..playtest.reports.spreadsheet import Spreadsheet
from ..playtest.simulation.batches import GameFailed, Plan, Workers, WorkersFailed, batches
from ..playtest.simulation.interrupts import uninterrupted
from ..playtest.simulation.outcomes import Setup, one_line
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

_MANY_REPLAYS = 0.02
_SECONDS_BEFORE_PROGRESS = 1
_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not take a CSV file for UTF-8."""


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """These pass the fields of `Run`."""
    positive = click.IntRange(1, sys.maxsize)
    options = [
        click.option("--games", type=positive, default=1000, metavar="N", help="How many. [default: 1000]"),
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
            help="csv has a row for each game. [default: table]",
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
    """The options that the two commands share."""

    games: int
    seed: int | None
    players: int | None
    settings: dict[str, str]
    max_decisions: int
    jobs: int | None
    cluster: str | None
    format: str
    output: Path | None
    report: Path | None

    def carry_out(self, setups: Sequence[Setup]) -> None:
        if self.cluster is not None and self.jobs:
            raise click.UsageError("give --jobs or --cluster, not both")
        if self.cluster is not None and not self.cluster.strip():
            raise click.UsageError("--cluster needs an address, such as tcp://HOST:8786")
        if self.output and self.report and self.output.resolve() == self.report.resolve():
            raise click.UsageError("-o and --report name the same file")
        seed = secrets.randbelow(10**9) if self.seed is None else self.seed
        plan = Plan(tuple(setups), self.games, seed, self.max_decisions, self.format == "csv")
        try:
            if self.report:
                from ..playtest.reports.page import page  # so a missing extra is told before the run
            with destination(self.output) as write:
                results, stop = self._play(plan, write)
                if self.format != "csv":
                    is_json = self.format == "json"
                    write(json.dumps(as_json(results), indent=2) + "\n" if is_json else as_tables(results))
            if self.report:
                deliver(page(results), self.report)
            if stop:
                raise stop
        except (MissingExtra, WorkersFailed) as error:
            raise click.ClickException(str(error)) from None
        except GameFailed as failure:
            echo_diagnostics(failure.error.diagnostics)
            echo(f"\nGame {failure.game:,} failed. To see it played:", err=True)
            echo(f"  {_play_command(failure.setup, plan.seed_of(failure.game))}", err=True)
            raise click.exceptions.Exit(1) from None

    def _play(self, plan: Plan, write: Callable[[str], None]) -> tuple[Results, BaseException | None]:
        """The results so far, and what cut the run short, if it had any by then."""
        tally, sheet = Tally(), Spreadsheet(plan) if plan.keep_outcomes else None
        # Rows that stream to the terminal would tear the bar, and show progress themselves.
        wants_bar = sys.stderr.isatty() and not (sheet and not self.output and sys.stdout.isatty())
        try:
            with self._workers(plan) as workers, _progress(plan.games, wants_bar) as advance:
                if sheet:
                    write(_BYTE_ORDER_MARK * bool(self.output) + sheet.header())
                for batch in batches(plan, workers):
                    for reason in batch.tally.slow_because - tally.slow_because:
                        echo(f"Note: this runs many times slower than it could, because {reason}.", err=True)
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

    def _workers(self, plan: Plan) -> AbstractContextManager[Workers]:
        if self.cluster:
            from ..playtest.simulation.cluster import cluster

            return cluster(plan, self.cluster)
        return local_workers(plan, self.jobs or 1)


@contextmanager
def _progress(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    if not wanted:
        yield lambda games: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread may be running when the workers are forked
    with tqdm(total=games, unit=" games", delay=_SECONDS_BEFORE_PROGRESS, leave=False, miniters=1) as bar:
        yield bar.update


def _play_command(setup: Setup, seed: int) -> str:
    words = ["--seed", str(seed), "--seats", ",".join(setup.seats)]
    if setup.rules.players != setup.rules.ruleset.default_players:
        words += ["--players", str(setup.rules.players)]
    for setting in changed_options(setup):
        words += ["--set", setting]
    return command_line("play", setup.game, *words)
