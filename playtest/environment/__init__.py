"""Any ruleset as a PettingZoo environment."""

from .aec import Environment

__all__ = ["Environment"]
