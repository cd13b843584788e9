"""Results in words and rounded numbers, for the terminal and the report alike."""

from math import floor, log10
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from ...dsl.base.shell import command_line
from ...dsl.model.options import write_option
from ...interpreter.engine import joined
from ..simulation.intervals import Estimate
from ..simulation.outcomes import Setup, one_line
from ..simulation.results import Figure, Results, Section

HOW_TO_READ = (
    "Each setup played the same seeds. Among so many figures, luck alone takes some intervals away from 0: "
    'a difference that may be one of those says "maybe". The others are wrong in at most one run in twenty.'
)
_MOST_DECIMALS = 6
_TOPICS = {
    "win": "win rate",
    "score": "mean score",
    "draws": "games with no winner",
    "shared_wins": "shared wins",
    "unfinished": "unfinished games",
    "ending": "endings",
    "length": "length",
    "choices": "choices",
    "action": "the actions taken",
    "rule": "the rules that fire",
}


class Rounded(NamedTuple):
    """An estimate as text. `margin` is the longer arm of the interval."""

    value: str
    interval: str
    margin: str


def rounded(
    found: Estimate | None, is_rate: bool, signed: bool = False, finest: int = _MOST_DECIMALS
) -> Rounded:
    """Rounded so that the margin has two digits: any more would be noise."""
    if found is None or found.value is None:
        return Rounded("-", "", "")
    scale, unit = (100, "%") if is_rate else (1, "")
    value = found.value * scale
    low, high = (end * scale for end in found.interval or (found.value, found.value))
    margin = max(value - low, high - value)
    decimals = 0 if value % 1 == 0 else 2
    if margin:
        decimals = min(max(1 - floor(log10(margin)), 1 if is_rate else 0), finest)
        nearest = min(abs(low), abs(high))
        while signed and low * high > 0 and decimals < _MOST_DECIMALS and not round(nearest, decimals):
            decimals += 1  # an interval that leaves out 0 must not seem to end there

    def written(number: float, sign: bool = signed) -> str:
        return f"{number:{'+' if sign and round(number, decimals) else ''}z,.{decimals}f}"

    if not margin:
        return Rounded(written(value) + unit, "no spread" if found.interval else "too few games", "")
    return Rounded(
        written(value) + unit, f"{written(low)} to {written(high)}{unit}", f"±{written(margin, False)}"
    )


def verdict(results: Results, figure: Figure, setup: int) -> str:
    found = figure.differences[setup]
    if found is None or found.value is None:
        return ""
    if found.verdict == "cannot tell":
        return "the same" if found.interval == (0, 0) else found.verdict
    return found.verdict if figure.key in results.clear_differences[setup] else f"maybe {found.verdict}"


def letter(setup: int) -> str:
    return ascii_uppercase[setup]


def changed_options(setup: Setup) -> list[str]:
    declared = setup.rules.ruleset.options
    return [
        f"{name}={write_option(value)}"
        for name, value in setup.rules.options.items()
        if value != declared[name].default
    ]


def file_to_play(setup: Setup) -> str:
    return f"{Path(setup.game).stem}-varied.yaml" if setup.variant else setup.game


def play_command(setup: Setup, seed: int) -> str:
    """It shows one game of a run, once any `variant` of the setup is saved as `file_to_play`."""
    words = ["--seed", str(seed), "--seats", ",".join(setup.seats)]
    if setup.rules.players != setup.rules.ruleset.default_players:
        words += ["--players", str(setup.rules.players)]
    for setting in changed_options(setup):
        words += ["--set", setting]
    return command_line("play", file_to_play(setup), *words)


def describe(setup: Setup) -> str:
    seats = setup.seats[0] if len(set(setup.seats)) == 1 else ",".join(setup.seats)
    players = f"{setup.rules.players} player{'s' * (setup.rules.players > 1)}"
    return ", ".join([one_line(setup.rules.name), *changed_options(setup), players, f"seats {seats}"])


def extent(results: Results) -> str:
    games, each = results.tally.games, " each" * results.plan.is_comparison
    return f"{games:,} game{'s' * (games != 1)}{each}, {results.origin}"


def never_fired(section: Section) -> str:
    names = [f.label for f in section.figures if f.is_idle and any(e and e.games for e in f.estimates)]
    return f"never fired: {', '.join(names)}" if names else ""


def conclusion(results: Results, setup: int) -> str:
    """One or two sentences on how a setup differs from the first."""
    clear = results.clear_differences[setup]
    ours, first = letter(setup), letter(0)
    if not clear:
        return (
            f"These games cannot tell {ours} from {first} in any figure. A small difference needs more games."
        )
    topics = dict.fromkeys(key.name if key.kind == "measure" else _TOPICS[key.kind] for key in clear)
    sentence = f"{ours} clearly differs from {first} in {joined(list(topics))}."
    if any(key.kind == "win" for key in clear):
        return sentence
    return f"{sentence} These games cannot tell whether any seat's win rate differs in {ours}."
