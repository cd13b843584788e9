import re
from pathlib import Path

import pytest

from cardwright.dsl.base.diagnostics import Report, RulesetError
from cardwright.dsl.loading import read_ruleset_text
from cardwright.interpreter import load

PAGE = (Path(__file__).parents[2] / "docs" / "variants.md").read_text(encoding="utf-8")
WHOLE_VARIANTS = re.findall(r"```yaml\n(extends.*?)```", PAGE, re.DOTALL)
[KIT] = re.findall(r"```yaml\n(# refill.*?)```", PAGE, re.DOTALL)
TABLE_CHANGES = [
    f"extends: youscout\n{under}: {{tables: {{{change}}}}}"
    if under
    else f"extends: youscout\ntables: {{{change}}}"
    for under, change in re.findall(r"(?m)^\|[^|`]*(?:`(\w+)`)? \| `(\w+: [\[{][^`]*)`", PAGE)
]


def test_the_page_has_its_examples():
    assert (len(WHOLE_VARIANTS), len(TABLE_CHANGES)) == (7, 5)


@pytest.mark.parametrize("text", WHOLE_VARIANTS + TABLE_CHANGES)
def test_an_example_checks(text):
    report = Report()
    assert read_ruleset_text(text, "example.yaml", report), str(RulesetError(report.errors))
    assert not report.diagnostics, str(RulesetError(report.diagnostics))


def test_the_kit_does_what_it_says(tmp_path):
    (tmp_path / "refill.yaml").write_text(KIT, encoding="utf-8")
    (tmp_path / "game.yaml").write_text(
        "name: Draw\nplayers: 2\nuses: [standard-deck, refill.yaml]\n"
        "zones: {deck: {seen_by: nobody}, hand: {one_per: player, seen_by: owner}}\n"
        "terms: {hand_limit(seat): 3}\nsteps: {game: 'repeat 2: refill(1)'}\n",
        encoding="utf-8",
    )
    assert len(load(tmp_path / "game.yaml").start(0).view()["zones"]["hand[1]"]) == 3
