"""A slip in a table's cell is a new word, which only its likeness to the others gives away."""

import pytest

from cardwright.dsl.base.diagnostics import Report, is_slip_of
from cardwright.dsl.loading import read_ruleset_text
from tests.playtest.audit.checking_tools import tiny

FIGURES = "extends: yin-yang\ntables:\n  hierarchy:\n    "


def marked(text):
    report = Report()
    read_ruleset_text(text, "mine.yaml", report)
    return [(found.severity, found.span.written, str(found.hint)) for found in report.diagnostics]


def with_kinds(words, prelude='say "{top(hand[1]).kind}"', **tables):
    rows = "".join(f"{rank}  {kind}\n" for rank, kind in enumerate(words.split(), 1))
    return tiny(prelude, tables={"ranks": f"rank  kind\n{rows}", **tables})


@pytest.mark.parametrize(
    ("text", "slip", "meant"),
    [
        (FIGURES + "Maid: {class: minr}", "minr", "minor"),
        (FIGURES + "Knight: {class: Major}", "Major", "major"),
        (FIGURES + "class: {Knight: Major, Priest: Major}", "Major", "major"),
        (FIGURES + "class: {Knight: majr, Priest: majr, Father: majr}", "majr", "major"),
        (FIGURES + "Maid: {level: –1}", "–1", "-1"),
        (FIGURES + "Maid:\n      level: 1,5", "1,5", "1.5"),
        ("extends: youscout\ntables: {omens: {force whirl: {start_in: lowr}}}", "lowr", "lower"),
        ("extends: youscout\ntables: {omens: {start_in: [lowr, lowr, upper, upper]}}", "lowr", "lower"),
        (
            with_kinds(
                "wild tame wlid tame",
                'say "{top(hand[1]).kind.cost}"',
                kinds="kind  cost\nwild  1\ntame  2\n",
            ),
            "wlid",
            "wild",
        ),
    ],
)
def test_a_slip_that_something_bears_out_is_an_error(text, slip, meant):
    assert marked(text) == [("error", slip, f'did you mean "{meant}"?')]


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("extends: royal-game\ntables: {paths: {Moon: {higher: 1O}}}", "1O"),
        (with_kinds("wild wild wlid tame"), "wlid"),
        (with_kinds("wild Wild wild Wild"), "Wild"),
        (with_kinds("wild. wild tame tame"), "wild."),
        (with_kinds("wild wlid wild wlid", "if top(hand[1]).kind = wild: shuffle deck"), "wlid"),
    ],
)
def test_a_cell_that_is_only_like_the_others_gets_a_warning(text, slip):
    assert [written for severity, written, _ in marked(text) if severity == "warning"] == [slip]


@pytest.mark.parametrize(
    "text",
    [
        FIGURES + "Maid: {class: servant}",
        FIGURES + "Maid: {class: miner}\nterms: {may_revolt: high.class != miner}",
        with_kinds("major minor major minor"),
        with_kinds("ace ace face face", "if top(hand[1]).kind = face: shuffle deck"),
        with_kinds("2 1,3 2,4 3"),
    ],
)
def test_a_word_that_is_meant_is_left_alone(text):
    assert marked(text) == []


@pytest.mark.parametrize(
    ("word", "other"), [("team1", "team2"), ("k13a", "k13b"), ("gold", "cold"), ("red", "rod"), ("a", "A")]
)
def test_names_that_people_tell_apart_are_no_slips(word, other):
    assert not is_slip_of(word, other) and not is_slip_of(other, word)
