"""The simple bots. Those that a ruleset declares judge by a state that is masked as in the reference."""

from ...fuel import FULL_TANK
from ...layout import ACTOR, PLAYER
from .cards import seers
from .core import GAME, List, Word, buffer, copy_items, inline, invoke, set_length, state
from .lists import extend
from .memory import append, memory, new_list
from .numbers import larger
from .origins import knows_origin
from .play import ACTION, OFFERED, PICKS, keep_willing, take_any, take_drawn

UNIFORM_BOT = -1

_UNMASKED = buffer("unmasked", lambda game: game.first_local)


@inline
def decide(bots: List, number: float) -> None:
    """`bots` has for each seat the place of its bot among the ruleset's, UNIFORM_BOT, or none for random."""
    bot = bots[state[ACTOR] - 1]
    if bot == UNIFORM_BOT:
        take_any(number)
        return
    if GAME.has_last_resorts:
        keep_willing()
    if len(GAME.bots) and bot is not None:
        keep_favourites(GAME.bots[bot])
    take_drawn(number)


def keep_favourites(bot: List) -> None:
    """Drops from the offers all but what the bot likes best."""
    if len(OFFERED) == 1 and len(PICKS[0]) == 1:
        return
    fuel, rated, best = memory.fuel, new_list(len(OFFERED)), None
    copy_items(_UNMASKED, state, GAME.first_local)
    mask(state[ACTOR])
    for place in range(len(OFFERED)):
        rate, ratings = bot[OFFERED[place][ACTION]], new_list(len(PICKS[place]))
        memory.fuel = FULL_TANK
        for pick in PICKS[place]:
            rating = 0 if rate is None else invoke(rate, state[ACTOR], state[PLAYER], pick)
            best = rating if best is None else larger(best, rating, whole=False)
            append(ratings, rating)
        append(rated, ratings)
        memory.aside += FULL_TANK - memory.fuel
    copy_items(state, _UNMASKED, GAME.first_local)
    memory.fuel, kept = fuel, 0
    for place in range(len(OFFERED)):
        picks, liked = PICKS[place], new_list(len(PICKS[place]))
        for number in range(len(picks)):
            if rated[place][number] == best:
                append(liked, picks[number])
        OFFERED[kept], PICKS[kept] = OFFERED[place], liked
        kept += len(liked) != 0
    set_length(OFFERED, kept)


def mask(seat: int) -> None:
    """Leaves only what the seat sees. It changes slots and no pile, so putting the slots back undoes it."""
    own = 1 << seat
    for secret in GAME.secrets:
        if not secret[1] & own:
            state[secret[0]] = None
        elif secret[2] is not None and not seers(secret[2]) & own:
            state[secret[0]] = GAME.initial[secret[0]]
    for argument in GAME.card_arguments:
        if state[argument[0]] is not None and not _sees_all(state[argument[0]], argument[1], own):
            state[argument[0]] = None
    for card in range(GAME.cards):
        if not knows_origin(own, card):
            state[GAME.origin + card] = None
        if state[GAME.shown + card] != GAME.everyone:
            state[GAME.shown + card] &= own
    for zone in range(GAME.first_zone, GAME.zones_end):
        if state[GAME.sight + zone] != GAME.everyone:
            state[GAME.sight + zone] &= own | GAME.seen_by[zone]
        if not state[GAME.sight + zone] & own:
            state[zone] = _covered(state[zone], own, GAME.is_hand[zone])


def _sees_all(cards: Word, is_list: int, own: int) -> bool:
    if not is_list:
        return seers(cards) & own != 0
    unseen = 0
    for card in cards:
        unseen += card is not None and not seers(card) & own
    return unseen == 0


def _covered(pile: List, own: int, is_hand: int) -> List:
    """In a hand, the cards that are shown come after the hidden ones."""
    covered, shown = new_list(len(pile)), new_list(len(pile))
    for card in pile:
        if state[GAME.shown + card] & own:
            append(shown if is_hand else covered, card)
        else:
            append(covered, GAME.cards)
            state[GAME.where + card], state[GAME.shown + card], state[GAME.reversed + card] = None, 0, False
            state[GAME.origin + card] = None
    extend(covered, shown)
    return covered
