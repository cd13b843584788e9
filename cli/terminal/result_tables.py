"""Lays out the results of `simulate` and `compare` for a terminal."""

from collections.abc import Callable, Iterator

from ...dsl.base.characters import width
from ...dsl.base.plain_text import aligned, wrapped
from ...playtest.reports import phrases as phrasing
from ...playtest.reports.phrases import letter, shown
from ...playtest.simulation.results import Figure, Results

_WIDEST_LABEL = 36
_NARROWEST_LABEL = 20
_COLUMNS = 80


def simulation_lines(results: Results) -> Iterator[str]:
    def cells(figure: Figure) -> list[str]:
        return list(shown(figure.estimates[0], figure.is_rate)[:2])

    yield from wrapped(phrasing.describe(results.plan.setups[0]), _COLUMNS, 3)
    yield f"{phrasing.extent(results)}, {results.tally.decisions[0]:,} decisions"
    yield from _table(results, ["", "95% interval"], "><", cells)
    yield from _prose(results.cautions)


def comparison_lines(results: Results) -> Iterator[str]:
    setups = results.plan.setups

    def side_by_side(figure: Figure) -> list[str]:
        texts = [shown(found, figure.is_rate) for found in figure.estimates]
        return [part for text in texts for part in (text.value, text.margin)]

    for number, setup in enumerate(setups):
        yield from wrapped(f"{letter(number)}  {setup.label}: {phrasing.describe(setup)}", _COLUMNS, 3)
    yield f"{phrasing.extent(results)}; ± spans the 95% interval"
    heads = [head for number in range(len(setups)) for head in (letter(number), "")]
    yield from _table(results, heads, "><" * len(setups), side_by_side)
    for number in range(1, len(setups)):
        yield from _differences(results, number)
    conclusions = [phrasing.conclusion(results, number) for number in range(1, len(setups))]
    yield from _prose([*conclusions, phrasing.HOW_TO_READ, *results.cautions])


def _differences(results: Results, number: int) -> Iterator[str]:
    def cells(figure: Figure) -> list[str]:
        found, verdict = figure.differences[number], phrasing.verdict(results, figure, number)
        return [*shown(found, figure.is_rate, signed=True)[:2], verdict] if found else []

    setups = results.plan.setups
    yield ""
    yield f"{letter(number)} ({setups[number].label}) against {letter(0)} ({setups[0].label})"
    yield from _table(results, [f"{letter(number)} - {letter(0)}", "95% interval", ""], "><<", cells, False)


def _table(
    results: Results, heads: list[str], sides: str, cells: Callable[[Figure], list[str]], idle: bool = True
) -> Iterator[str]:
    """A row with no cells is a heading or a remark, and sets no column's width."""
    rows: list[tuple[str, list[str]]] = [("", heads)]
    figures = (figure for section in results.sections for figure in section.figures if not figure.is_idle)
    columns = zip(heads, *filter(None, map(cells, figures)), strict=True)
    taken = sum(max(map(width, column)) + 2 for column in columns) + sides.count(">")
    longest = max(min(_COLUMNS - taken, _WIDEST_LABEL), _NARROWEST_LABEL)
    for section in results.sections:
        body: list[tuple[str, list[str]]] = []
        for figure in section.figures:
            if not figure.is_idle and (texts := cells(figure)):
                first, *rest = wrapped(f"  {figure.label}", longest, 2)
                body += [(first, texts), *((line, []) for line in rest)]
        if idle and (never := phrasing.never_fired(section.figures)):
            body += [(line, []) for line in wrapped(f"  {never}", _COLUMNS, 2)]
        rows += [(section.title, []), *body] if body else []
    gaps = [" " * (side == ">") for side in sides]
    filled = [[label, *map(str.__add__, gaps, texts)] for label, texts in rows if texts]
    lines = iter(aligned(filled, f"<{sides}"))
    yield ""
    yield from (next(lines) if texts else label for label, texts in rows)


def _prose(paragraphs: list[str]) -> Iterator[str]:
    if paragraphs:
        yield ""
    for paragraph in paragraphs:
        yield from wrapped(paragraph, _COLUMNS)
