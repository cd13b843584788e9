"""Results as one web page that needs no other file."""

from base64 import b64encode
from importlib.resources import files

from ..extras import needing
from ..simulation.results import Results, Section
from ..simulation.tally import LENGTH
from . import charts, phrases

with needing("report", "--report"):
    import jinja2

_MOST_CHARTS = 40
"""Each takes a moment to draw, and a ruleset may have any number of measures."""


def page(results: Results) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    images = [_chart(results, section) for section in results.sections[:_MOST_CHARTS]]
    return template.render(results=results, phrases=phrases, colour=charts.colour, images=images)


def _chart(results: Results, section: Section) -> str | None:
    """An image, so that nothing in it can be a part of the page."""
    figures = section.rows[: charts.MOST_ROWS]
    values = [found.value for figure in figures for found in figure.estimates if found]
    if section.figures[0].key == LENGTH:
        svg = charts.lengths(results)
    else:
        svg = charts.bars(figures) if len(values) > 1 and any(values) and set(values) != {1} else None
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}" if svg else None
