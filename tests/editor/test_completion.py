import pytest

from tests.editor.client import edited
from tests.editor.little_game import GAME, changed

SCOUT = "extends: youscout\nrules:\n  upper_cup:\n    stay: "


@pytest.mark.parametrize(
    ("old", "new", "wanted", "unwanted"),
    [
        ("troop ⇒ stock", "troop ⇒ ¦", "stock hand", "turns pace game show_off red"),
        ("troop ⇒ stock", "troop ⇒ st¦ock", "stock", "turns"),
        ("troop ⇒ stock", "¦", "troop player deal if turn_of stock", "gain show_off"),
        ("troop ⇒ stock", "if count(hand[¦", "player left_of", "deal gain"),
        ("troop ⇒ stock", "if troop.¦", "power colour zone", "stock"),
        ("troop ⇒ stock", "deal 1 from ¦", "stock", "turns"),
        ("troop ⇒ stock", "deal 1 from stock ¦", "to", "stock deal"),
        ("add gain to turns", "set ¦", "turns gain", "stock pace"),
        ("seat chooses show_off", "seat chooses ¦", "show_off", "game stock"),
        ("pace = slow", "pace = ¦", "slow fast", "red ogre"),
        ('{turns} turns."', "{tu¦", "turns troop", "deal"),
        ('"Done."', '"Done {¦}"', "turns", "troop"),
        ("seen_by: owner", "seen_by: ¦", "owner everyone", "stock"),
        ("one_per: player", "one_per: ¦", "player kinds", "stock"),
        ("turns: number", "turns: list of ¦", "card kinds", "stock"),
        ("    about: Show", "    ¦\n    about: Show", "requires last_resort", "about pick stock"),
        (
            "    about: Show",
            "    requires:\n      strong:\n        rule: ¦\n    about: Show",
            "troop",
            "gain",
        ),
        ("2      green", "2      ¦", "red green", "ogre"),
        ("[show_off ogre]", "[¦]", "show_off", "turns"),
        ("turns: 0}", "¦}", "turns stock", "pace"),
        ("turns = 1 and", "¦ and", "turns stock", "troop"),
    ],
)
def test_it_offers_what_fits(editor, file, old, new, wanted, unwanted):
    editor.type(file, GAME)
    offers = editor.type(file, changed(old, new)).offers().keys()
    assert set(wanted.split()) <= offers
    assert not offers & set(unwanted.split())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("ext¦", "extends"),
        ("extends: yin-¦", "yin-yang"),
        ("name: A\nplayers: 2\nuses: ¦", "standard-deck"),
        ("extends: youscout\noptions:\n  ¦", "terminals"),
        ("extends: youscout\noptions: {swap: ¦}", "solid"),
        ("extends: youscout\nremove:\n  examples: [¦]", "a tie stays"),
        ("extends: market-day\neffects:\n  ¦", "Egg Basket"),
        ("extends: youscout\ntables:\n  scores:\n    A0: {¦}", "♠"),
    ],
)
def test_a_variant_is_offered_what_it_inherits(editor, file, text, wanted):
    assert wanted in editor.type(file, text).offers()


@pytest.mark.parametrize(
    ("begun", "typed", "result"),
    [("$♥⇒down", "down(cups)", "$♥⇒↓♥"), ("$♥⇒↓cu", "cups", "$♥⇒↓♥"), ("$♥ =>", "=>", "$♥ ⇒")],
)
def test_a_symbol_is_found_by_its_typed_name(editor, file, begun, typed, result):
    (item,) = [
        each for each in editor.type(file, SCOUT + begun + "¦").offers().values() if each.filter_text == typed
    ]
    assert edited(SCOUT + begun, [item.text_edit]) == SCOUT + result


def test_the_words_of_the_wanted_kind_come_first(editor, file):
    offers = editor.type(file, changed("pace = slow", "pace = ¦")).offers()
    assert set(sorted(offers, key=lambda label: offers[label].sort_text)[:3]) == {"slow", "fast", "pace"}


@pytest.mark.parametrize("new", ["Show ¦", "Show a card.  # ¦"])
def test_plain_words_get_none(editor, file, new):
    assert editor.type(file, changed("Show a strong card.", new)).offers() == {}
