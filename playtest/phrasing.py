"""Results in words and rounded numbers, for the terminal and the report alike."""

from math import floor, log10
from string import ascii_uppercase
from typing import NamedTuple

from ..dsl.options import write_option
from .intervals import Estimate
from .outcomes import Setup, one_line
from .results import Figure, Results

NO_VALUE = "-"
HOW_TO_READ = (
    "Each setup played the same seeds. A difference is clear when its 95% interval leaves out 0. "
    "Where nothing really differs, about one figure in twenty will still look clear."
)
_MOST_DECIMALS = 6


class Shown(NamedTuple):
    """An estimate as text. `margin` is the longer arm of the interval."""

    value: str
    interval: str
    margin: str


def shown(found: Estimate | None, is_rate: bool, signed: bool = False) -> Shown:
    """Rounded so that the margin has two digits: any more would be noise."""
    if found is None or found.value is None:
        return Shown(NO_VALUE, "", "")
    scale, unit = (100, "%") if is_rate else (1, "")
    value = found.value * scale
    low, high = (end * scale for end in found.interval or (found.value, found.value))
    margin = max(value - low, high - value)
    decimals = min(max(1 - floor(log10(margin)), 0), _MOST_DECIMALS) if margin else 0 if value % 1 == 0 else 2

    def written(number: float, sign: bool = signed) -> str:
        return f"{number:{'+' if sign and round(number, decimals) else ''}z,.{decimals}f}"

    if not margin:
        return Shown(written(value) + unit, "no spread" if found.interval else "too few games", "")
    return Shown(
        written(value) + unit, f"{written(low)} to {written(high)}{unit}", f"±{written(margin, False)}"
    )


def verdict(found: Estimate | None) -> str:
    if found is None or found.value is None:
        return ""
    return "the same" if found.interval == (0, 0) else found.verdict


def letter(setup: int) -> str:
    return ascii_uppercase[setup]


def changed_options(setup: Setup) -> list[str]:
    declared = setup.rules.ruleset.options
    return [
        f"{name}={write_option(value)}"
        for name, value in setup.rules.options.items()
        if value != declared[name].default
    ]


def describe(setup: Setup) -> str:
    seats = setup.seats[0] if len(set(setup.seats)) == 1 else ",".join(setup.seats)
    players = f"{setup.rules.players} player{'s' * (setup.rules.players > 1)}"
    return ", ".join([one_line(setup.rules.name), *changed_options(setup), players, f"seats {seats}"])


def extent(results: Results) -> str:
    games, each = results.tally.games, " each" * (len(results.plan.setups) > 1)
    return f"{games:,} game{'s' * (games != 1)}{each}, seed {results.plan.seed}"


def never_fired(results: Results, figures: list[Figure]) -> str:
    """Says which of these never fired, though the options let them."""
    programs = [setup.rules.fast for setup in results.plan.setups]
    names = [
        figure.label
        for figure in figures
        if figure.is_idle
        and any(found and found.games for found in figure.estimates)
        and not (figure.key.kind == "action" and all(p.is_switched_off(figure.key.name) for p in programs))
    ]
    return f"never: {', '.join(names)}" if names else ""


def conclusion(results: Results, setup: int) -> str:
    """One or two sentences on how a setup differs from the first."""
    differences = [
        (section.title, figure.key.kind, found.verdict != "cannot tell")
        for section in results.sections
        for figure in section.figures
        if (found := figure.differences[setup])
    ]
    clear = dict.fromkeys(title for title, _, is_clear in differences if is_clear)
    pair = f"{letter(setup)} from {letter(0)}"
    if not clear:
        return f"These games cannot tell {pair} in any figure. More games may, if there is a difference."
    sentence = f"These games tell {pair} in: {'; '.join(clear)}."
    if any(kind == "win" and is_clear for _, kind, is_clear in differences):
        return sentence
    return f"{sentence} They cannot tell whether any seat wins more often."
