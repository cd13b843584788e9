import re
from pathlib import Path

import pytest

from cardwright.dsl.base.diagnostics import Report, RulesetError
from cardwright.dsl.loading import read_ruleset_text

PAGE = (Path(__file__).parents[2] / "docs" / "variants.md").read_text(encoding="utf-8")
WHOLE_VARIANTS = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
TABLE_CHANGES = [
    f"extends: youscout\n{under}: {{tables: {{{change}}}}}"
    if under
    else f"extends: youscout\ntables: {{{change}}}"
    for under, change in re.findall(r"(?m)^\|[^|`]*(?:`(\w+)`)? \| `(\w+: [\[{][^`]*)`", PAGE)
]


def test_the_page_has_its_examples():
    assert (len(WHOLE_VARIANTS), len(TABLE_CHANGES)) == (5, 5)


@pytest.mark.parametrize("text", WHOLE_VARIANTS + TABLE_CHANGES)
def test_an_example_checks(text):
    report = Report()
    assert read_ruleset_text(text, "example.yaml", report), str(RulesetError(report.errors))
    assert not report.diagnostics, str(RulesetError(report.diagnostics))
