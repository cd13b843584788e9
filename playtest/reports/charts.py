"""The report's charts, as SVG. Labels may be a ruleset's text, so none is read as mathematics."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, gcd

from ...dsl.base.characters import harmless
from ...dsl.base.diagnostics import shortened
from ..extras import needing
from ..simulation.intervals import Estimate
from ..simulation.results import Figure, Results
from .balance_phrases import Row, Table

with needing("report", "--report"):
    import matplotlib.figure
    import matplotlib.style
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator

MOST_ROWS = 40

_WIDTH = 8.6
_MOST_BINS = 40
_LONGEST_LABEL = 56
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#999999", "#f0e442")
_VERDICT_COLOURS = ("#c3c9ce", _COLOURS[0], _COLOURS[1])
"""By the sign of a verdict."""
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "cardwright",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": "#888888",
    "grid.color": "#e4e4e4",
}


def colour(setup: int) -> str:
    return _COLOURS[setup % len(_COLOURS)] + ("80" if setup >= len(_COLOURS) else "")


def bars(figures: list[Figure]) -> bytes:
    """A bar for each figure and setup, with its interval as a whisker."""
    setups = len(figures[0].estimates)
    thickness = 0.76 / setups
    with _axes(0.45 + len(figures) * (0.12 + 0.16 * setups)) as axes:
        for setup in range(setups):
            for row, figure in enumerate(figures):
                found = figure.estimates[setup]
                if found is None or found.value is None:
                    continue
                place = row + (setup - (setups - 1) / 2) * thickness
                axes.barh(place, found.value, thickness, color=colour(setup))
                _whisker(axes, found, place)
        _label_rows(axes, [figure.label for figure in figures])
        if figures[0].is_rate:
            axes.xaxis.set_major_formatter(_percent)
        return _svg(axes)


def ranking(table: Table) -> bytes:
    """A bar for each row, coloured if it has a verdict. Of very many, those at both ends."""
    rows, (line, meaning) = table.rows, table.line
    if left_out := len(rows[MOST_ROWS:-MOST_ROWS]):
        gap = Row(f"… {left_out:,} more …", Estimate(None, None, 0), (), "", 0)
        rows = [*rows[:MOST_ROWS], gap, *rows[-MOST_ROWS:]]
    with _axes(0.7 + len(rows) * 0.23) as axes:
        for place, row in enumerate(rows):
            axes.barh(place, row.found.value or 0, 0.76, color=_VERDICT_COLOURS[row.sign])
            _whisker(axes, row.found, place)
        _label_rows(axes, [row.label for row in rows])
        axes.axvline(line, color="#222222", linewidth=1, linestyle="--" if meaning else "-")
        axes.annotate(meaning, (line, 1), xycoords=("data", "axes fraction"), ha="center", va="bottom")
        axes.set_xlabel(f"{table.figure}; a grey bar has no clear verdict")
        axes.xaxis.set_major_formatter(_percent)
        return _svg(axes)


def _whisker(axes: Axes, found: Estimate, place: float) -> None:
    if found.interval:
        axes.plot(found.interval, (place, place), "|-", color="#222222", linewidth=1, markersize=5)


def _label_rows(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), [harmless(shortened(label, _LONGEST_LABEL)) for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def lengths(results: Results) -> bytes | None:
    """How long the finished games were, if that varies."""
    counts = {setup: games for setup, games in sorted(results.tally.lengths.items()) if games}
    if all(len(games) == 1 for games in counts.values()):
        return None
    with _axes(2.5) as axes:
        if not results.plan.is_comparison:
            _histogram(axes, counts[0])
        else:
            for setup, games in counts.items():
                axes.ecdf(list(games), list(games.values()), color=colour(setup), linewidth=1.6)
            axes.set_ylabel("games that are over by then")
        axes.set_xlabel("decisions")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_percent)
        axes.grid(axis="y")
        return _svg(axes)


def _histogram(axes: Axes, games: Counter[int]) -> None:
    # Lengths often go up in steps, and bins that ignored them would look like a comb.
    shortest, span = min(games), max(games) - min(games)
    step = gcd(*(length - shortest for length in games))
    size = step * ceil((span + step) / step / _MOST_BINS)
    edges = [shortest - step / 2 + size * n for n in range(span // size + 2)]
    total = games.total()
    axes.hist(list(games), edges, weights=[n / total for n in games.values()], color=colour(0), rwidth=0.9)
    axes.set_ylabel("share of games")


def _percent(share: float, position: float) -> str:
    return f"{share * 100:.4g}%"


@contextmanager
def _axes(height: float) -> Iterator[Axes]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about glyphs that Matplotlib lacks; the browser draws the text
        yield matplotlib.figure.Figure((_WIDTH, height), layout="constrained").add_subplot()


def _svg(axes: Axes) -> bytes:
    assert isinstance(axes.figure, matplotlib.figure.Figure)
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    axes.figure.savefig(out := io.BytesIO(), format="svg", metadata=no_metadata)
    return out.getvalue()
