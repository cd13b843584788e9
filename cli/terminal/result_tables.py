"""Lays out the results of `simulate` and `compare` for a terminal."""

from collections.abc import Callable, Iterator

from ...dsl.base.characters import width
from ...dsl.base.plain_text import aligned, wrapped
from ...playtest.reports import phrases
from ...playtest.reports.phrases import letter, rounded
from ...playtest.simulation.results import Figure, Results
from ...tabletop.replies import COLUMNS

_WIDEST_LABEL = 36
_NARROWEST_LABEL = 20


def as_tables(results: Results) -> str:
    notes = results.cautions
    if results.plan.is_comparison:
        later = range(1, len(results.plan.setups))
        blocks = [*_side_by_side(results), *(block for n in later for block in _differences(results, n))]
        notes = [*(phrases.conclusion(results, n) for n in later), phrases.HOW_TO_READ, *notes]
    else:
        blocks = [*_alone(results)]
    blocks.append([line for note in notes for line in wrapped(note, COLUMNS)])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _alone(results: Results) -> Iterator[list[str]]:
    title = wrapped(phrases.describe(results.plan.setups[0]), COLUMNS, 3)
    yield [*title, f"{phrases.extent(results)}, {results.tally.decisions[0]:,} decisions"]
    yield _table(results, ["", "95% interval"], "><", lambda f: [*rounded(f.estimates[0], f.is_rate)[:2]])


def _side_by_side(results: Results) -> Iterator[list[str]]:
    def cells(figure: Figure) -> list[str]:
        texts = [rounded(found, figure.is_rate) for found in figure.estimates]
        return [part for text in texts for part in (text.value, text.margin)]

    title, heads = [], []
    for number, setup in enumerate(results.plan.setups):
        title += wrapped(f"{letter(number)}  {setup.label}: {phrases.describe(setup)}", COLUMNS, 3)
        heads += [letter(number), ""]
    yield [*title, f"{phrases.extent(results)}; ± spans the 95% interval"]
    yield _table(results, heads, "><" * len(results.plan.setups), cells)


def _differences(results: Results, number: int) -> Iterator[list[str]]:
    def cells(figure: Figure) -> list[str]:
        found, verdict = figure.differences[number], phrases.verdict(results, figure, number)
        return [*rounded(found, figure.is_rate, signed=True)[:2], verdict] if found else []

    setups = results.plan.setups
    yield [f"{letter(number)} ({setups[number].label}) against A ({setups[0].label})"]
    yield _table(results, [f"{letter(number)} - A", "95% interval", ""], "><<", cells, idle=False)


def _table(
    results: Results, heads: list[str], sides: str, cells: Callable[[Figure], list[str]], idle: bool = True
) -> list[str]:
    """A row with no cells is a heading or a remark, and sets no column's width."""
    texts = {figure.key: cells(figure) for section in results.sections for figure in section.rows}
    columns = zip(heads, *filter(None, texts.values()), strict=True)
    taken = sum(max(map(width, column)) + 2 for column in columns) + sides.count(">")
    longest = max(min(COLUMNS - taken, _WIDEST_LABEL), _NARROWEST_LABEL)
    rows = [("", heads)]
    for section in results.sections:
        body: list[tuple[str, list[str]]] = []
        for figure in section.rows:
            if texts[figure.key]:
                first, *rest = wrapped(f"  {figure.label}", longest, 2)
                body += [(first, texts[figure.key]), *((line, []) for line in rest)]
        if idle and (never := phrases.never_fired(section)):
            body += [(line, []) for line in wrapped(f"  {never}", COLUMNS, 2)]
        rows += [(section.title, []), *body] if body else []
    gaps = [" " * (side == ">") for side in sides]
    lines = iter(aligned([[label, *map(str.__add__, gaps, row)] for label, row in rows if row], f"<{sides}"))
    return [next(lines) if row else label for label, row in rows]
