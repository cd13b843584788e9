"""Holds the native back end to the reference: the whole final state, counts and fuel.

    python benchmarks/agreement.py generated    10,000 random rulesets, in about an hour of one core
    python benchmarks/agreement.py shipped      each game with each number of players, and each option moved

A generated ruleset plays three games, one of them with a bot of its own. A game that traps is one that the
reference would play again. Each setting of a shipped game plays one game in both back ends, and 200 more
natively, of which none may trap. The exit status is 1 if any game differs.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import click
from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).parents[1]))

from cardwright.dsl.reader.files import shipped_names  # noqa: E402
from cardwright.interpreter import Rules, SetupError, load  # noqa: E402
from cardwright.interpreter.engine import RANDOM, play_run  # noqa: E402
from tests.interpreter.back_ends import assert_back_ends_agree, other_values  # noqa: E402
from tests.interpreter.native.generated import agreements  # noqa: E402

LIMIT = 3000
NATIVE_GAMES = 200

T = TypeVar("T")

jobs_option = click.option("--jobs", type=int, help="[default: one for each core]")


def generated_outcomes(seed: int) -> list[str]:
    try:
        return ["agreed" if is_native else "trapped" for is_native in agreements(seed)]
    except Exception as error:
        click.echo(f"ruleset {seed}: {error!r:.200}")
        return ["differed"]


def settings(name: str) -> Iterator[Rules]:
    ruleset = load(name).ruleset
    yield from (Rules(ruleset, players=count) for count in ruleset.player_counts)
    for option, declared in ruleset.options.items():
        for value in other_values(declared):
            with suppress(SetupError):
                yield Rules(ruleset, {option: value})


def shipped_outcomes(name: str) -> list[str]:
    outcomes = []
    for rules in settings(name):
        try:
            assert_back_ends_agree(rules, 0, LIMIT)
            run = play_run(rules, [RANDOM] * rules.players, 1, range(1, NATIVE_GAMES + 1), LIMIT)
            assert len(run.outcomes.endings) == NATIVE_GAMES and not run.replayed and not run.slow_because
            outcomes.append("agreed")
        except Exception as error:
            click.echo(f"{name}, {rules.players} players, {rules.options}: {error!r:.200}")
            outcomes.append("differed")
    return outcomes


def report(outcomes: Callable[[T], list[str]], cases: Iterable[T], jobs: int | None) -> None:
    with ProcessPoolExecutor(jobs) as workers:
        done = tqdm(workers.map(outcomes, cases := list(cases)), total=len(cases), disable=None)
        games = Counter(each for some in done for each in some)
    counts = (f"{games[each]:,} games {each}" for each in ("agreed", "trapped", "differed"))
    click.echo(f"{len(cases):,} rulesets: {', '.join(counts)}")
    sys.exit(games["differed"] > 0)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--rulesets", default=10_000, show_default=True)
@click.option("--first", default=0, show_default=True, help="The seed of the first ruleset.")
@jobs_option
def generated(rulesets: int, first: int, jobs: int | None) -> None:
    report(generated_outcomes, range(first, first + rulesets), jobs)


@main.command()
@jobs_option
def shipped(jobs: int | None) -> None:
    report(shipped_outcomes, shipped_names(), jobs)


if __name__ == "__main__":
    main()
