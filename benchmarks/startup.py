"""Measures the time to the first prompt, as a ratio to importing click, lark, yaml and jsonschema.

    python benchmarks/startup.py                  the three founding games
    python benchmarks/startup.py hearts klondike  only these games

Each round starts a fresh Python for the yardstick and for `cardwright play`, in a terminal and through a
pipe, so that all meet the same load. A ratio is the median of its rounds. Each process is stopped as soon as
it has written its prompt, and its processor time stands beside the wall time, since a busy machine disturbs
that less. Bytecode is warm, and the other seats play at random.

In a terminal the prompt is drawn, and keys are taken, before the line editor has been imported. The row
"editor" is the time until that too is ready, and echoes them.
"""

import os
import platform
import pty
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from cardwright.interpreter import load

TARGET = 3
YARDSTICK = "import click, lark, yaml, jsonschema; print('\\n>', flush=True); input()"
PLAY = "from cardwright.cli.main import main; main()"
PROMPT, EDITOR = b"\n>", b"\x1b[0m>"

Times = tuple[float, float]
"""Wall and processor seconds."""


def seconds_until(mark: bytes, arguments: list[str], environment: dict[str, str], in_terminal: bool) -> Times:
    ours, theirs = pty.openpty() if in_terminal else os.pipe()
    started = perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-c", *arguments],
        stdin=theirs if in_terminal else subprocess.PIPE,
        stdout=theirs,
        env=environment,
    )
    os.close(theirs)
    written = b""
    while mark not in written:
        chunk = os.read(ours, 65536)
        if not chunk:
            raise click.ClickException(f"no prompt came from {arguments}")
        written += chunk
    wall = perf_counter() - started
    process.kill()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    os.close(ours)
    return wall, usage.ru_utime + usage.ru_stime


@click.command(help=__doc__)
@click.argument("games", nargs=-1)
@click.option("--rounds", default=9, show_default=True)
def main(games: tuple[str, ...], rounds: int) -> None:
    click.echo(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    click.echo(f"{'game':14}{'where':10}{'wall':>7}{'ratio':>7}{'cpu':>9}{'ratio':>7}   target {TARGET}")
    with TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "XDG_DATA_HOME": folder, "TERM": "xterm"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for game in games or ("youscout", "royal-game", "yin-yang"):
            # A bot's thinking before the first prompt is no part of starting up.
            seats = ",".join(["human", *["random"] * (load(game).players - 1)])
            play = [PLAY, "play", game, "--seed", "1", "--seats", seats]
            for through, mark in (("pipe", PROMPT), ("terminal", PROMPT), ("editor", EDITOR)):
                where = environment, through != "pipe"
                pairs = [
                    (seconds_until(PROMPT, [YARDSTICK], *where), seconds_until(mark, play, *where))
                    for _ in range(rounds + 1)
                ][1:]
                wall, cpu = (median(ours[n] for _, ours in pairs) for n in (0, 1))
                by_wall, by_cpu = (median(ours[n] / theirs[n] for theirs, ours in pairs) for n in (0, 1))
                verdict = "within" if by_wall <= TARGET else "over"
                click.echo(
                    f"{game:14}{through:10}{wall:6.2f}s{by_wall:7.2f}{cpu:8.2f}s{by_cpu:7.2f}   {verdict}"
                )


if __name__ == "__main__":
    main()
