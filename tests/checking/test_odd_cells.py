"""A slip in a table's cell is a new word, which only its likeness to the others gives away."""

import pytest

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text


@pytest.mark.parametrize(
    ("variant", "marked"),
    [
        ("extends: yin-yang\ntables: {hierarchy: {Maid: {class: minr}}}", ["minr"]),
        ("extends: yin-yang\ntables: {hierarchy: {Knight: {class: Major}}}", ["Major"]),
        ("extends: royal-game\ntables: {paths: {Moon: {higher: 1O}}}", ["1O"]),
        ("extends: yin-yang\ntables: {hierarchy: {Maid: {class: servant}}}", []),
    ],
)
def test_a_cell_that_is_nearly_like_the_others_gets_a_warning(variant, marked):
    report = Report()
    read_ruleset_text(variant, "variant.yaml", report)
    assert [found.span.written for found in report.diagnostics if found.severity == "warning"] == marked
