"""What a card shows."""

import pytest

from cardwright.dsl.model.faces import COLOURS
from cardwright.interpreter.rules import load, load_text
from cardwright.tabletop.faces import card_faces
from tests.playtest.audit.checking_tools import findings, save
from tests.publish.printing_tools import SHEET, save_sheet_game


def faces(folder, sheet=SHEET, **face):
    save_sheet_game(folder, sheet, face)
    return card_faces(load(folder / "game.yaml"))


def test_by_default_a_card_shows_its_name_its_text_and_the_rest(tmp_path):
    made = faces(tmp_path)
    well = made["Well"]
    assert (well.title, well.body, well.details) == ("Well", "Draw water.", (("Cost", "2"), ("Type", "site")))
    assert len(made) == 11 and made["Well_7"] == well
    assert well.colour == made["Inn"].colour != made["Pilgrim"].colour


def test_what_is_empty_or_in_the_text_is_not_shown_again(tmp_path):
    sheet = "Name,Count,Gain,Rare,Colour,Text\nWell,1,2,true,#0a0,Gain {gain:coin}.\nInn,1,,false,Red,Rest.\n"
    well, inn = faces(tmp_path, sheet).values()
    assert (well.body, well.details, well.colour) == ("Gain 2 coins.", (("Rare", ""),), "#00aa00")
    assert (inn.details, inn.colour) == ((("Colour", "Red"),), COLOURS["red"])


def test_a_ruleset_lays_out_its_own(tmp_path):
    layout = {"title": "The {name}", "top_right": "{cost} g", "body": "{type}: {text}", "colour": "{type}"}
    made = faces(tmp_path, **layout, colours={"site": "gold"}, shown_as={"type": {"site": "⌂"}})
    well = made["Well"]
    assert (well.title, well.body, well.corners) == ("The Well", "⌂: Draw water.", ("", "2 g", "", ""))
    assert (well.details, well.colour) == ((), COLOURS["gold"])


def test_a_part_whose_cells_are_empty_is_left_out(tmp_path):
    well, inn = faces(tmp_path, "Name,Count,Cost\nWell,1,0\nInn,1,\n", top_left="{cost} g").values()
    assert (well.corners[0], inn.corners[0]) == ("0 g", "")


def test_a_pack_has_indices_pips_and_courts():
    made = card_faces(load("hearts"))
    shown = [(face.index, face.emblem, face.pips, face.figure) for face in map(made.get, ("TH", "AS", "QC"))]
    assert shown == [("10 ♥", "♥", 10, ""), ("A ♠", "♠", 1, ""), ("Q ♣", "♣", 1, "♛")]


@pytest.mark.parametrize(
    ("face", "message"),
    [
        ({"top_left": "{cots}"}, '"cots"'),
        ({"details": "cost tpye"}, '"tpye"'),
        ({"shown_as": {"kind": {"a": "b"}}}, '"kind"'),
        ({"colour": "type"}, '"type" is not a colour'),
        ({"colours": {"site": "gren"}}, '"gren" is not a colour'),
        ({"index": "{cost}", "top_left": "{type}"}, "the index is in this corner"),
    ],
)
def test_a_mistake_in_a_face_is_an_error(tmp_path, face, message):
    save_sheet_game(tmp_path, face=face)
    [found] = findings(tmp_path, {}, "--quick")
    assert found["severity"] == "error" and message in found["message"]


def test_a_game_may_replace_the_tables_of_a_deck_that_has_a_face(tmp_path):
    suits = "[[suit, letter], [spades, S]]"
    save(tmp_path, f"extends: kuhn-poker\ntables: {{suits: {suits}}}\n")
    rules = load(tmp_path / "game.yaml")
    assert card_faces(rules)["KS"].title == "king of spades"
    assert card_faces(load_text(rules.source, "saved")) == card_faces(rules)
