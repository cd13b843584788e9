import re

import pytest
from pygls.exceptions import JsonRpcException

from tests.editor.client import edited, marked
from tests.editor.little_game import GAME, at, changed

VARIANT = """\
extends: game.yaml
zones:
  stock: {seen_by: everyone}
add:
  invariants:
    few: count(stock) < 4
"""
MISTAKES = [
    ("players: 2", "players: 2\nby: [never closed"),
    ("    about: Show a strong card.", "    about: Show: a strong card."),
    ("let gain be 1", "let gain be be ("),
    ("players: 2\n", ""),
    ("players: 2", "players: 2\nuses: no-such-deck"),
    ("  turns: number", "  turns: number\n  half"),
]


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("⇒ st¦ock", ["zone stock: a zone", "The cards to come."]),
        ("and pa¦ce", ["one of fast or slow", "How fast it goes."]),
        ("shows {tr¦oop}", ["pick troop: a card"]),
        ("if be¦ats", ["term beats(card, least): a true-or-false value", "card.power > least"]),
        ("card.po¦wer", ["column power: a number"]),
        ("chooses sh¦ow_off", ["Show a strong card."]),
        ("one_¦per", ["player, team"]),
        ("ogre  ¦3", ["power: a number", "kind ogre"]),
        ("score[pla¦yer]", ["a player", "the seat that acts"]),
        ("de¦al 1", ["For example: deal"]),
    ],
)
def test_hover(editor, file, piece, words):
    hover = editor.type(file, at(piece)).hover()
    assert [each for each in words if each not in hover] == []


@pytest.mark.parametrize(
    ("use", "definition"),
    [
        ("after {tu¦rns}", "¦turns: number"),
        ("add ga¦in", "let ¦gain"),
        ("turn_of(se¦at)\n", "for ¦seat"),
        ("se¦at chooses", "  turn_of(¦seat):"),
        ("during: tu¦rn_of", "  ¦turn_of(seat):"),
        ("card.po¦wer", "kind  ¦power"),
        ("and og¦re in", "¦ogre  3"),
        ("each: ki¦nds", "¦kinds: |"),
    ],
)
def test_definition(editor, file, use, definition):
    (found,) = editor.type(file, at(use)).definition()
    assert found.range.start == editor.type(file, at(definition)).position


def test_definition_leads_into_the_parent_and_its_deck(editor, file):
    text = "extends: youscout\nterms:\n  terminal: if token = 1 then A13 else A0\n"
    for piece, target in [
        ("to¦ken", "youscout"),
        ("ter¦minal", "youscout"),
        ("A¦13", "tarot-majors"),
        ("you¦scout", "youscout"),
    ]:
        assert editor.type(file, at(piece, text)).definition()[0].uri.endswith(f"/{target}.yaml")


def test_references_and_rename_reach_a_variant_that_is_not_open(editor, file):
    file.write_text(GAME, encoding="utf-8")
    (variant := file.with_name("variant.yaml")).write_text(VARIANT)
    file.with_name("unrelated.yaml").write_text(GAME, encoding="utf-8")
    editor.type(file, at("⇒ st¦ock"))
    assert len(editor.references()) == (GAME + VARIANT).count("stock")
    edits = editor.rename("reserve")
    assert edits.keys() == {file.as_uri(), variant.as_uri()}
    assert edited(GAME, edits[file.as_uri()]) == GAME.replace("stock", "reserve")
    assert edited(VARIANT, edits[variant.as_uri()]) == VARIANT.replace("stock", "reserve")


@pytest.mark.parametrize(
    "name", ["hand", "kinds", "power", "pace", "beats", "least", "show_off", "troop", "turn_of", "gain"]
)
def test_rename_changes_every_use(editor, file, name):
    word = rf"\b{name}\b"
    edits = editor.type(file, re.sub(word, f"¦{name}", GAME, count=1)).rename("other")
    assert edited(GAME, edits[file.as_uri()]) == re.sub(word, "other", GAME)


def test_rename_leaves_namesakes_and_plain_words(editor, file):
    edits = editor.type(file, at("for se¦at")).rename("each")[file.as_uri()]
    assert edited(GAME, edits) == changed(
        "for seat in players: turn_of(seat)", "for each in players: turn_of(each)"
    )
    edits = editor.type(file, at("tu¦rns: number")).rename("goes")[file.as_uri()]
    assert "after {goes} turns." in edited(GAME, edits)


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        (at("⇒ st¦ock"), "turns", "would be wrong"),
        (at("⇒ st¦ock"), "two words", "cannot be a name"),
        (
            at("let ga¦in", changed("add gain to turns", "add gain + count(players) to turns")),
            "players",
            "wrong",
        ),
        (at("card, le¦ast", changed("> least", "> least + turns")), "turns", "already means something else"),
        (at("to sc¦ore"), "points", "language itself"),
        (at("⇒ st¦ock", changed("deal 1 from stock", "deal deal 1 from stock")), "pile", "First mend"),
        ("extends: youscout\nterms:\n  ho¦mes: (1, 2)\n", "goals", "comes with Cardwright"),
    ],
    ids=range(7),
)
def test_a_rename_that_would_change_the_game_is_refused(editor, file, text, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.type(file, text).rename(name)


def test_outline(editor, file):
    sections = {each.name: each for each in editor.type(file, GAME).outline()}
    assert [each.name for each in sections["steps"].children] == ["game", "turn_of(seat)"]
    (action,) = sections["actions"].children
    assert (action.detail, marked(GAME, action.selection_range)) == ("Show a strong card.", "show_off")
    assert marked(GAME, action.range).endswith("score[player]")


def test_colours(editor, file):
    colours = editor.type(file, GAME).colours()
    assert {("deal", "keyword"), ("⇒", "operator"), ("1", "number"), ('"Done."', "string")} <= set(colours)
    assert {("stock", "class"), ("beats", "function"), ("power", "property"), ("red", "enumMember")} <= set(
        colours
    )
    start = colours.index(("player", "variable"), colours.index(("player", "variable")) + 1)
    assert colours[start + 1 : start + 3] == [("troop", "parameter"), ("turns", "variable")]


@pytest.mark.parametrize(("old", "new"), MISTAKES)
def test_the_sound_parts_of_a_faulty_file_get_all_help(editor, file, old, new):
    editor.type(file, GAME)
    editor.type(file, at("troop ⇒ ¦stock", changed(old, new)))
    assert editor.diagnostics()
    assert "The cards to come." in editor.hover()
    assert "hand" in editor.offers()
    assert len(editor.rename("pile")[file.as_uri()]) == GAME.count("stock")
    assert "steps" in [each.name for each in editor.outline()]
    assert ("deal", "keyword") in editor.colours()
