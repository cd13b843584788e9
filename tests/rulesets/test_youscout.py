"""Youscout's notation in variants, and what else games recorded from the author's program cannot show."""

import random
from functools import cache

import pytest

from cardwright.interpreter import IllegalAction, RulesetError, load
from tests.rulesets.game_tools import random_action, rules_of

BOARD = ["A1", "A2", "A3", "A4", "A5", "A6"]


@pytest.fixture
def variant(tmp_path):
    def make(rule, **fields):
        lines = ["extends: youscout", "name: Variant", "rules:", f"  {rule}:"]
        path = tmp_path / "variant.yaml"
        path.write_text("\n".join(lines + [f"    {key}: {text}" for key, text in fields.items()]), "utf-8")
        return load(path)

    return make


def after(rules, start, *draws):
    game = rules.start(0, [BOARD, draws])
    game.apply(f"start {start}")
    for _ in draws:
        game.apply("draw")
    return game


@cache
def tables(rules):
    """The table at each decision of some random games."""
    views = []
    for seed in range(2):
        game, chance = rules.start(seed), random.Random(seed)
        while not game.over:
            game.apply(random_action(game, chance))
            views.append(game.view())
    return views


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("upper_cup", {"compare": "$♡ + (@A)[♡/] > (←A)[♧/]", "move": "$♡=>(↓♡)"}),
        (
            "upper_sword",
            {
                "compare": "Max(here(coins)) + right(major)[/swords] > drawn(swords) + right(major)[coins/]",
                "direction": "right",
                "move": "drawn(swords) => up(swords)",
                "stay": "drawn(swords) => x, Max(here(coins)) => left(coins)",
            },
        ),
        ("lower_sword", {"move": "Sum(↓♦)⇒×, Sum(↑♠)⇒×, $♠⇒(↑♠)"}),
        ("lower_wand", {"compare": "Suitable(@♥!) + (→A)[/♥] < $♣ + (@A)[/♣]"}),
        ("lower_wand", {"compare": "Suitable(here(cups!)) + (→A)[/♥] < $♣ + (@A)[/♣]"}),
    ],
)
def test_other_spellings_of_a_rule_play_the_same(variant, rule, fields):
    assert tables(variant(rule, **fields)) == tables(rules_of("youscout"))


def test_suitable_on_the_left_takes_the_least_card_that_is_enough(variant):
    game = after(variant("lower_wand", compare="Suitable(@♥!) > $♣"), 2, "H9", "H3", "H7", "H5", "C5")
    view = game.view()
    assert (view["state"]["token"], view["zones"]["discard"]) == (1, ["C5", "H7"])
    assert view["zones"]["pile[2]"] == ["H9", "H3", "H5"]


@pytest.mark.parametrize(
    ("rule", "fields", "start", "card"),
    [
        ("upper_cup", {"compare": "$♥ > Max(@♥)"}, 4, "H2"),
        ("upper_cup", {"compare": "$♥ > (↑A)[♥/]"}, 4, "H2"),
        ("lower_cup", {"stay": "$♥⇒(↓♥)"}, 1, "H2"),
        ("lower_cup", {"stay": "$♥⇒(←♥)"}, 3, "H2"),
        ("lower_coin", {"compare": "$♦ > (↓A)[/♦]"}, 1, "D2"),
    ],
)
def test_a_cup_or_a_major_off_the_board_is_an_error_at_its_line(variant, rule, fields, start, card):
    with pytest.raises(RulesetError, match=r"--> \S*variant\.yaml:5:"):
        after(variant(rule, **fields), start, card)


@pytest.mark.parametrize(("start", "pile"), [(5, "pile[6]"), (6, "reserve")])
def test_a_coin_off_the_upper_trigram_goes_to_the_reserve(variant, start, pile):
    assert after(variant("upper_coin", stay="$♦⇒(←♦)"), start, "D2").view()["zones"][pile] == ["D2"]


@pytest.mark.parametrize(("multiplier", "token"), [(0, 5), (0.4, 4), (0.42, 5), (0.5, 4), (2, 4)])
def test_each_side_is_multiplied_and_rounded_up_by_itself(multiplier, token):
    """The Ace of Cups at place 4 compares 1 + 5 m with 7 m, and a tie stays."""
    game = after(rules_of("youscout", multiplier=multiplier), 4, "H1")
    assert game.view()["state"]["token"] == token


def test_an_omen_limits_the_start():
    game = rules_of("youscout-solid").start(0, [BOARD])
    assert [action.args["place"] for action in game.legal()] == [1, 2, 3]
    assert any("whirl" in event.get("text", "") for event in game.events(1))
    with pytest.raises(IllegalAction):
        game.apply("start 4")


def test_the_talon_is_hidden_and_all_else_is_seen():
    game = after(rules_of("youscout"), 1, "H2")
    seen, everything = game.view(1)["zones"], game.view()["zones"]
    assert seen["talon"] == [None] * 56
    assert all(
        seen[zone] == everything[zone] for zone in seen if zone.startswith(("board", "pile", "discard"))
    )
