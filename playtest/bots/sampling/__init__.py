"""Makes games that fit all that one seat has seen, from that seat's events alone."""

from .sampler import Present, Sampler

__all__ = ["Present", "Sampler"]
