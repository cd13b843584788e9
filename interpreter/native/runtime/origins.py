"""Who can tell which seat a card was played from, as in `view/origins.py`. Only a ruleset's bots ask."""

from .core import GAME, Registers, buffer, inline

_FOLLOWED = 1
"""No seat has this bit."""
_WITNESSES = buffer("witnesses", lambda game: game.cards)


class _Origins(Registers):
    are_known: int
    """Only in a game that was played here from its start."""


origins = _Origins()


@inline
def note_leaving(card: int, seers: int) -> None:
    _WITNESSES[card] = seers | _FOLLOWED


@inline
def note_mixing(card: int, seers: int) -> None:
    if _WITNESSES[card] & _FOLLOWED:
        _WITNESSES[card] = (_WITNESSES[card] | seers) & ~_FOLLOWED


@inline
def knows_origin(own: int, card: int) -> bool:
    return GAME.bots_ask_origins and bool(origins.are_known) and bool(_WITNESSES[card] & (own | _FOLLOWED))
