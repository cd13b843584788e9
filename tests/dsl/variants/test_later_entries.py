"""What a shipped ruleset has gained since its release gives way to a variant that was written without it."""

import json

import pytest
import yaml

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset, read_ruleset_text
from cardwright.dsl.reader.files import GAMES
from cardwright.dsl.variants.paths import entry_at
from tests.pinned.pinning import FROZEN, NAMES, recorded

LISTED = json.loads((GAMES / "later-entries.json").read_bytes())
WORDING = json.loads((GAMES / "released-wording.json").read_bytes())
WITHOUT_TRICK_WORTH = """
extends: yin-yang
remove: [{terms: trick_worth}, estimate]
steps: {dealers_run: play_deal, play_deal: deal_cards}
"""


def read(text):
    report = Report()
    return read_ruleset_text(text, "variant.yaml", report), [each.message for each in report.diagnostics]


def written(ruleset, *where):
    node = entry_at(ruleset.document.root, where)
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
    assert [path for path in paths if entry_at(root, tuple(path.split("."))) is None] == []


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


def panels(folder, name):
    display = yaml.load((folder / f"{name}.yaml").read_bytes(), yaml.BaseLoader).get("display", {})
    whole = {key: panel if isinstance(panel, dict) else {"text": panel} for key, panel in display.items()}
    return {f"display.{key}.{part}": text for key, panel in whole.items() for part, text in panel.items()}


@pytest.mark.parametrize("name", NAMES)
def test_each_reworded_panel_has_its_released_wording(name):
    today = panels(GAMES, name)
    reworded = {path: text for path, text in panels(FROZEN, name).items() if text != today[path]}
    assert reworded.items() <= WORDING.get(name, {}).items()


@pytest.mark.parametrize("panel", ["", "display: {deal: {when: run > 0}}"])
def test_if_a_reworded_panel_does_not_fit_all_are_as_released(panel):
    ruleset, messages = read(WITHOUT_TRICK_WORTH + panel)
    assert messages == []
    for path, text in panels(FROZEN, "yin-yang").items():
        assert written(ruleset, *path.split(".")) == text


def test_a_rule_may_rest_on_what_a_reworded_term_gave():
    _, messages = read("extends: yin-yang\nadd: {invariants: {mine: 'first(deck).initial in ladder(major)'}}")
    assert messages == []


def test_a_panel_of_the_variant_is_never_put_back():
    ruleset, _ = read(WITHOUT_TRICK_WORTH + "display: {trick: Mine.}")
    assert written(ruleset, "display", "trick", "text") == "Mine."


@pytest.mark.parametrize(
    ("face", "severity"), [("{title: '{nmae}'}", "warning"), ("{colour: bleu}", "error")]
)
def test_a_slip_in_the_face_of_a_deck_is_told(face, severity, tmp_path):
    (tmp_path / "deck.yaml").write_text(f"uses: standard-deck\ncards: {{standard: {{face: {face}}}}}")
    (tmp_path / "game.yaml").write_text("extends: kuhn-poker\nuses: deck.yaml")
    read_ruleset(tmp_path / "game.yaml", report := Report())
    assert [each.severity for each in report.diagnostics] == [severity]
