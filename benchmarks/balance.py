"""Measures whether `balance` finds planted cards, and how often it tells two equal cards apart.

    python benchmarks/balance.py planted                 each game, with the command's usual work
    python benchmarks/balance.py twins market-day        20 small runs of one game

The exit status is 1 if a strong card is not first among the cards of its action, or a weak one not last, or
if twins are told apart in more than 1 run of 20. They are told apart if their intervals do not meet, or if
one is called strong or weak and the other is not.
"""

import sys
from typing import NamedTuple

import click

from cardwright.interpreter.rules import load_text
from cardwright.playtest.balance.findings import Evidence, Findings, Worth
from cardwright.playtest.balance.study import USUAL_SEATS, Study
from cardwright.playtest.reports.balance_phrases import move_name, move_verdict
from cardwright.playtest.reports.phrases import rounded
from cardwright.playtest.simulation.jobs import batches, this_process
from cardwright.playtest.simulation.outcomes import Setup
from cardwright.playtest.simulation.significance import FALSE_ALARMS


class Case(NamedTuple):
    """Two variants of a game, each with the two cards that it is about."""

    action: str
    planted: str
    strong_and_weak: tuple[str, str]
    twinned: str
    twins: tuple[str, str]


CASES = {
    "market-day": Case(
        "buy",
        "tables: {kinds: {Dye Vat: {points: 12}, Pie Stand: {points: -4}}}",
        ("Dye Vat", "Pie Stand"),
        "tables: {kinds: {Loom: {cost: 3, points: 2, lanes: 3, amount: 3},"
        " Dye Vat: {cost: 3, points: 2, lanes: 3, amount: 3}}}",
        ("Loom", "Dye Vat"),
    ),
    "guildhall": Case(
        "buy",
        "tables: {kinds: {Signboard: {points: 15}, Tapestry: {points: -5}}}",
        ("Signboard", "Tapestry"),
        "tables: {kinds: {Signboard: {cost: 5, points: 4}, Tapestry: {cost: 5, points: 4}}}",
        ("Signboard", "Tapestry"),
    ),
    "masquerade": Case(
        "wear",
        "tables: {masks: {Owl: {amount: 7}, Peacock: {amount: -2}}}",
        ("Owl", "Peacock"),
        "tables: {masks: {Owl: {amount: 2}, Peacock: {amount: 2}}}\n"
        "effects: {Owl: {power: 'add card.amount to favours[seat]'}}",
        ("Owl", "Peacock"),
    ),
}


def setup_of(game: str, changes: str, seats: str) -> Setup:
    rules = load_text(f"extends: {game}\n{changes}\nremove: examples\n", f"{game}, changed")
    return Setup(game, rules, (seats,) * rules.players)


def findings(setup: Setup, seed: int, games: int | None, **settings) -> Findings:
    study = Study(setup, ("random",) * setup.rules.players, seed, games, **settings)
    evidence = Evidence(study)
    for batch in batches(study, this_process(study)):
        evidence.add(batch.rounds)
        if evidence.is_enough:
            break
    return Findings(evidence)


def worths(found: Findings, action: str, cards: tuple[str, str]) -> list[Worth]:
    by_name = {move_name(found, worth): worth for worth in found.moves}
    return [by_name[f"{action} {card}"] for card in cards]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--games", type=int)
@click.option("--seats", default=USUAL_SEATS)
def planted(names: tuple[str, ...], games: int | None, seats: str) -> None:
    is_met = True
    for name in names or CASES:
        case = CASES[name]
        found = findings(setup_of(name, case.planted, seats), 1, games, tests_skill=not games)
        cards = [worth for worth in found.moves if worth.kind.action == case.action]
        pair = worths(found, case.action, case.strong_and_weak)
        is_met &= pair == [cards[0], cards[-1]]
        for worth in pair:
            value, interval, _ = rounded(worth.advantage, True, signed=True)
            rank = found.moves.index(worth)
            beyond = found.moves[:rank] if worth is pair[0] else found.moves[rank + 1 :]
            print(
                f"{name}, {found.games} games: {move_name(found, worth)} {value} ({interval}) is number "
                f"{cards.index(worth) + 1} of {len(cards)} cards, and {rank + 1} of "
                f"{len(found.moves)} moves; verdict: {move_verdict(worth) or 'none'}; "
                f"beyond it: {', '.join(move_name(found, each) for each in beyond) or 'nothing'}",
                flush=True,
            )
    sys.exit(not is_met)


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--runs", default=20)
@click.option("--games", default=30)
@click.option("--seats", default="random")
@click.option("--playouts", default=2)
def twins(names: tuple[str, ...], runs: int, games: int, seats: str, playouts: int) -> None:
    is_met = True
    for name in names or CASES:
        case, alarms, disjoint, unhedged = CASES[name], 0, 0, 0
        setup = setup_of(name, case.twinned, seats)
        for seed in range(1, runs + 1):
            found = findings(setup, seed, games, most_playouts=playouts, tests_skill=False)
            pair = worths(found, case.action, case.twins)
            lows, highs = zip(*(worth.advantage.interval or (-1, 1) for worth in pair), strict=True)
            is_one_named = len({worth.stands_out.sign for worth in pair}) > 1
            alarms += max(lows) > min(highs) or is_one_named
            disjoint += max(lows) > min(highs)
            unhedged += is_one_named and not all(map(move_verdict, pair))
        print(f"{name}: twins were told apart in {alarms} of {runs} runs of {games} games")
        print(f"  intervals apart: {disjoint}; one named and the other not even maybe: {unhedged}")
        is_met &= alarms <= FALSE_ALARMS * runs
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
