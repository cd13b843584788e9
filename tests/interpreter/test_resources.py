"""What players are told of resources, scores and depths, and what they are not."""

from pathlib import Path

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.interpreter import load
from cardwright.interpreter.examples import Examples
from cardwright.interpreter.rules import load_text
from cardwright.tabletop.rulebook.contents import rulebook_topics
from tests.interpreter.back_ends import assert_back_ends_agree

RESOURCES, DEPTHS = (
    load(Path(__file__).parent / f"language/examples/{name}.yaml") for name in ("resources", "depths")
)


def played(rules, *actions):
    game = rules.start(0)
    for action in actions:
        game.apply(action)
    return game


def said(game, seat):
    return [event["text"] for event in game.events(seat) if event["type"] == "say"]


def changed(rules, old, new):
    assert old in rules.source
    return rules.source.replace(old, new)


@pytest.mark.parametrize("rules", [RESOURCES, DEPTHS])
def test_the_back_ends_agree(rules):
    assert all(assert_back_ends_agree(rules, game, 20) for game in range(8))


def test_a_change_is_told_as_far_as_it_goes_and_to_those_who_see_it():
    game = played(RESOURCES, "earn 4", "earn -1", "earn 1", "scheme")
    assert said(game, 2) == [
        "Seat 1 gains 2 coins, and has 5.",
        "Seat 2 loses 1 coin, and has 2.",
        "Seat 2 gains 2 spies, and has 2.",
        "Wind: from north to south.",
        "Seat 1 loses 2 coins, and has 3.",
        "Seat 2 gains 1 coin, and has 3.",
    ]
    assert said(game, 1) == [text for text in said(game, 2) if "spies" not in text]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (
            "{1:coin}, {0: gold box}, {2.5:point}, {2:sheep/sheep}",
            "1 coin, 0 gold boxes, 2.5 points, 2 sheep",
        ),
        ("{deck:card} for {players:player:>11}", "8 cards for   2 players"),
        ("{1 to 3:or}; {(R1, B2):and}; {(R1, B2)}", "1, 2 or 3; red 1 and black 2; R1 and B2"),
    ],
)
def test_plurals_and_lists_in_words(written, text):
    rules = load_text(changed(DEPTHS, "deal 1 from deck to hand", f'show deck\n    say "{written}"'), "words")
    assert said(rules.start(0), 1) == [text]


def test_a_score_that_rests_on_a_secret_waits_for_the_end():
    rules = load_text(changed(RESOURCES, "coins[seat] + sum", "plan[seat] + sum"), "secret")
    game = played(rules, "scheme", "win")
    assert game.scores == (0, 0) and game.view(2)["state"]["score[1]"] == 0
    assert played(rules, "scheme", "win", *["earn 0"] * 4).scores == (2, 40)


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ("coins[1]", '"coins" is at most 5'),
        ("score[1]", 'the score follows from "score:", so it cannot be given'),
    ],
)
def test_an_example_cannot_give_what_play_could_not_reach(given, problem):
    text = changed(RESOURCES, "examples:\n", f'examples:\n  odd: {{given: {{"{given}": 9}}}}\n')
    assert [each.message for each in Examples(load_text(text, "odd").ruleset).failures("odd")] == [problem]


def test_the_rulebook_gives_bounds_and_depths():
    bounds, depths = (
        " ".join(" ".join(rulebook_topics(each).values()).split()) for each in (RESOURCES, DEPTHS)
    )
    assert "coins, 3 at the start, never fewer than 0, never more than 5." in bounds
    assert "Slip your hand into the deck, so that the cards above number the depth." in depths


def test_no_event_tells_a_depth():
    shallow, deep = played(DEPTHS, "bury 1"), played(DEPTHS, "bury 4")
    assert (shallow.events(2), shallow.view(2)) == (deep.events(2), deep.view(2))
    assert shallow.view() != deep.view()


@pytest.mark.parametrize(
    ("do", "shows"),
    [
        ("hand[player] ⇒ deck under depth", False),
        ("item(deck, depth) ⇒ hand[player]", False),
        ("top(deck, depth) ⇒ deck", True),
        ("|\n      let cover be top(deck, depth + 1)\n      hand[player] ⇒ deck\n      cover ⇒ deck", True),
        ("deal depth from deck to hand[player]", True),
        ("|\n      repeat depth: top(deck) ⇒ hand[player]", True),
    ],
)
def test_check_warns_where_a_secret_pick_shows_in_the_size_of_a_move(do, shows):
    report = Report()
    assert read_ruleset_text(changed(DEPTHS, "hand[player] ⇒ deck under depth", do), "bury", report)
    assert sum('secret "depth"' in each.message for each in report.diagnostics) == shows
