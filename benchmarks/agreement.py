"""Holds the native back end to the reference on generated rulesets: the whole final state, counts and fuel.

    python benchmarks/agreement.py --rulesets 10000

Each ruleset plays three games, one of them with a bot of its own. A game that traps is one that the reference
would play again. The exit status is 1 if any game differs.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.interpreter.native.generated import agreements  # noqa: E402


def outcomes(seed: int) -> list[str]:
    try:
        return ["agreed" if is_native else "trapped" for is_native in agreements(seed)]
    except Exception as error:
        click.echo(f"ruleset {seed}: {error!r:.200}")
        return ["differed"]


@click.command(help=__doc__)
@click.option("--rulesets", default=10_000, show_default=True)
@click.option("--first", default=0, show_default=True, help="The seed of the first ruleset.")
@click.option("--jobs", type=int, help="[default: one for each core]")
def main(rulesets: int, first: int, jobs: int | None) -> None:
    with ProcessPoolExecutor(jobs) as workers:
        games = Counter(
            each
            for some in workers.map(outcomes, range(first, first + rulesets), chunksize=20)
            for each in some
        )
    click.echo(
        f"{rulesets:,} rulesets: "
        + ", ".join(f"{games[each]:,} games {each}" for each in ("agreed", "trapped", "differed"))
    )
    sys.exit(games["differed"] > 0)


if __name__ == "__main__":
    main()
