"""From a checked ruleset to a running game. What is named here is the public interface."""

from ..dsl.base.diagnostics import RulesetError
from .actions import Action
from .errors import IllegalAction, SetupError
from .game import Game
from .rules import Rules, load

__all__ = ["Action", "Game", "IllegalAction", "Rules", "RulesetError", "SetupError", "load"]
