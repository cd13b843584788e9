"""Variants as a newcomer writes them: none silently makes another game, and each fault leads back to it."""

import re

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.playtest.audit import games
from tests.playtest.audit.checking_tools import findings, tiny

YIN_YANG, YOUSCOUT, ROYAL = (f"extends: {game}\n" for game in ("yin-yang", "youscout", "royal-game"))


def reading(text):
    report = Report()
    read_ruleset_text(text, "mine.yaml", report)
    return report.diagnostics


def test_yin_yang_plays_with_no_dummy(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "PLAYING_WORK", 100_000)
    found = findings(tmp_path, YIN_YANG + "terms: {dummy: none}")
    assert [each["code"] for each in found] == ["outdated-example"]  # in which the dealer plays the dummy


def duty(name, rule):
    return YIN_YANG + f"add: {{actions: {{play: {{if_able: {{{name}: {{rule: '{rule}', say: No.}}}}}}}}}}"


@pytest.mark.parametrize(
    ("text", "verdict", "marked", "words"),
    [
        (YIN_YANG + "options:\n  stake:\n", "error[bad-value]", "stake", "has no value"),
        (YIN_YANG + "state:\n  run:\n", "error[bad-value]", "run", "has no value"),
        (YIN_YANG + "options: {stake: 2.5}", "error[bad-value]", "2.5", "{type: decimal, default: 2.5}"),
        (YOUSCOUT + "tables: {scores: {A7: {♥: 5/3}, ♥: {A7: 1/1}}}", "error[duplicate-key]", "1/1", "5/3"),
        (YOUSCOUT + "remove: {tables: {court_scores: [14]}}", "warning[bad-table]", "14", "King of Swords"),
        (YOUSCOUT + "add: {tables: {scores: {bonus: {A1: 2}}}}", "warning[unused]", "bonus", "the column"),
        (
            YIN_YANG + "add: {state: {bonus: number}}\nterms: {trick_worth: stake + bonus}",
            "warning[never-set]",
            "bonus",
            '"start"',
        ),
        (duty("high", "card.level = 5"), "warning[bad-value]", "card.level = 5", "one of 1, 2, 3, 4"),
        (duty("high", "4 < card.level"), "warning[bad-value]", "4 < card.level", "never holds"),
        (duty("high", "card.figure.level != 0"), "warning[bad-value]", "card.figure.level != 0", "always"),
        (duty("folow", "card.level = 4"), "warning[duplicate-name]", "folow", 'beside "follow"'),
        (YIN_YANG + "add: {options: {stkae: 5}}", "warning[unused]", "stkae", 'to change "stake"'),
        (duty("high", "true").replace("play", "paly"), "error[unknown-name]", "paly", 'mean "play"?'),
        (YOUSCOUT + "terms:\n  lower_homes: [2, 5]", "error[bad-value]", "[2, 5]", "write (2, 5)"),
        (YOUSCOUT + "terms:\n  lower_homes: [2]", "error[bad-value]", "[2]", "write (2,)"),
        (YIN_YANG + "terms:\n  may_revolt: run in [2, 5]", "error[syntax]", "[2, 5]", "write (2, 5)"),
        (YIN_YANG + "options:\n  stake:3", "error[yaml-syntax]", ":", "  stake: 3"),
        (YIN_YANG + "options:\n  stake:\n    default:3", "error[yaml-syntax]", ":", "  default: 3"),
        (YIN_YANG + "options: {stake:3}", "error[yaml-syntax]", ":", "options: {stake: 3}"),
        (YIN_YANG + "options:\n  loss_factor: 1,5", "error[bad-value]", "1,5", 'mean "1.5"?'),
        (YIN_YANG + "options:\n  stake: 1,000", "error[bad-value]", "1,000", 'mean "1000"?'),
        (YIN_YANG + "options: {loss_factor: 1,5}", "error[yaml-syntax]", ",", "{loss_factor: 1.5}"),
        (YIN_YANG + "terms:\n  trick_worth: run * 1,5", "error[syntax]", "1,5", 'mean "1.5"?'),
        (YIN_YANG + "options: {add: {bonus: 3}}", "error[wrong-place]", "add", "top level"),
        (YIN_YANG + "terms: {add: {bonus: 3}}", "error[wrong-place]", "add", "top level"),
        (YIN_YANG + "terms: {remove: pone}", "error[wrong-place]", "remove", "top level"),
        (YIN_YANG + "actions: {play: {add: {say: A}}}", "error[wrong-place]", "add", "top level"),
        (YOUSCOUT + "tables: {scores: {remove: [A1]}}", "error[wrong-place]", "remove", "top level"),
    ],
)
def test_a_slip_gets_one_diagnostic_in_the_variant(text, verdict, marked, words):
    (found,) = reading(text)
    assert (found.span.source.name, found.span.written) == ("mine.yaml", marked)
    assert found.render().startswith(verdict) and words in found.render()


@pytest.mark.parametrize(
    "text",
    [
        YIN_YANG + "options: {stake: {type: decimal, default: 2.5}, loss_factor: 0.5}",
        YOUSCOUT + "tables: {scores: {A7: {♥: 5/3}, ♥: {A7: 5/3, A8: 1/1}}}",
        YOUSCOUT + "remove: {tables: {court_scores: [14]}}\ncards: {minors: {without: S14 D14 H14 C14}}\n"
        "rulebook: {scoring: No Kings.}",
        YIN_YANG + "add: {state: {bonus: {type: number, start: 3}}}\nterms: {trick_worth: stake + bonus}",
        YIN_YANG + "add: {tables: {houses: {sign: {Sun: a}}}}\nzones: {hand: {shown_in_order: sign}}",
        YIN_YANG
        + "add: {tables: {houses: {sign: [a, b, c, d]}}}\ncards: {high_deck: {name: '{figure}{sign}'}}",
        YIN_YANG + "add: {actions: {pay: {do: add 1 to run}, add: {about: A}}}\n"
        "steps: {throw_off: 1 chooses pay or add or discard}",
        duty("follow_2", "card.level >= 4"),
        duty("follows", "card.level < 2"),
    ],
)
def test_what_is_meant_gets_none(text):
    assert [found.render() for found in reading(text)] == []


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        (YIN_YANG + "options: {stake: {at_least: 200}}", "2:19 changes options.stake.at_least"),
        (
            YIN_YANG + "tables: {hierarchy: {Maid: {initial: K}}}",
            "2:38 changes tables.hierarchy.Maid.initial",
        ),
        (YIN_YANG + "remove: {terms: pone}", "2:17 removes terms.pone"),
        (YOUSCOUT + "cards: {minors: {without: S14}}", "2:18 changes cards.minors.without"),
        (YOUSCOUT + "options: {courts: {choices: [ten, k13a]}}", "2:20 changes options.courts.choices"),
        (YOUSCOUT + "options: {swap: {choices: [memorial, none]}}", "2:18 changes options.swap.choices"),
    ],
)
def test_a_fault_in_the_parent_names_the_entry_to_blame(text, blamed):
    found = reading(text + "\nname: Mine\nrulebook: {goal: Win.}")
    assert {str(each.notes[-1]) for each in found} == {f"mine.yaml:{blamed}"}
    assert not any("did you mean" in str(each.hint) for each in found)


def test_clashing_ids_name_both_cards():
    (found,) = reading(YIN_YANG + "tables: {hierarchy: {Maid: {initial: K}}}")
    assert '"Knight of the Sun" and "Maid of the Sun"' in found.notes[0]


def test_removing_an_action_says_how_to_mend_the_bots_and_that_works():
    text = ROYAL + "steps:\n  take_turn(seat): seat chooses play or draw\n"
    text += "remove:\n  actions: [trade, suggest, accept, decline]\n"
    (found,) = reading(text)
    assert reading(text + found.notes[0].splitlines()[-1]) == []


@pytest.mark.parametrize(
    ("wait", "obstacle"),
    [
        ({"requires": {"never": {"rule": "count(pile) > 9", "say": "No."}}}, 'the requirement "never"'),
        (
            {"pick": {"card": "hand[player]"}, "requires": {"laid": {"rule": "card in pile", "say": "No."}}},
            'the requirement "laid"',
        ),
        ({"pick": {"card": "pile"}}, 'nothing to pick for "card"'),
    ],
)
@pytest.mark.parametrize("prelude", ["2 chooses wait", "1 chooses play\npile => deck\n2 chooses wait"])
def test_no_legal_action_names_what_is_in_the_way(tmp_path, prelude, wait, obstacle):
    (found,) = findings(tmp_path, tiny(prelude, actions={"wait": wait}))
    assert re.search(rf'"wait" .*{obstacle}, at game.yaml:\d+', found["message"])


def test_outdated_examples_come_last(tmp_path):
    found = findings(tmp_path, YIN_YANG + "terms: {may_revolt: false}\nadd: {terms: {idle: 1}}", "--quick")
    assert [each["code"] for each in found] == ["unused", "outdated-example", "outdated-example"]


def test_a_parent_that_is_not_taken_for_a_ruleset_can_be_checked(tmp_path):
    files = {"my parent.yaml": YIN_YANG + "optoins: {stake: 3}\n", "game.yaml": "extends: my parent.yaml\n"}
    (found,) = findings(tmp_path, files)
    assert "cardwright check 'my parent.yaml'" in found["message"] and "optoins" not in found["message"]


def test_a_word_among_the_parents_numbers_is_shown_in_the_variant_itself():
    (found,) = reading(
        YIN_YANG + "tables: {hierarchy: {Maid: {level: low}}}\nname: Mine\nrulebook: {goal: Win.}"
    )
    assert (found.span.source.name, found.span.written) == ("mine.yaml", "low")
    assert found.related[0].span.written == "card.level"
