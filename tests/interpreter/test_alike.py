"""Nothing tells alike copies apart."""

import random
from pathlib import Path

import pytest

from cardwright.interpreter import Game, IllegalAction, load
from cardwright.interpreter.machine import Machine
from cardwright.playtest.environment.features import Features
from cardwright.tabletop.moves.drafts import Draft
from cardwright.tabletop.moves.menus import Menu
from cardwright.tabletop.moves.vocabulary import Vocabulary
from cardwright.tabletop.telling.narration import narrate
from cardwright.tabletop.telling.table import display
from tests.interpreter.back_ends import assert_back_ends_agree
from tests.tabletop.tabletop_tools import sit

FILE = Path(__file__).parent / "language/examples/alike.yaml"
RULES = load(FILE)
PENNIES, GOLD = list(range(17)), [17, 18, 19]


def stacked(cards):
    return Game(RULES, Machine.start(RULES.loud, 0, (tuple((card, False) for card in cards),)))


def menus(game, draft):
    menu = Menu(game, draft, Vocabulary(RULES))
    deeper = [menus(game, entry.draft) for entry in menu.entries[:3] if not entry.draft.action]
    return menu.question, [entry.label for entry in menu.entries], deeper


def everything(game):
    told = [(game.view(seat), game.events(seat), display(game, seat)) for seat in (None, 1, 2)]
    asked = game.over or (menus(game, Draft.of(game)), Features(RULES).of(game, game.actor, ()))
    return game.legal(), told, asked


@pytest.mark.parametrize("seed", range(3))
def test_exchanging_copies_changes_nothing_that_anyone_is_shown(seed):
    chance = random.Random(seed)
    order = chance.sample(range(21), 21)
    other = [*chance.sample(PENNIES, 17), *chance.sample(GOLD, 3), 20]
    game, twin = stacked(order), stacked(other[card] for card in order)
    while not game.over:
        assert everything(game) == everything(twin)
        action = chance.choice(game.legal())
        game.apply(action)
        twin.apply(str(action))
    assert everything(game) == everything(twin)


def test_the_back_ends_offer_the_same_moves_for_the_same_work():
    assert all(assert_back_ends_agree(RULES, game, 20) for game in range(8))


def test_many_copies_make_few_moves(tmp_path):
    text = RULES.source.replace("deal 8 from deck to hand", "deck ⇒ hand[1]").replace(
        "Penny, 17", "Penny, 200"
    )
    (tmp_path / "hoard.yaml").write_text(text, encoding="utf-8")
    game = load(tmp_path / "hoard.yaml").start(0)
    assert len(game.view()["zones"]["hand[1]"]) == 204
    # Up to 21 pennies alone; with one, two or three gold pieces; and with the crown.
    assert sum(action.name == "spend" for action in game.legal()) == 22 + 18 + 13 + 8 + 3


def test_copies_are_counted_wherever_they_are_listed():
    game = stacked([0, 1, 17, 2, *range(3, 15)])
    assert "hand[1]: Penny ×7 Gold_Piece" in display(game, 1).lines
    with pytest.raises(
        IllegalAction, match="You cannot spend Penny ×8. Choose 0 to 8 of Penny ×7 and Gold_Piece."
    ):
        game.apply("spend Penny x8")
    game.apply("spend penny gold piece Penny Penny")
    assert str(game.history[0]) == "spend Penny ×3 Gold_Piece"
    assert [line.text for line in narrate(game, 2)] == ["Seat 1 spends Penny ×3 and Gold Piece."]
    with pytest.raises(IllegalAction, match="Gold stays spent"):
        game.apply("recover Gold_Piece")


def test_a_person_can_type_a_number_of_copies():
    sitting = sit(
        str(FILE),
        ["spend Penny x30", "spend penny x2 gold piece"],
        "human,random",
        stack="Gold_Piece" + " Penny" * 15,
    )
    assert "The game has only 17 of Penny." in sitting.said[0]
    assert sitting.played[0] == "spend Penny ×2 Gold_Piece"
    assert "spend Penny ×3 [Penny: worth 1]\n" in sitting.said[1]
