"""The PettingZoo environment keeps its numbering, observations and rewards, which trained agents rest on."""

import random

import pytest

from cardwright.interpreter import IllegalAction, load
from cardwright.playtest.environment import Environment
from tests.pinned.pinning import assert_holds, digest, recorded, ruleset

EPISODES = {
    "hearts": ({"hands": 1}, {}),
    "goofspiel": ({"rounds": 4, "ties": "split"}, {"render_mode": "ansi"}),
    "leduc-poker": ({}, {}),
    "royal-game": ({}, {"max_decisions": 12}),
    "youscout": ({"terminals": 1}, {}),
}


def episode(name):
    options, settings = EPISODES[name]
    env, dice = Environment(load(ruleset(name, "frozen"), options), **settings), random.Random(1)
    env.reset(seed=7)
    steps, ends = {"agents": [], "masks": [], "observations": [], "rewards": []}, {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        assert env.observation_space(agent).contains(seen)
        assert env.action_space(agent).n == len(env.action_names)
        allowed = seen["action_mask"].nonzero()[0].tolist()
        facts = agent, allowed, seen["observation"].tolist(), float(reward)
        for column, fact in zip(steps.values(), facts, strict=True):
            column.append(fact)
        if terminated or truncated:
            ends[agent] = [float(reward), terminated, truncated, float(info["score"])]
        env.step(None if agent in ends else allowed[int(dice.random() * len(allowed))])
    return {
        "action names": digest(list(env.action_names)),
        "observation names": digest(list(env.observation_names)),
        **{column: digest(facts) for column, facts in steps.items()},
        "ends": ends,
        "reason": env.game.reason,
    }


def record():
    for name in EPISODES:
        yield name, episode(name)


@pytest.mark.parametrize("name", EPISODES)
def test_an_episode(name):
    assert_holds(episode(name), recorded("environment")[name])


def test_a_masked_action_is_refused_and_the_table_renders_as_text():
    env = Environment(load("kuhn-poker"), render_mode="ansi")
    env.reset(seed=1)
    before = env.game.events()
    with pytest.raises(IllegalAction):
        env.step(list(env.action_names).index("action fold"))
    assert (env.agent_selection, env.game.events()) == ("seat_1", before)
    assert env.game.view(1)["zones"]["hand[1]"][0] in env.render()
