"""Measures compiling a game natively, as a ratio to reading and starting it.

    python benchmarks/compiling.py                     every shipped game
    python benchmarks/compiling.py --against PYTHON    with the reading and starting of another Cardwright

Each is timed in a fresh process, in processor time, with the imports that it needs beyond the interpreter's.
The last two columns count the interpreter's own imports as a part of starting, as a user waits for those too.
"""

import subprocess
import sys
from statistics import median

import click

from cardwright.dsl.reader.files import shipped_names

TIMED = """
import gc, sys, time
gc.set_threshold(500_000)
{before}
started = time.process_time()
{timed}
print(time.process_time() - started)
"""
IMPORT, START = "from cardwright.interpreter import load", "load(sys.argv[1]).start(1)"
STARTING = TIMED.format(before=IMPORT, timed=START)
IMPORTING_TOO = TIMED.format(before="", timed=f"{IMPORT}; {START}")
COMPILING = TIMED.format(before=f"{IMPORT}; rules = load(sys.argv[1]); rules.lowered", timed="rules.native")


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1))
@click.argument("games", nargs=-1)
@click.option("--against", default=sys.executable, metavar="PYTHON")
@click.option("--rounds", default=3, show_default=True)
def main(games: tuple[str, ...], against: str, rounds: int) -> None:
    click.echo("| ruleset | compiling | reading and starting | ratio | with imports | ratio |")
    click.echo("| --- | ---: | ---: | ---: | ---: | ---: |")
    for game in games or shipped_names():
        runs = [(sys.executable, COMPILING), (against, STARTING), (against, IMPORTING_TOO)]
        times = [
            [float(subprocess.check_output([python, "-c", code, game])) for python, code in runs]
            for _ in range(rounds)
        ]
        compiling, *others = map(median, zip(*times, strict=True))
        beside = " | ".join(f"{starting:.2f} s | {compiling / starting:.2f}" for starting in others)
        click.echo(f"| `{game}` | {compiling:.2f} s | {beside} |")


if __name__ == "__main__":
    main()
