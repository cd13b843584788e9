"""From a checked ruleset to a running game. What is named here is the public interface."""

from ..dsl.base.diagnostics import RulesetError
from .actions import Action, IllegalAction
from .game import Game
from .rules import Rules, SetupError, load

__all__ = ["Action", "Game", "IllegalAction", "Rules", "RulesetError", "SetupError", "load"]
