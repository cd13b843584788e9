"""The PettingZoo environment."""

from copy import copy
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import IllegalAction, load
from cardwright.playtest.environment import Environment
from cardwright.playtest.environment.tokens import Composer, Tokens

PICKS = """\
  wave:
    pick:
      some: 0 to 2 of deck
      amount: (-3, 7, 1000, 10000, 0.5) + (rolled * 101)
      whom: players
      how: ("high", "low")
      where: (deck,)
"""


def allowed(environment):
    mask = environment.observe(environment.agent_selection)["action_mask"]
    return [name for name, is_allowed in zip(environment.action_names, mask, strict=True) if is_allowed]


def take(environment, name):
    environment.step(environment.action_names.index(name))


@pytest.mark.parametrize("name", shipped_names())
def test_every_shipped_game_passes_api_test(name):
    environment = Environment(load(name), render_mode="ansi")
    for seat, agent in enumerate(environment.possible_agents):
        environment.action_space(agent).seed(seat)
    api_test(environment, num_cycles=60)
    assert len(environment.action_names) < 300 and environment.render().strip()


def test_a_seed_repeats_the_games_that_follow(die):
    rules = load(die())
    seed_test(lambda: Environment(rules), num_cycles=20)
    series = []
    for environment in (Environment(rules), Environment(rules)):
        environment.reset(seed=4)
        series.append([environment.reset() or environment.game.view() for _ in range(4)])
    assert series[0] == series[1] and series[0][0] != series[0][1]


def test_the_steps_reach_every_legal_action_and_nothing_else(die):
    rules = load(die(("  wave:\n    pick:\n      times: 1 to 3\n", PICKS)))
    legal = rules.start(seed=1).legal()

    def reached(draft):
        assert draft.allowed
        for token in draft.allowed:
            branch = copy(draft)
            branch.taken = draft.taken[:]
            whole = branch.take(token)
            yield from [whole] if whole else reached(branch)

    assert len(legal) == 1 + 22 * 6 * 2 * 2
    assert set(reached(Composer(Tokens(rules), legal))) == set(legal)


def test_several_cards_go_one_at_a_time_in_any_order():
    environment = Environment(load("hearts"))
    environment.reset(seed=1)
    hand = environment.game.view(1)["zones"]["hand[1]"]
    assert sorted(allowed(environment)) == sorted(f"card {card}" for card in hand)
    unaware = environment.observe("seat_2")["observation"].tolist()
    picked = allowed(environment)[:3]
    take(environment, picked[2])
    take(environment, picked[0])
    assert environment.observe("seat_2")["observation"].tolist() == unaware
    assert not environment.observe("seat_2")["action_mask"].any()
    with pytest.raises(IllegalAction):
        take(environment, picked[0])
    take(environment, picked[1])
    assert [f"card {card}" for card in environment.game.history[0].args["cards"]] == picked
    assert environment.agent_selection == "seat_2"


def test_a_seat_observes_its_own_secret_and_no_other():
    rules = load("kuhn-poker")
    environment, seen = Environment(rules), {}
    for seed in range(40):
        environment.reset(seed=seed)
        zones = environment.game.view()["zones"]
        observation = tuple(environment.observe("seat_1")["observation"])
        seen[zones["hand[1]"][0], zones["hand[2]"][0]] = observation
    assert len(seen) == 6 and len(set(seen.values())) == 3
    assert len({(mine, observation) for (mine, _), observation in seen.items()}) == 3


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (2, {1: [0, 0], 2: [1, 1], 3: [-1, 1], 4: [0, 0], 5: [1, -1], 6: [1, -1]}),
        (1, {1: [-1], 2: [1], 3: [1], 4: [0], 5: [1], 6: [1]}),
    ],
)
def test_rewards_follow_the_result_and_a_cut_off_game_has_none(die, players, expected):
    environment = Environment(load(die(), {"stuck_on": 4}, players), max_decisions=10)
    random, found = Random(1), {}
    for seed in range(30):
        environment.reset(seed=seed)
        rolled, rewards = environment.game.view()["state"]["rolled"], {}
        for agent in environment.agent_iter():
            _, rewards[agent], terminated, truncated, _ = environment.last()
            if terminated or truncated:
                assert truncated == (rolled == 4)
                environment.step(None)
            else:
                take(environment, random.choice(allowed(environment)))
        found[rolled] = [rewards[agent] for agent in environment.possible_agents]
    assert found == expected
