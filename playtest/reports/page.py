"""Results as one web page that needs no other file."""

from base64 import b64encode
from importlib.resources import files

from ...dsl.base.characters import harmless
from ..extras import needing
from ..simulation.results import Results, Section
from ..simulation.tally import LENGTH
from . import charts
from . import phrases as phrasing

with needing("report", "--report"):
    import jinja2

_MOST_CHARTS = 40
"""Each takes a moment to draw, and a ruleset may have any number of measures."""


def page(results: Results) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    return harmless(
        template.render(
            title=results.plan.setups[0].rules.name + ": a comparison" * (len(results.plan.setups) > 1),
            results=results,
            setups=results.plan.setups,
            phrasing=phrasing,
            colour=charts.colour,
            images=[_chart(results, section) for section in results.sections[:_MOST_CHARTS]],
        )
    )


def _chart(results: Results, section: Section) -> str | None:
    """An image, so that nothing in it can be a part of the page."""
    figures = [f for f in section.figures if not f.is_idle][: charts.MOST_ROWS]
    values = [found.value for figure in figures for found in figure.estimates if found]
    if section.figures[0].key == LENGTH:
        svg = charts.lengths(results)
    else:
        svg = charts.bars(figures) if len(values) > 1 and any(values) and set(values) != {1} else None
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}" if svg else None
