"""Measures how soon the language server answers after a keystroke, as a ratio to reading the ruleset.

    python -m benchmarks.editor               the largest shipped ruleset
    python -m benchmarks.editor hearts        this one

A real client types a letter into a rule and waits for one answer. Each round times a plain reading too, so
that both meet the same load. A ratio is that of the medians of the wall times, and includes the client's
own work of unpacking the answer.
"""

import gc
import platform
import re
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset
from cardwright.dsl.reader.files import GAMES
from tests.editor.client import CURSOR, Editor

TARGET = 2


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    started = perf_counter()
    work()
    return perf_counter() - started


@click.command()
@click.argument("game", required=False)
@click.option("--rounds", default=21)
def main(game: str | None, rounds: int) -> None:
    path = GAMES / f"{game}.yaml" if game else max(GAMES.glob("*.yaml"), key=lambda each: each.stat().st_size)
    text = path.read_text(encoding="utf-8")
    # The last test in a step, where a value of any kind may stand, so that the most is offered.
    at = [*re.finditer(r"^ +if (?=.*:)", text, re.MULTILINE)][-1].end()
    gc.disable()  # the command seldom collects, so neither may the yardstick
    editor = Editor()
    answers = {
        "diagnostics": editor.diagnostics,
        "completion": editor.offers,
        "hover": editor.hover,
        "definition": editor.definition,
        "colours": editor.tokens,
        "outline": editor.outline,
    }
    times: dict[str, list[float]] = {name: [] for name in ("reading", *answers)}
    with TemporaryDirectory() as folder:
        for sheet in GAMES.glob("*.csv"):
            Path(folder, sheet.name).write_bytes(sheet.read_bytes())
        for _ in range(rounds):
            times["reading"].append(seconds(lambda: read_ruleset(path, Report())))
            for number, (name, answer) in enumerate(answers.items()):
                typed = f"{text[:at]}{'abcdef'[number]}{CURSOR}{text[at:]}"
                times[name].append(seconds(lambda: (editor.type(Path(folder, path.name), typed), answer())))  # noqa: B023
                editor.diagnostics()
    editor.stop()
    reading = median(times.pop("reading"))
    click.echo(f"{path.stem} is read in {reading * 1000:.0f} ms, with Python {platform.python_version()}")
    for name, taken in times.items():
        ratio = median(taken) / reading
        click.echo(f"{name:12} {median(taken) * 1000:4.0f} ms  {ratio:.2f}{'  too slow' * (ratio > TARGET)}")


if __name__ == "__main__":
    main()
