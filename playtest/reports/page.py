"""Results as one web page that needs no other file."""

from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files

from ..balance.findings import Findings
from ..extras import needing
from ..simulation.results import Results, Section
from ..simulation.tally import LENGTH
from . import balance_phrases, charts, phrases

with needing("report", "--report"):
    import jinja2

_MOST_CHARTS = 40
"""Each takes a moment to draw, and a ruleset may have any number of measures."""


def page(results: Results) -> str:
    return _rendered("page.html", results=results, images=_charts(results))


def review_page(groups: Sequence[object], left_out: list[str]) -> str:
    """For the groups of a review, each of which has its own `results`."""
    return _rendered("review.html", groups=groups, left_out=left_out, charts=_charts)


def balance_page(found: Findings) -> str:
    results = found.results
    tables = [(table, _image(charts.ranking(table))) for table in balance_phrases.tables(found)]
    return _rendered(
        "balance.html",
        found=found,
        words=balance_phrases,
        tables=tables,
        results=results,
        images=_charts(results),
    )


def _rendered(template: str, **values: object) -> str:
    loader = jinja2.FunctionLoader(lambda name: files(__package__).joinpath(name).read_text("utf-8"))
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    return environment.get_template(template).render(phrases=phrases, colour=charts.colour, **values)


def _charts(results: Results) -> list[str | None]:
    return [_chart(results, section) for section in results.sections[:_MOST_CHARTS]]


def _chart(results: Results, section: Section) -> str | None:
    figures = section.rows[: charts.MOST_ROWS]
    values = [found.value for figure in figures for found in figure.estimates if found]
    if section.figures[0].key == LENGTH:
        svg = charts.lengths(results)
    else:
        svg = charts.bars(figures) if len(values) > 1 and any(values) and set(values) != {1} else None
    return _image(svg) if svg else None


def _image(svg: bytes) -> str:
    """As an image, nothing in it can be a part of the page."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
