"""The page's Python, which needs no browser."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter.engine import read_record
from cardwright.publish.page.captions import captions
from cardwright.tabletop.moves.drafts import Draft
from tests.playtest.audit import checking_tools
from tests.publish.page.page_tools import Visitor, said
from tests.tabletop.tabletop_tools import solo, tiny

SOME_OF = "  shed: {pick: {cards: 1 to 2 of hand}, do: cards => away}"
ANY_TWO = "  swap: {pick: {card: hand, to: hand - card}, do: card => away}"
MIXED = "  keep: {pick: {card: hand, times: 1 to 2}, do: card => away}\n  rest: {do: say 'Zzz.'}"


def names_in_sight(game, seat):
    cards, zones = game.rules.ruleset, game.view(seat)["zones"].values()
    ids = {id.removesuffix(":reversed") for zone in zones for id in zone if id}
    return {cards.cards[cards.card_numbers[id]].name for id in ids}


@pytest.mark.parametrize("name", shipped_names())
def test_clicks_play_every_game_and_the_table_holds_just_what_the_seat_sees(name):
    visitor, random = Visitor(name), Random(1)
    for _ in range(5):
        visitor.wait()
        if not visitor.shown["turn"]:
            break
        drawn = {card["name"] for zone in visitor.zones() for card in zone["cards"] if card["face"]}
        assert drawn == names_in_sight(visitor.game, 1)
        assert sum(zone["count"] for zone in visitor.zones()) == len(visitor.rules.ruleset.cards)
        order, more = random.choice(visitor.clicks())
        assert "news" in visitor.give(order, **more)
    assert visitor.game.history


def reachable(visitor, before, path=()):
    """The moves at the end of every way of clicking on from `path`."""
    visitor.give("open", save=before)
    for order, more in path:
        visitor.give(order, **more)
    if visitor.save != before:
        yield read_record(visitor.save.encode()).actions[-1]
        return
    assert len(path) < 5 and visitor.clicks()
    for click in visitor.clicks():
        yield from reachable(visitor, before, [*path, click])


@pytest.mark.parametrize(
    ("actions", "names"),
    [(SOME_OF, "shed"), (ANY_TWO, "swap"), (MIXED, "keep or rest"), (f"{SOME_OF}\n{MIXED}", "shed or keep")],
)
def test_every_legal_move_can_be_made_by_clicks(actions, names):
    game = Path(solo(actions, f"1 chooses {names}"))
    game.write_text(game.read_text("utf-8").replace(", 5, 6, 7, 8, 9", ""), "utf-8")
    visitor = Visitor(game)
    legal = {str(move.action) for move in Draft.of(visitor.game).distinct}
    assert set(reachable(visitor, visitor.save)) == legal


def test_several_cards_are_chosen_one_by_one_and_can_be_put_back():
    visitor = Visitor(solo(SOME_OF, "1 chooses shed"))
    assert visitor.labels() == []
    visitor.point("3 of clubs")
    assert [card["name"] for card in visitor.cards() if card["isChosen"]] == ["3 of clubs"]
    visitor.give("back")
    assert not any(card["isChosen"] for card in visitor.cards())
    visitor.point("4 of clubs")
    visitor.press("Done")
    assert list(map(str, visitor.game.history)) == ["shed 4C"]


def test_a_card_that_is_not_legal_says_why():
    visitor = Visitor(tiny(("size: {default: 3}", "size: {default: 13}")), "human,human")
    visitor.give("ready")
    visitor.point(next(card["name"] for card in visitor.cards() if "hearts" in card["name"]))
    visitor.give("ready")
    barred = next(
        card for card in visitor.cards()[::-1] if not card["isTarget"] and "hearts" not in card["name"]
    )
    assert said(visitor.point(barred["name"]))[0].startswith("Keep to the suit: ")
    assert len(visitor.game.history) == 1


def test_alike_copies_are_pointed_at_where_they_are_picked_from():
    parts = {
        "cards": {"pack": {"name": "N{rank}", "copies": 3, "alike": True}},
        "actions": {
            "play": {
                "pick": {"card": "2 of hand[player]"},
                "requires": {"low": {"rule": "sum(card) < 6", "say": "Too high."}},
            }
        },
        "steps": {"game": "deal 12 from deck to hand[1]\ntop(hand[1]) => pile\n1 chooses play\n"},
    }
    Path("game.yaml").write_text(checking_tools.tiny(**parts), "utf-8")
    visitor = Visitor("game.yaml")
    assert [(card["name"], card["isTarget"]) for card in visitor.zone("Pile")["cards"]] == [("N1", False)]
    visitor.point("N2")
    twos = [(card["copies"], card["isChosen"]) for card in visitor.cards() if card["name"] == "N2"]
    assert twos == [(1, True), (2, False)]
    assert said(visitor.point("N4")) == ["Too high."]
    visitor.give(
        "point", kind="card", number=[card for card in visitor.cards() if card["name"] == "N2"][1]["number"]
    )
    assert [action.args for action in visitor.game.history] == [{"card": ("C2", "C2")}]


def test_an_action_that_is_not_legal_says_why():
    never = "  leap: {requires: {high: {rule: hand is empty, say: Not with cards in hand.}}, do: say 'Hop.'}"
    visitor = Visitor(solo(f"{SOME_OF}\n{never}", "1 chooses shed or leap"))
    assert visitor.shown["choices"]["barred"] == [{"action": "leap", "label": "Leap"}]
    assert said(visitor.give("explain", action="leap")) == ["Not with cards in hand."]


def test_a_choice_too_long_to_list_is_typed():
    visitor = Visitor(solo("  bid: {pick: {sum: 1 to 500}, do: say 'So.'}", "1 chooses bid"))
    assert "490 more" in visitor.shown["choices"]["more"]
    assert said(visitor.give("type", text="quit"))
    visitor.give("type", text="bid 321")
    assert list(map(str, visitor.game.history)) == ["bid 321"]


def test_between_two_people_nothing_of_either_hand_is_sent():
    visitor = Visitor(tiny(), "human,human")
    visitor.give("ready")
    own = [card["name"] for card in visitor.cards()]
    handing_over = visitor.point(own[0])
    assert handing_over["isWiped"] and handing_over["turn"] == {"seat": 2, "kind": "hand-over"}
    assert "scene" not in handing_over and "choices" not in handing_over
    second = json.dumps(visitor.give("ready"))
    assert own[0] in second and not any(name in second for name in own[1:])


def test_why_tells_nothing_of_the_cards_of_a_bot_that_is_to_move():
    visitor = Visitor(tiny(("size: {default: 3}", "size: {default: 13}")))
    visitor.point(next(card["name"] for card in visitor.cards() if "hearts" in card["name"]))
    assert visitor.shown["turn"]["kind"] == "bot"
    assert "Keep to the suit" not in " ".join(said(visitor.give("why")))


def test_at_the_end_two_people_can_ask_why():
    visitor = Visitor(tiny(("size: {default: 3}", "size: {default: 1}")), "human,human")
    for _ in range(2):
        visitor.give("ready")
        last = next(card["name"] for card in visitor.cards() if card["isTarget"])
        visitor.point(last)
    assert visitor.shown["result"] and last in said(visitor.give("why"))[0]


def test_while_a_bot_leads_people_who_share_a_screen_see_only_what_all_do():
    visitor = Visitor("hearts", "random,human,human,random")
    assert visitor.shown["turn"]["kind"] == "bot"
    assert visitor.cards() == [] and sum(zone["count"] for zone in visitor.zones()) == 52


def test_a_game_can_be_undone_and_noted_after_its_end_and_is_resumed_whole():
    visitor = Visitor(tiny())
    while visitor.shown["turn"]:
        visitor.give(visitor.clicks()[0][0], **visitor.clicks()[0][1])
        visitor.wait()
    assert visitor.shown["result"].startswith("The hands are empty.")
    assert said(visitor.give("why")) and len(said(visitor.give("log"))) >= 6
    assert "Too short" in visitor.give("note", text="Too short")["notes"][0]
    visitor.give("undo")
    table, save = visitor.shown["scene"], visitor.save
    assert len(visitor.game.history) == 4
    resumed = visitor.give("open", save=save)
    assert (resumed["scene"], resumed["save"], resumed["isSaveRefused"]) == (table, save, False)
    assert read_record(save.encode()).notes[0].text == "Too short"


@pytest.mark.parametrize("change", [{"actions": ("play nothing",)}, {"seats": ("human", "human")}, None])
def test_a_kept_game_that_is_damaged_or_of_other_rules_is_refused(change):
    visitor = Visitor(tiny())
    reply = visitor.give("open", save=replace(visitor.blank, **change).text() if change else "{")
    assert reply["isSaveRefused"] and visitor.game.history == []


def test_a_rule_that_fails_is_told_and_the_game_up_to_it_is_kept():
    visitor = Visitor(solo("  fall: {do: 'add 1 / count(away) to score[1]'}", "1 chooses fall"))
    reply = visitor.press("Fall")
    assert "zero" in reply["failure"] and reply["turn"] is None and visitor.game.history == []


def test_a_module_that_does_not_fit_is_not_run_and_the_player_is_told():
    visitor = Visitor(tiny(), "human,search:10")
    reply = visitor.give("hint")
    caution, hint, *_ = said(reply)
    assert "this browser cannot run its native code" in caution and hint.startswith("Try: play ")


def test_a_score_that_rests_on_secrets_is_not_shown_as_nought():
    assert {seat["score"] for seat in Visitor("masquerade").shown["scene"]["seats"]} == {None}
    assert {seat["score"] for seat in Visitor(tiny()).shown["scene"]["seats"]} == {"0"}


def test_a_long_zone_is_a_pile_unless_it_is_picked_from():
    visitor = Visitor("guildhall")
    assert visitor.zone("Supply")["lie"] == "row" and Visitor("goofspiel").zone("Box")["lie"] == "pile"


def test_a_map_holds_its_zones_markers_and_lines():
    visitor = Visitor("youscout")
    place = visitor.zone("Board 3")
    visitor.press(next(label for label in visitor.labels() if label.startswith("Start 3")))
    scene = visitor.shown["scene"]
    (marked,) = (spot for spot in scene["spots"] if spot["markers"])
    assert (marked["word"], marked["row"], marked["column"]) == ("3", 3, 0)
    assert [zone["name"] for zone in marked["zones"]] == [place["name"], "Pile 3"] and len(
        scene["links"]
    ) == 9


def test_captions_are_the_sentences_and_values_of_a_display():
    lines = [
        "         score  cards     Playing to 100.",
        "Seat 1       0      5",
        "Stock: 31    Top discard: 5H    Pot: 3",
        "The count is 15: 5H TD",
        "Seat 2 needs only a 7",
    ]
    visitor = Visitor(tiny())
    pile = [card for card in visitor.rules.ruleset.cards if card.id in ("5H", "TD")]
    told = list(captions(lines, ["stock", "discard"], [pile]))
    assert told == ["Playing to 100.", "Pot: 3", "The count is 15", "Seat 2 needs only a 7"]
