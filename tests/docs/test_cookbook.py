"""Every recipe of the cookbook is a whole ruleset that passes `check`, with an example of its own."""

import re

import pytest

from cardwright.playtest.audit import games
from tests.docs.doc_examples import DOCS, blocks, run_block

RECIPES = blocks("cookbook.md")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.text.split()[1])
def test_a_recipe_passes_check(recipe, tmp_path, monkeypatch):
    # The games are so small that a tenth of the usual play is still many of them.
    monkeypatch.setattr(games, "PLAYING_WORK", games.PLAYING_WORK // 10)
    assert "\nexamples:\n" in recipe.text
    run_block(recipe, tmp_path)


def test_each_heading_has_a_recipe_and_a_link_from_the_table():
    page = (DOCS / "cookbook.md").read_text(encoding="utf-8")
    anchors = [heading.lower().replace(" ", "-") for heading in re.findall(r"(?m)^## (.+)", page)]
    assert sorted(re.findall(r"\]\(#(.+?)\)", page)) == sorted(anchors)
    assert len(RECIPES) == len(anchors) > 0
