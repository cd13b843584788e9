"""Times `cardwright check` and `simulate` on hostile and on huge rulesets.

    python benchmarks/limits.py                    all the tables
    python benchmarks/limits.py refused growing    only these
    python benchmarks/limits.py --only alias       only the rulesets with this in their name

The rulesets are in tests/playtest/audit/strangers.py. Except in "growing", each is run in a fresh
process with 1 GB of memory, start-up included. Times are processor time, since a busy machine disturbs that
less than it does wall time. The exit status is 1 if a row misses its target.
"""

import gc
import os
import re
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import click

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.playtest.audit import strangers  # noqa: E402
from tests.playtest.audit.checking_tools import cardwright, save  # noqa: E402

MEMORY = 2**30
REFUSAL_SECONDS = 2
GIVE_UP_SECONDS = 30
GROWTH = 15
"""How many times as long a ruleset of ten times the size may take."""
MAIN = "from cardwright.cli.main import main; main()"


@dataclass
class Run:
    status: int
    output: str
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        codes = dict.fromkeys(re.findall(r"^\w+\[([\w-]+)\]", self.output, re.MULTILINE))
        verdict = ", ".join(codes) or ("ok" if self.status == 0 else self.output.strip()[-200:])
        return f"{self.seconds:6.2f} s {self.megabytes:4} MB  exit {self.status}  {verdict}"


def cap(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def run_on(files: object, command: str, *flags: str) -> Run:
    with TemporaryDirectory() as folder:
        save(Path(folder), files)
        with subprocess.Popen(
            [sys.executable, "-c", MAIN, command, "game.yaml", *flags],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: cap(GIVE_UP_SECONDS),
        ) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    return Run(process.returncode, output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def refused(case):
    code, make = case
    run = run_on(make(), "check")
    return run.status == 1 and f"error[{code}]" in run.output and run.seconds <= REFUSAL_SECONDS, run


def at_the_limit(make):
    run = run_on(make(), "check")
    return run.status == 0 and "[unchecked]" not in run.output, run


def costly(make):
    run = run_on(make(), "check")
    return run.status in (0, 1) and "Traceback" not in run.output, run


def simulated(make):
    """A long game may take its time, as it does in play, so only its first decisions are made."""
    run = run_on(make(), "simulate", "--games=2", "--max-decisions=20", "--jobs=1", "--seed=1")
    return run.status in (0, 1) and "Traceback" not in run.output, run


def growing(make):
    """In this process and with --quick, since start-up and a fixed amount of play would flatter the ratio."""
    seconds = []
    with TemporaryDirectory() as folder:
        for size in (3, 200, 2000):  # the first only warms up
            save(Path(folder), make(size))
            gc.collect()
            start = process_time()
            status = cardwright(folder, "check", "game.yaml", "--quick").exit_code
            seconds.append(process_time() - start)
    ratio = seconds[2] / seconds[1]
    return (
        ratio <= GROWTH and not status,
        f"200: {seconds[1]:4.2f} s  2,000: {seconds[2]:4.2f} s  x{ratio:4.1f}",
    )


TABLES = {
    "refused": (refused, strangers.REFUSED),
    "at-the-limit": (at_the_limit, strangers.AT_THE_LIMIT),
    "growing": (growing, strangers.GROWING),
    "costly": (costly, strangers.COSTLY),
    "simulated": (
        simulated,
        {name: make for name, (_, make) in strangers.REFUSED.items()}
        | strangers.AT_THE_LIMIT
        | strangers.COSTLY,
    ),
}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--only", default="", help="A pattern for the rulesets' names.")
def main(tables: tuple[str, ...], only: str) -> None:
    misses = 0
    for table in tables or TABLES:
        measure, cases = TABLES[table]
        click.echo(f"\n{table}")
        for name, case in cases.items():
            if re.search(only, name):
                passed, figures = measure(case)
                misses += not passed
                click.echo(f"{'' if passed else 'MISS':4} {name:48} {figures}")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
