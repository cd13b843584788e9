"""A program that uses all of the release's docs/python.md."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from cardwright.interpreter import Action, Game, IllegalAction, Rules, RulesetError, SetupError, load
from tests.pinned.pinning import ruleset

KUHN = ruleset("kuhn-poker", "frozen")
EVERY_EVENT = """
name: Every event
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  left: {seen_by: everyone}
  right: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
state:
  turns: {type: number}
  secret: {type: number, one_per: player, seen_by: owner}
actions:
  go: {about: "Go on."}
  divide:
    do: set turns to 1 / (turns - 1)
steps:
  game: |
    shuffle deck
    deal 1 from deck to hand
    top(deck) ⇒ left
    top(deck) ⇒ right
    players choose go at once
    swap top(left) with top(right)
    show top(hand[1])
    hide top(hand[1])
    let card be top(left)
    set card.reversed to true
    turn deck over
    say "Half way."
    add 1 to turns
    first(players) chooses go or divide
    end "Done." won by first(players)
"""


def test_rules_load_by_name_or_path_with_options_as_values_or_text():
    for rules in load("kuhn-poker"), load(KUHN), load(game=Path(KUHN), options=None, players=2):
        assert isinstance(rules, Rules) and (rules.name, rules.players) == ("Kuhn Poker", 2)
    workings = []
    for multiplier, terminals in (1.5, 3), ("1.5", "3"), (2, 3):
        options = {"multiplier": multiplier, "terminals": terminals, "war": "unlimited"}
        game = load("youscout", options).start(1)
        game.apply("start 5")
        game.apply("draw")
        workings.append([event["text"] for event in game.events() if event["type"] == "compare"])
    assert workings[0] == workings[1] != workings[2]


def test_a_hand_from_start_to_end():
    game = load(KUHN, options={"ante": 2}).start(seed=1, stack=[["KS", "JS"]])
    assert isinstance(game, Game)
    assert (game.actor, game.over, game.scores, game.winners, game.reason) == (1, False, (0, 0), (), None)
    state = {"score[1]": 0, "score[2]": 0, "staked[1]": 2, "staked[2]": 2}
    assert game.view() == {"zones": {"deck": ["QS"], "hand[1]": ["KS"], "hand[2]": ["JS"]}, "state": state}
    assert game.view(seat=2)["zones"] == {"deck": [None], "hand[1]": [None], "hand[2]": ["JS"]}
    assert isinstance(game.legal(), list) and list(map(str, game.legal())) == ["check", "bet"]

    clone, so_far = game.clone(), len(game.events(2))
    game.apply(game.legal()[1])
    game.apply(action="call")
    assert (game.actor, game.over, game.scores, game.winners) == (None, True, (3, -3), (1,))
    assert (game.reason, game.legal()) == ("The higher card wins.", [])
    assert game.events(seat=2, since=so_far) == game.events(2)[so_far:] != []
    assert (clone.actor, clone.over, len(clone.events(2))) == (1, False, so_far)


def test_with_no_seed_any_game_starts():
    rules = load(KUHN)
    assert len({str(rules.start().view()) for _ in range(30)}) > 1


def test_a_stack_fixes_each_shuffle_in_turn_and_may_reverse_a_card():
    game = load(ruleset("youscout", "frozen")).start(1, [["A7:reversed", "A2"], ["H8"]])
    game.apply("start 5")
    zones = game.view()["zones"]
    assert (zones["board[1]"], zones["board[2]"], zones["talon"][-1]) == (["A7:reversed"], ["A2"], "H8")


def test_a_score_may_be_a_fraction():
    game = load("goofspiel", {"rounds": 1, "ties": "split"}, 3).start(1)
    while not game.over:
        game.apply(game.legal()[0])
    assert game.scores == (Fraction(1, 3),) * 3 and isinstance(game.scores[0], Fraction)


def test_actions_are_values_and_rules_pickle():
    rules = load("hearts", {"hands": 1})
    action, twin = (each.start(1).legal()[0] for each in (rules, pickle.loads(pickle.dumps(rules))))
    assert isinstance(action, Action)
    assert (action.name, action.args, str(action)) == ("pass", {"cards": ("2C", "2D", "4D")}, "pass 2C 2D 4D")
    assert len({action, twin, pickle.loads(pickle.dumps(action))}) == 1
    with pytest.raises(AttributeError):
        action.name = "play"


@pytest.fixture
def every_event(tmp_path):
    (tmp_path / "events.yaml").write_text(EVERY_EVENT, encoding="utf-8")
    game = load(tmp_path / "events.yaml").start(1, [["AS", "2S", "3S", "4S"]])
    game.apply("go")
    game.apply("go")
    return game


def test_each_type_of_event_has_its_keys(every_event):
    every_event.apply("go")
    events = every_event.events(2)
    for wanted in [
        {"type": "shuffle", "zone": "deck", "cards": [None] * 52},
        {"type": "move", "from": "deck", "to": "hand[1]", "cards": [None]},
        {"type": "sealed", "seat": 1, "player": 1, "name": None, "args": None},
        {"type": "sealed", "seat": 2, "player": 2, "name": "go", "args": {}},
        {"type": "action", "seat": 1, "player": 1, "name": "go", "args": {}},
        {"type": "swap", "from": "left", "to": "right", "cards": ["3S", "4S"]},
        {"type": "show", "zone": "hand[1]", "cards": ["AS"]},
        {"type": "hide", "zone": "hand[1]"},
        {"type": "reverse", "zone": "left", "cards": ["4S:reversed"]},
        {"type": "arrange", "zone": "deck", "cards": [None] * 48},
        {"type": "say", "text": "Half way."},
        {"type": "state", "values": {"turns": 1}},
        {"type": "end", "winners": (1,), "text": "Done."},
    ]:
        assert any(wanted.items() <= event.items() for event in events), wanted
    assert all(event["text"] for event in events if event["type"] in ("action", "sealed"))
    assert [every_event.view(2)["state"][f"secret[{seat}]"] for seat in (1, 2)] == [None, 0]


def test_a_comparison_is_an_event():
    game = load(ruleset("youscout", "frozen")).start(1)
    game.apply("start 5")
    game.apply("draw")
    event = next(event for event in game.events(1) if event.get("rule") == "upper_cup")
    assert (event["type"], event["compare"], event["holds"]) == ("compare", "$♥ + (@A)[♥/] > (←A)[♣/]", True)
    assert "10 > 6" in event["text"]


def test_a_refusal_names_its_rule_and_changes_nothing():
    game = load("yin-yang", options={"deals": 1}).start(seed=7)
    before = game.view(), game.events(), game.legal()
    with pytest.raises(IllegalAction, match=r"\[rule: play\]"):
        game.apply("play KS")
    assert (game.view(), game.events(), game.legal()) == before


def test_a_ruleset_at_fault_gives_its_file_and_line(every_event, tmp_path):
    for action in "divide", "go":
        with pytest.raises(RulesetError, match="events.yaml:16"):
            every_event.apply(action)
    (tmp_path / "slip.yaml").write_text("extends: kuhn-poker\nsteps:\n  game: shuffle dock\n")
    with pytest.raises(RulesetError, match="slip.yaml:3"):
        load(tmp_path / "slip.yaml")
    with pytest.raises(RulesetError):
        load("no-such-game")


def test_a_setup_that_does_not_fit_is_a_value_error():
    assert issubclass(SetupError, ValueError)
    for settings in {"options": {"anti": 1}}, {"options": {"ante": 0}}, {"players": 9}:
        with pytest.raises(SetupError):
            load(KUHN, **settings)
    with pytest.raises(SetupError):
        load(KUHN).start(stack=[["2C"]])
