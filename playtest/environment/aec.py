"""Any ruleset as a PettingZoo AEC environment."""

import operator
import secrets
from typing import Any, SupportsIndex

from ...dsl.base.characters import harmless
from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...interpreter import IllegalAction, Rules
from ...interpreter.engine import Position, derive
from ..extras import needing
from .features import Features
from .recall import USUAL_LENGTH, Recall
from .tokens import Composer, Tokens

with needing("pettingzoo", "The PettingZoo environment"):
    import numpy
    from gymnasium import spaces
    from pettingzoo import AECEnv

_LARGEST_FEATURE = 2.0**64
_LONGEST_HISTORY = 1000
_MADE_AGAIN = ("game", "_tokens", "_features", "_recall", "action_names", "observation_names")


class Environment(AECEnv):  # type: ignore[misc]
    """Each step is one pick, so an agent may take several in a row. `game` is the game that is under way."""

    def __init__(
        self,
        rules: Rules,
        max_decisions: int = MAX_BOT_DECISIONS,
        render_mode: str | None = None,
        *,
        rewards: str = "wins",
        history: bool | int = False,
    ) -> None:
        super().__init__()
        if not isinstance(rules, Rules):
            raise TypeError('an Environment takes rules: Environment(load("GAME"))')
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode is None or "ansi", not {render_mode!r}')
        if rewards not in ("wins", "scores"):
            raise ValueError(f'rewards is "wins" or "scores", not {rewards!r}')
        if not isinstance(history, SupportsIndex) or not 0 <= operator.index(history) <= _LONGEST_HISTORY:
            raise ValueError(f"history is True or a number from 0 to {_LONGEST_HISTORY}, not {history!r}")
        self._rewards_scores = rewards == "scores"
        self._history = USUAL_LENGTH if history is True else operator.index(history)
        self.rules, self.max_decisions, self.render_mode = rules, max_decisions, render_mode
        self.metadata = {"name": "cardwright_v1", "render_modes": ["ansi"], "is_parallelizable": False}
        self._make_encoders()
        self._seats = {f"seat_{seat}": seat for seat in range(1, rules.players + 1)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self._next_seed = secrets.randbelow(10**9)

    def _make_encoders(self) -> None:
        self._tokens, self._features = Tokens(self.rules), Features(self.rules)
        self._recall = Recall(self.rules, self._tokens, self._history) if self._history else None
        self.action_names = self._tokens.names
        self.observation_names = self._features.names + (self._recall.names if self._recall else ())

    def __getstate__(self) -> dict[str, Any]:
        """A game holds compiled rules, so it goes as its seed and its actions, and is played again."""
        state = {name: value for name, value in vars(self).items() if name not in _MADE_AGAIN}
        return state | {"_played": self.game.history if hasattr(self, "game") else None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        played = state.pop("_played")
        self.__dict__.update(state)
        self._make_encoders()
        if played is not None:
            self.game = self.rules.start(state["_seed"])
            for action in played:
                self.game.apply(action)

    def _new_observation_space(self) -> spaces.Dict:
        numbers = spaces.Box(
            -_LARGEST_FEATURE, _LARGEST_FEATURE, (len(self.observation_names),), numpy.float32
        )
        mask = spaces.Box(0, 1, (len(self.action_names),), numpy.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With no seed, the next of a series that the last seed began."""
        seed = self._next_seed if seed is None else operator.index(seed)
        self._next_seed = derive(seed, "next game")
        self.game = self.rules.start(seed)
        self._seed = seed
        if self._recall:
            self._recall.forget()
        self.agents = list(self._seats)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, float]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._come_to_rest()

    def step(self, action: int | None) -> None:
        """Raises IllegalAction, and changes nothing, if the mask forbids the step."""
        if self._composer is None:
            self._was_dead_step(action)
            return
        if action is None or operator.index(action) not in self._composer.allowed:
            raise IllegalAction(f"The action mask does not allow {action} now.")
        if whole := self._composer.take(operator.index(action)):
            self.game.apply(whole)
            self._come_to_rest()

    def _come_to_rest(self) -> None:
        game = self.game
        self._composer: Composer | None = None
        if game.actor and Position(game).decisions < self.max_decisions:
            self.agent_selection = self.possible_agents[game.actor - 1]
            self._composer = Composer(self._tokens, game.legal())
            return
        for agent, seat in self._seats.items():
            self.terminations[agent], self.truncations[agent] = game.over, not game.over
            self.rewards[agent] = self._reward(seat)
            self.infos[agent] = {"score": float(game.scores[seat - 1])}
        self._accumulate_rewards()

    def _reward(self, seat: int) -> float:
        game = self.game
        if self._rewards_scores:
            return float(game.scores[seat - 1] * (-1 if self.rules.ruleset.lowest_wins else 1))
        return 0.0 if not game.over or game.drawn else 1.0 if seat in game.winners else -1.0

    def observe(self, agent: str) -> dict[str, Any]:
        composer = self._composer if agent == self.agent_selection else None
        mask = numpy.zeros(len(self.action_names), numpy.int8)
        mask[list(composer.allowed) if composer else []] = 1
        now = self._features.of(self.game, self._seats[agent], composer.taken if composer else ())
        numbers = numpy.zeros(len(self.observation_names), numpy.float32)
        numbers[: len(now)] = now
        for place, number in self._recall.of(self.game, self._seats[agent]) if self._recall else ():
            numbers[len(now) + place] += number
        return {"observation": numbers, "action_mask": mask}

    def render(self) -> str | None:
        """The table, as the seat that is to act sees it."""
        if self.render_mode is None:
            return None
        seat = self._seats[self.agent_selection]
        panels = Position(self.game).seen_by(seat).panels()
        lines = (f"{name}: {value}" for part in self.game.view(seat).values() for name, value in part.items())
        return harmless("\n".join(panels.values() or lines))

    def close(self) -> None:
        """There is nothing to release."""
