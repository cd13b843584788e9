from pathlib import Path

import pytest

from cardwright.interpreter import RulesetError, load
from tests.cli.prompt.prompt_tools import run
from tests.tabletop.tabletop_tools import sit, sit_at_tiny, solo, tiny, words

SHOP = """
name: Shop
players: 1
tables:
  kinds: |
    kind  cost  points
    Farm  2     1
    Mill  3     4
cards:
  main: {each: kinds, start_in: row}
zones:
  row: {seen_by: everyone}
terms:
  affords(thing): thing.cost <= 3
actions:
  buy: BUY
steps:
  game: 1 chooses buy
"""


@pytest.mark.parametrize(
    ("buy", "farm"),
    [
        ('{pick: {card: row}, requires: {price: {rule: affords(card), say: "No."}}}', "buy Farm [cost 2]"),
        ("{pick: {card: each in row where each.cost < 9}}", "buy Farm [cost 2]"),
        ("{pick: {card: row}, requires: {rich: {rule: top(row).cost > 0, say: No.}}}", "buy Farm"),
        (
            '{pick: {card: row}, menu_notes: {a: "{card.points} up", b: {when: 1 > 2, say: x}}}',
            "buy Farm [1 up]",
        ),
    ],
)
def test_a_menu_shows_what_a_choice_needs(buy, farm):
    Path("shop.yaml").write_text(SHOP.replace("BUY", buy))
    assert f" 1) {farm}\n" in words(sit("shop.yaml").opening)


def test_a_note_stands_beside_the_pick_that_settles_it():
    notes = '{always: slow, suit: "{card.suit}", total: "makes {card.pips + more}"}'
    file = solo(
        f"  wait: {{}}\n  lift: {{pick: {{card: hand, more: 1 to 30}}, menu_notes: {notes}}}",
        "1 chooses lift or wait",
    )
    sitting = sit(file, ["lift", "2C", "more 5"])
    assert " 1) lift ... [slow, clubs]" not in words(sitting.opening) and "lift ... [slow]" in words(
        sitting.opening
    )
    assert " 1) 2C (2 of clubs) [clubs]\n" in sitting.said[0] and " 1) more 1 [makes 3]\n" in sitting.said[1]
    assert sitting.played == ["lift 2C more 5"]


def with_note(note):
    return tiny(("    if_able:", f"    menu_notes:\n      tell: {note}\n    if_able:"))


def test_a_note_gives_no_secret_away():
    opening = words(sit_at_tiny(file=with_note('"{secret[1]} {secret[2]} {top(hand[2])}"')).opening)
    assert "play KS (king of spades) [41 - ##]" in opening


def test_a_mistake_in_a_note_is_found_by_check():
    with pytest.raises(RulesetError, match="crad"):
        load(with_note('"{crad}"'))
    assert 'players would read "?"' in run("check", with_note('"{1 / count(middle)}"'))


def test_yin_yang_marks_just_the_card_that_makes_a_revolution():
    opening = words(sit("yin-yang", seats="human", example="a revolution is allowed", is_open=True).opening)
    assert "KF (Knight of the Flower) [major 4, becomes high]\n" in opening
    assert "SA (Sinner of the Arrow) [minor 3, revolution!]\n" in opening


def test_a_value_that_could_be_no_other_is_left_out():
    sitting = sit("royal-game", seats="human,random", stack="S10 S2 H11 S3 H14")
    entries = [entry.label for entry in sitting.host.session.menu.entries]
    assert "play S10 (10 of Swords) on Seat 1" in entries
    assert "play H14 (Knight of Cups) on Seat 1 as 10" in entries
    assert "play H11 (Princess of Cups) on Seat 1 [counts 10]" in words(sitting.opening)
    refusal = sitting.type("play S10 on 2").said[0]
    assert "play S10 on 1" in refusal and "play S10 on 1 as" not in refusal
    assert sitting.type("play S10 (10 of Swords) on Seat 1").played[0] == "play S10 on 1 as 10"


def test_a_variant_that_removes_a_pick_loses_only_the_notes_that_name_it():
    Path("noted.yaml").write_text(
        "extends: royal-game\n"
        "add: {actions: {draw: {menu_notes: {source: 'the {from}', cost: ends your turn}}}}\n"
    )
    Path("blind.yaml").write_text(
        "extends: noted.yaml\n"
        "remove: {actions: {draw: {pick: [from], requires: [a_discard]}}, bots: [climber]}\n"
        "actions: {draw: {say: Draws., do: draw_from_deck(player)}}\n"
    )
    sitting = sit("blind.yaml", seats="human,random")
    assert ") draw [ends your turn]\n" in words(sitting.opening)
    assert sitting.host.match.record.rules("the save").name == sitting.host.match.game.rules.name
