"""Rewards that are the scores, observations with history, and pickling."""

import pickle
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from pettingzoo.test import api_test

from cardwright.interpreter import load
from cardwright.playtest.environment import Environment

DICE = Path(__file__).parents[2] / "interpreter/language/examples/dice.yaml"


def after(rules, moves, seed=1, **options):
    environment = Environment(rules, **options)
    environment.reset(seed=seed)
    for move in moves.split():
        environment.step(environment.action_names.index(f"action {move}"))
    return environment


def play_on(environment, steps):
    random, seen = Random(1), []
    for agent in environment.agent_iter(steps):
        observation, reward, terminated, truncated, _ = environment.last()
        seen.append((agent, observation["observation"].tobytes(), reward))
        allowed = observation["action_mask"].nonzero()[0]
        environment.step(None if terminated or truncated else random.choice(allowed))
    return seen


def facts(environment, agent):
    numbers = environment.observe(agent)["observation"]
    return {environment.observation_names[place]: numbers[place] for place in numbers.nonzero()[0]}


@pytest.mark.parametrize("game", ["leduc-poker", "goofspiel", "masquerade", DICE], ids=lambda g: Path(g).stem)
@pytest.mark.parametrize("options", [{"rewards": "scores"}, {"history": True}, {"history": 3}])
def test_each_option_passes_api_test(game, options):
    environment = Environment(load(game), **options)
    for seat, agent in enumerate(environment.possible_agents):
        environment.action_space(agent).seed(seat)
    api_test(environment, num_cycles=30)


@pytest.mark.parametrize("options", [{"rewards": "score"}, {"history": -1}, {"history": "all"}])
def test_a_wrong_option_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Environment(load("kuhn-poker"), **options)


def test_a_large_loss_is_worse_than_a_small_one():
    rules = load("leduc-poker")
    small, large = (
        after(rules, moves, rewards="scores") for moves in ("check bet fold", "bet raise call bet raise fold")
    )
    assert small.rewards == {"seat_1": -1, "seat_2": 1}
    assert large.rewards == {"seat_1": -9, "seat_2": 9}


@pytest.mark.parametrize(
    ("ending", "options", "sign"),
    [
        ('end "Over." won by lowest score', {}, -1),
        ('if low: end "Over." won by lowest score', {}, 1),
        ('if low: end "Over." won by lowest score', {"low": True}, -1),
        ('if not low: end "Over." won by highest score\n    end "Over." won by lowest score', {}, 1),
        ('if goal = least: end "Over." won by lowest score', {}, 1),
        ('if goal = least: end "Over." won by lowest score', {"goal": "least"}, -1),
    ],
)
def test_more_is_better_also_where_the_lowest_score_wins(tmp_path, ending, options, sign):
    path = tmp_path / "game.yaml"
    path.write_text(
        'name: Low\nplayers: 2\nactions: {go: {do: "add 3 to score[player]"}}\n'
        "options: {low: {default: false}, goal: {choices: [most, least], default: most}}\n"
        f"steps:\n  game: |\n    first(players) chooses go\n    {ending}\n"
    )
    environment = after(load(path, options), "go", rewards="scores")
    assert environment.rewards == {"seat_1": 3 * sign, "seat_2": 0}
    assert environment.game.winners == ((1,) if sign > 0 else (2,))


@pytest.mark.parametrize(("game", "deals", "expected"), [("kuhn-poker", 40, 12), ("leduc-poker", 200, 936)])
def test_history_tells_apart_just_the_published_information_sets(game, deals, expected):
    rules = load(game)
    environment, found, dealt = Environment(rules, history=True), {}, set()

    def visit(seed, steps):
        environment.reset(seed=seed)
        for step in steps:
            environment.step(step)
        if seat := environment.game.actor:
            seen = environment.observe(environment.agent_selection)
            known = seat, str(environment.game.view(seat)["zones"]), steps
            assert found.setdefault(seen["observation"].tobytes(), known) == known
            for step in seen["action_mask"].nonzero()[0].tolist():
                visit(seed, (*steps, step))

    for seed in range(deals):
        zones = rules.start(seed).view()["zones"]
        sights = {(seat, *zones[f"hand[{seat}]"], zones["deck"][-1]) for seat in (1, 2)}
        if not sights <= dealt:
            dealt |= sights
            visit(seed, ())
    assert len(found) == len(set(found.values())) == expected


def test_history_holds_a_sealed_choice_only_for_its_maker():
    rules, seen = load("goofspiel"), []
    for choice in (0, 1):
        environment = after(rules, "", history=True)
        environment.step(environment.observe("seat_1")["action_mask"].nonzero()[0][choice])
        seen.append([facts(environment, agent) for agent in environment.possible_agents])
    assert seen[0][0] != seen[1][0] and seen[0][1] == seen[1][1]
    assert "event 1 is sealed" in seen[0][1]


def test_history_recalls_rolls_and_picks_and_drops_the_oldest():
    environment = after(load(DICE), "", history=5)
    dice = environment.game.view()["state"]["dice"]
    theirs = facts(environment, "seat_2")
    assert [theirs.get(f"event {n} amount", 0) for n in (3, 2, 1)] == list(dice)
    assert "event 4 is roll" not in theirs  # the two under the cup
    for name in (f"number {dice[0]}", "end"):
        environment.step(environment.action_names.index(name))
    theirs = facts(environment, "seat_2")
    assert {"event 5 action reroll", "event 5 by seat 1", f"event 5 pick 1 number {dice[0]}"} <= set(theirs)
    assert {"event 1 word claw", "event 1 word heart"} & set(theirs)


@pytest.mark.parametrize("steps", [0, 2, 20, 66])
@pytest.mark.parametrize("copied", [deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_plays_on_as_the_original_does(steps, copied):
    environment = after(load("hearts", {"hands": 1}), "", rewards="scores", history=4)
    play_on(environment, steps)
    copy = copied(environment)
    assert play_on(copy, 12) == play_on(environment, 12)
    copy.reset(), environment.reset()
    assert copy.game.view() == environment.game.view()


def test_it_pickles_before_a_game():
    copy = pickle.loads(pickle.dumps(Environment(load("kuhn-poker"), history=True)))
    copy.reset(seed=1)
    assert copy.observation_space("seat_1").contains(copy.observe("seat_1"))
