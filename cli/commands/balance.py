"""`cardwright balance`."""

import json
import sys
from functools import partial
from typing import Any

import click

from ...interpreter.engine import RANDOM, slow_because
from ...playtest.balance.findings import Evidence, Findings
from ...playtest.balance.study import USUAL_SEATS, Study
from ...playtest.bots.seats import are_simple, read_seats
from ...playtest.reports.balance_data import balance_csv, balance_json
from ...playtest.simulation.interrupts import uninterrupted
from ...playtest.simulation.jobs import WorkersFailed, batches
from ..arguments import load_rules
from ..destination import deliver
from ..simulation_run import (
    BYTE_ORDER_MARK,
    SEATS_HELP,
    Run,
    failures_explained,
    note_slowness,
    progress,
    run_options,
    setup_of,
    warn_of_invariants,
)
from ..terminal.balance_tables import balance_tables

_GAMES_HELP = "How many games give the positions. [default: about a minute's work]"
_PLAYOUTS_HELP = f"Who plays on after a move that is tried: {RANDOM}, uniform, or the game's own bot."
_PARTS = 1000
"""Of the progress bar, when it does not count games."""


@click.command()
@click.argument("game")
@click.option("--seats", default=USUAL_SEATS, metavar="BOTS", help=f"{SEATS_HELP} [default: {USUAL_SEATS}]")
@click.option("--playouts-by", default=RANDOM, metavar="BOT", help=f"{_PLAYOUTS_HELP} [default: {RANDOM}]")
@partial(run_options, games=_GAMES_HELP, row="move")
def balance(game: str, seats: str, playouts_by: str, **options: Any) -> None:
    """Find the cards that are too strong or too weak.

    It also tells whether the seats are fair, how much skill counts, and how the games go. Ctrl-C prints
    the findings so far.
    """
    run = Run(**options)
    rules = load_rules(game, run.settings, run.players)
    playout_seats = read_seats(rules, playouts_by, humans=False)
    if not are_simple(playout_seats):
        raise click.UsageError("search is too slow for --playouts-by; give it to --seats")
    study = Study(
        setup_of(game, rules, seats), playout_seats, run.settled_seed(), run.games, run.max_decisions
    )
    with failures_explained():
        if run.report:
            from ...playtest.reports.page import balance_page  # so a missing extra is told before the run
        if reason := slow_because(rules):
            note_slowness(reason)
        warn_of_invariants([study.setup], study.games, study.seed)
        found, stop = _gather(run, study)
        deliver(_written(run, found), run.output)
        if run.report:
            deliver(balance_page(found), run.report)
        if stop:
            raise stop


def _gather(run: Run, study: Study) -> tuple[Findings, BaseException | None]:
    """The findings so far, and what cut the study short, if it had any by then."""
    evidence, total, shown = Evidence(study), study.asked or _PARTS, 0
    try:
        with (
            run.workers(study) as workers,
            progress(total, sys.stderr.isatty(), bool(study.asked)) as advance,
        ):
            for batch in batches(study, workers):
                with uninterrupted():
                    evidence.add(batch.rounds)
                if evidence.is_enough:
                    break
                advance((done := round(evidence.done * total)) - shown)
                shown = done
    except (KeyboardInterrupt, WorkersFailed) as stop:
        if not evidence.rounds:
            raise
        return Findings(evidence), stop
    return Findings(evidence), None


def _written(run: Run, found: Findings) -> str:
    if run.format == "csv":
        return BYTE_ORDER_MARK * bool(run.output) + balance_csv(found)
    return json.dumps(balance_json(found), indent=2) + "\n" if run.format == "json" else balance_tables(found)
