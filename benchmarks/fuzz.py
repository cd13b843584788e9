"""Takes seeded mutants of rulesets through check, the rulebook and play, to look for exceptions.

    python benchmarks/fuzz.py --mutants 3000
    python benchmarks/fuzz.py --first 17 --mutants 1 --show   what one of them is told
    python benchmarks/fuzz.py --game mine.yaml               mutants of that ruleset alone

The exit status is 1 if any of them raised.
"""

import sys
import traceback
from collections import Counter
from pathlib import Path

import click

from cardwright.dsl.reader.files import shipped_names
from cardwright.playtest.audit import games

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.playtest.audit.fuzzing import mutant, try_out  # noqa: E402

# For what no shipped game has.
EXAMPLES = Path(__file__).parents[1] / "tests/interpreter/language/examples"
SEEDS = (*shipped_names(), *(str(EXAMPLES / f"{name}.yaml") for name in ("dice", "rolls", "strides")))


@click.command(help=__doc__)
@click.option("--mutants", default=1000)
@click.option("--first", default=0, help="The first seed.")
@click.option("--game", "seeds", multiple=True, default=SEEDS, help="A ruleset to change.")
@click.option("--show", is_flag=True, help="Print the diagnostics.")
def main(mutants: int, first: int, seeds: tuple[str, ...], show: bool) -> None:
    # Many mutants with a game or two each find more than a few with thousands.
    games.PLAYING_WORK, games.MAX_PLAYING_WORK = 1, 1_000_000
    counts: Counter[str] = Counter()
    for seed in range(first, first + mutants):
        try:
            diagnostics, was_read = try_out(mutant(seed, seeds), seed)
        except Exception:
            counts["raised"] += 1
            click.echo(f"seed {seed}: {traceback.format_exc(-3)}")
            continue
        counts["compiled and run" if was_read else "refused in reading"] += 1
        for diagnostic in diagnostics if show else ():
            click.echo(f"seed {seed}: {diagnostic.render()}")
    click.echo(
        ", ".join(f"{counts[what]:,} {what}" for what in ("refused in reading", "compiled and run", "raised"))
    )
    sys.exit(bool(counts["raised"]))


if __name__ == "__main__":
    main()
