"""What the examples cannot say of effects, results and responses."""

import random
from pathlib import Path

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.checker.verifier import verify_ruleset
from cardwright.dsl.loading import read_ruleset
from cardwright.interpreter import IllegalAction, RulesetError, load
from cardwright.interpreter.view.masks import masked
from tests.interpreter.back_ends import assert_back_ends_agree

EXAMPLES = Path(__file__).with_name("examples")

TABLE = """
name: Asking
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  pile: {seen_by: everyone}
state:
  secret: {type: number, one_per: player, seen_by: owner}
  coins: {type: number, one_per: player}
terms:
  has_ace(seat): any(card in hand[seat] where card.rank = A)
actions:
  wait: {}
  ace: {requires: {held: {rule: has_ace(player), say: "No."}}}
  act(given):
    %s
steps:
  game: |
    shuffle deck
    deal 1 from deck to hand
    top(deck) ⇒ pile
    if has_ace(1): set secret[1] to 1
    %s
    2 chooses wait
"""


def table(tmp_path, action, line):
    path = tmp_path / "game.yaml"
    path.write_text(TABLE % (action, line), encoding="utf-8")
    return load(path)


def requiring(rule):
    return f'requires: {{it: {{rule: "{rule}", say: "Not with {{given}}."}}}}'


@pytest.mark.parametrize(
    ("name", "bot"),
    [(name, "random") for name in ("effects", "passing", "responses", "results")] + [("responses", "keen")],
)
def test_the_back_ends_agree(name, bot):
    rules = load(EXAMPLES / f"{name}.yaml")
    verify_ruleset(rules.ruleset)
    assert all(assert_back_ends_agree(rules, game, 60, bot) for game in range(20))


def test_a_clone_has_frames_of_its_own():
    rules, chance = load(EXAMPLES / "responses.yaml"), random.Random(1)
    for seed in range(10):
        game, again = rules.start(seed=seed), rules.start(seed=seed)
        while not game.over:
            clone = game.clone()
            while not clone.over:
                clone.apply(chance.choice(clone.legal()))
            game.apply(chance.choice(game.legal()))
        for action in game.history:
            again.apply(action)
        assert again.events() == game.events()


@pytest.mark.parametrize(
    ("action", "line"),
    [
        ("pick: {card: 'card in hand[player] where card.rank = A'}", "1 may act(0)"),
        (requiring("has_ace(player)"), "1 may act(0)"),
        (requiring("secret[player] = 1"), "1 may act(0)"),
        (requiring("AS.zone != deck"), "1 may act(0)"),
        (requiring("player can ace"), "1 may act(0)"),
        (requiring("given = 1"), "1 may act(secret[1])"),
        (requiring("AS in given"), "1 may act(hand[1])"),
        (requiring("has_ace(player)"), "first seat of (1,) may act(0)"),
        (requiring("AS in pile"), "show pile to nobody only\n    hand[1] ⇒ pile\n    1 may act(0)"),
    ],
)
def test_a_seat_with_nothing_to_play_looks_like_one_that_passes(tmp_path, action, line):
    rules = table(tmp_path, action, line)
    able, unable = (rules.start(seed=1, stack=[[card, "2C", "3C"]]) for card in ("AS", "KS"))
    assert (len(able.legal()), len(unable.legal())) == (2, 1)
    for _ in range(2):
        assert (able.actor, able.events(2), able.view(2)) == (unable.actor, unable.events(2), unable.view(2))
        for game in (able, unable):
            game.apply(game.legal()[-1])
    assert able.over and unable.over


@pytest.mark.parametrize(
    "action",
    [
        requiring("coins[player] > given"),
        requiring("count(hand[player]) > 1"),
        "pick: {card: card in pile where card.rank = A}",
        "pick: {card: 'hand[player]'}\n    " + requiring("coins[player] > 0"),
    ],
)
def test_nobody_is_asked_where_all_can_see_that_they_cannot(tmp_path, action):
    assert table(tmp_path, action, "1 may act(0)").start(seed=1, stack=[["AS", "2C", "3C"]]).actor == 2


@pytest.mark.parametrize(("card", "told"), [("top(hand[1])", "ace of spades"), ("top(hand[2])", "none")])
def test_a_refusal_names_only_an_argument_that_the_seat_sees(tmp_path, card, told):
    rules = table(tmp_path, requiring("false"), f"1 chooses wait or act({card})")
    game = rules.start(seed=1, stack=[["AS", "2C", "3C"]])
    with pytest.raises(IllegalAction, match=f"(?i)Not with {told}"):
        game.apply("act")
    layout = rules.loud.layout
    (slot,) = layout.arguments.values()
    assert masked(layout, game.machine.state, 2)[slot] is None
    game.apply("wait")
    assert game.machine.state[slot] is None


def test_a_circle_that_avoids_the_depth_is_refused(tmp_path):
    path = tmp_path / "game.yaml"
    steps = "steps:\n  game: |\n    deep\n    back\n  deep: back\n  back: game\n"
    path.write_text(f"name: Circles\nplayers: 1\ndepths: {{deep: 2}}\n{steps}", encoding="utf-8")
    with pytest.raises(RulesetError, match="uses itself"):
        load(path)


def test_a_step_that_uses_itself_twice_over_runs_out_of_work_at_its_own_line(tmp_path):
    steps = "steps:\n  game: wide(50)\n  wide(k): |\n    for i in 1 to min(k, 2): wide(k - 1)\n"
    (path := tmp_path / "game.yaml").write_text(
        f"name: Wide\nplayers: 1\ndepths: {{wide: 60}}\n{steps}", encoding="utf-8"
    )
    with pytest.raises(RulesetError, match="steps with no decision") as caught:
        load(path).start(seed=1)
    assert caught.value.diagnostics[0].span.line >= 6


def test_a_variant_adds_a_card_by_a_row_and_an_effect(tmp_path):
    parent = (EXAMPLES / "effects.yaml").read_text(encoding="utf-8")
    (tmp_path / "town.yaml").write_text(parent, encoding="utf-8")
    row = "add:\n  tables:\n    kinds: [{name: Mill, count: 2, amount: 5, sort: stall}]\n"
    path = tmp_path / "mill.yaml"
    path.write_text(
        f"extends: town.yaml\n{row}  effects:\n    Mill: {{discount: card.amount * 100}}\n", encoding="utf-8"
    )
    game = load(path).start(seed=1)
    while not game.over:
        game.apply("pass")
    assert sum(game.scores) // 100 == 10


def test_text_with_no_effect_is_warned_of_at_its_cell(tmp_path):
    sheet = "Name,Count,Text\nMill,2,Gain 1.\nWell,2,Draw.\nRock,1,\nPoem,1,Only words.\n"
    (tmp_path / "cards.csv").write_text(sheet, encoding="utf-8")
    (path := tmp_path / "game.yaml").write_text(
        "name: Texts\nplayers: 1\ntables: {kinds: cards.csv}\ncards: {all: {each: kinds, copies: count}}\n"
        "zones: {deck: {seen_by: nobody}}\nmoments: {played: steps}\nsteps: {game: do top(deck).played}\n"
        "effects:\n  Mill: {played: shuffle deck}\n  Poem: {}\n",
        encoding="utf-8",
    )
    read_ruleset(path, report := Report())
    assert [(each.message, each.span.line, each.span.written) for each in report.diagnostics] == [
        ('the card "Well" has text, but no effect', 3, "Draw.")
    ]
