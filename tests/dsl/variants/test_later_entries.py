"""What a shipped ruleset has gained since its release gives way to a variant that was written without it."""

import json

import pytest
import yaml

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset, read_ruleset_text
from cardwright.dsl.reader.files import GAMES
from cardwright.dsl.variants.later_entries import _entry
from tests.pinned.pinning import NAMES, recorded

LISTED = json.loads((GAMES / "later-entries.json").read_bytes())


def read(text):
    report = Report()
    return read_ruleset_text(text, "variant.yaml", report), [each.message for each in report.diagnostics]


def written(ruleset, *where):
    node = _entry(ruleset.document.root, where)
    return node and node.value


@pytest.mark.parametrize("name", sorted(LISTED.keys() & set(NAMES)))
def test_the_list_has_each_new_name_and_only_what_is_there(name):
    released, listed = recorded("entries")[name], LISTED[name]
    today = yaml.load((GAMES / f"{name}.yaml").read_bytes(), yaml.BaseLoader)
    for part in ("rulebook", "invariants", "display", "terms", "options", "zones", "state", "steps"):
        old = {key.partition("(")[0] for key in released.get(part, ())}
        new = {key.partition("(")[0] for key in today.get(part, ())} - old
        assert {f"{part}.{key}" for key in new} <= listed.keys()
    root = read_ruleset(name, Report()).document.root
    paths = [path for entry, grounds in listed.items() for path in (entry, *grounds)]
    assert [path for path in paths if _entry(root, tuple(path.split("."))) is None] == []


def test_an_added_topic_or_invariant_takes_the_name():
    additions = "{rulebook: {end before moon: Mine.}, invariants: {nobody_passes_to_themselves: 1 = 1}}"
    ruleset, messages = read(f"extends: hearts\nadd: {additions}")
    assert (written(ruleset, "rulebook", "end"), messages) == ("Mine.", [])
    assert written(ruleset, "invariants", "nobody_passes_to_themselves") == "1 = 1"


def test_a_released_name_is_still_taken():
    _, messages = read("extends: hearts\nadd: {rulebook: {moon: Mine.}}")
    assert messages == ['hearts already has the topic "moon"']


@pytest.mark.parametrize("addition", ["terms: {highest_first: 1}", "state: {with_figures: number}"])
def test_a_term_takes_another_name_and_its_panels_stay(addition):
    ruleset, _ = read(f"extends: yin-yang\nadd: {{{addition}}}")
    assert list(ruleset.display) == list(read_ruleset("yin-yang", Report()).display)


def test_a_topic_goes_with_the_one_that_it_was_part_of():
    goal = "extends: hearts\nrulebook:\n  goal: The highest score wins.\n"
    assert "end" not in read(goal)[0].rulebook
    assert written(read(f"{goal}  end: Mine.")[0], "rulebook", "end") == "Mine."
    assert "end" in read("extends: hearts\nrulebook: {moon: None.}")[0].rulebook


def test_a_duty_that_is_changed_loses_its_description():
    ruleset, _ = read("extends: hearts\nactions: {play: {requires: {opening_lead: {rule: card = 2D}}}}")
    assert written(ruleset, "actions", "play", "requires", "opening_lead", "about") is None


def test_a_panel_that_names_what_is_removed_is_left_out_with_a_warning():
    changes = (
        "remove: [{terms: trick_worth}, estimate]\nsteps: {dealers_run: play_deal, play_deal: deal_cards}"
    )
    ruleset, messages = read(f"extends: yin-yang\n{changes}")
    assert "deal" not in ruleset.display
    assert [message.partition(":")[0] for message in messages if "left out" in message] == [
        "display.deal does not fit this variant, and is left out"
    ]
