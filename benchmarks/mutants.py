"""Misspells each use of a declared name in each shipped ruleset, and counts what `check` makes of it.

    python benchmarks/mutants.py                   every use, in every ruleset
    python benchmarks/mutants.py hearts --misses   one ruleset, listing each mutant that falls short
    python benchmarks/mutants.py --every 10        every tenth use

The exit status is 1 unless every mutant is refused at its line and 90% get the right suggestion.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cardwright.dsl.reader.files import shipped_names

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.dsl.checker.misspelling import outcome, uses  # noqa: E402

COLUMNS = ("mutants", "refused", "at the line", "one error", "suggested")


def row(name: str, counts: Counter[str]) -> str:
    return f"{name:20}" + "".join(f"{counts[column]:>13,}" for column in COLUMNS)


@click.command(help=__doc__)
@click.argument("games", nargs=-1)
@click.option("--every", type=click.IntRange(1), default=1)
@click.option("--misses", is_flag=True)
def main(games: tuple[str, ...], every: int, misses: bool) -> None:
    click.echo(" " * 20 + "".join(f"{column:>13}" for column in COLUMNS))
    total: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        for game in games or shipped_names():
            counts: Counter[str] = Counter()
            for use in uses(game)[::every]:
                found = outcome(use, Path(folder))
                facts = (True, found.errors, found.at_the_line, len(found.errors) == 1, found.is_suggested)
                counts.update(column for column, fact in zip(COLUMNS, facts, strict=True) if fact)
                if misses and not all(facts):
                    click.echo(f"  not {COLUMNS[list(map(bool, facts)).index(False)]}: {found}")
            click.echo(row(game, counts))
            total += counts
    share = total["suggested"] / max(total["mutants"], 1)
    click.echo(f"{row('all', total)}  ({share:.1%})")
    sys.exit(total["at the line"] < total["mutants"] or share < 0.9)


if __name__ == "__main__":
    main()
