"""Bots, simulation, statistics and reports. docs/python.md describes the two public names."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .interface import Bot, simulate

__all__ = ["Bot", "simulate"]


def __getattr__(name: str) -> Any:
    """Every command imports this package, and most need neither name."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import interface

    return getattr(interface, name)
