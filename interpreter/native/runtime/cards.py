"""Moving, dealing, shuffling and showing cards, just as the reference does. `state[zone]` is a pile."""

from ...layout import FIXED_ROLLS, ROLLS, SEED, SHUFFLES, STACK
from .chance import absorb_number, absorb_text, close_sponge, open_sponge, squeeze
from .core import GAME, List, Trap, Word, inline, remainder, set_length, state
from .lists import backwards, copy, distinct, extend, place_of, turned
from .memory import append, section
from .numbers import holds, multiply, need
from .origins import note_leaving, note_mixing


@inline
def cards(zone: int) -> Word:
    return state[zone]


@inline
def zone(card: int) -> Word:
    return state[GAME.where + card]


@inline
def reversed_(card: int) -> Word:
    return state[GAME.reversed + card]


@inline
def played_from(card: int) -> Word:
    return state[GAME.origin + card]


@inline
def seers(card: int) -> int:
    return int(0 if zone(card) is None else state[GAME.sight + zone(card)] | state[GAME.shown + card])


@inline
def face_up_(card: int) -> bool:
    return seers(card) == GAME.everyone


def above(card: int) -> List:
    pile = state[need(zone(card))]
    return section(pile, place_of(card, pile, deep=False) + 1, len(pile))


def below(card: int) -> List:
    pile = state[need(zone(card))]
    return section(pile, 0, place_of(card, pile, deep=False))


def in_order(zone: int) -> List:
    """Only a sentence asks for this."""
    raise Trap


@inline
def _leave(card: int, source: int) -> None:
    if GAME.owners[source] is not None:
        state[GAME.origin + card] = GAME.owners[source]


@inline
def _mix(card: int) -> None:
    if GAME.bots_ask_origins:
        note_mixing(card, seers(card))


@inline
def _witness(card: int, source: int, before: int) -> None:
    """It has left that zone, where these seats saw it."""
    if GAME.owners[source] is not None:
        note_leaving(card, before | seers(card))


@inline
def _lift(card: int) -> None:
    _mix(card)
    pile = state[zone(card)]
    place = len(pile) - 1
    set_length(pile, place)
    carried = pile[place]
    while carried != card:
        place -= 1
        carried, pile[place] = pile[place], carried
    _leave(card, zone(card))


@inline
def _lay(card: int, target: int, *, face_up: bool) -> None:
    if GAME.bots_ask_origins:
        source, before = zone(card), seers(card)
    state[GAME.shown + card] = GAME.everyone if face_up else 0
    state[GAME.where + card] = target
    append(state[target], card)
    if GAME.bots_ask_origins:
        _witness(card, source, before)
        if GAME.is_hand[target]:
            _mix(card)


def _arrive(lifted: List, target: int, *, face_up: bool, at_bottom: bool) -> None:
    if at_bottom:
        covering = copy(state[target])
        set_length(state[target], 0)
    for card in lifted:
        _lay(card, target, face_up=face_up)
    if at_bottom:
        extend(state[target], covering)


def move(moving: List, target: int, *, face_up: bool = False, at_bottom: bool = False) -> None:
    moving = distinct(moving, deep=False)
    for card in moving:
        _lift(card)
    _arrive(moving, target, face_up=face_up, at_bottom=at_bottom)


def move_card(card: Word, target: int, *, face_up: bool = False, at_bottom: bool = False) -> None:
    if card is not None:
        _lift(card)
        _lay(card, target, face_up=face_up)
        if at_bottom:
            lay_out(target, turned(state[target], len(state[target]) - 1))


def move_zone(source: int, target: int, *, face_up: bool = False, at_bottom: bool = False) -> None:
    moving = copy(state[source]) if at_bottom or source == target else state[source]
    for card in moving:
        _leave(card, source)
    if source == target:
        set_length(state[source], 0)
    _arrive(moving, target, face_up=face_up, at_bottom=at_bottom)
    if source != target:
        set_length(state[source], 0)


def gather(target: int, *, face_up: bool = False, at_bottom: bool = False) -> None:
    for source in range(GAME.first_zone, GAME.zones_end):
        if len(state[source]) and source != target:
            move_zone(source, target, face_up=face_up, at_bottom=at_bottom)
        state[GAME.sight + source] &= GAME.seen_by[source]


def deal(source: int, targets: List, each: Word, packet: int, first: Word, *, face_up: bool = False) -> None:
    if first is not None:
        start = 0
        while start < len(targets) and not GAME.audiences[targets[start]] >> first & 1:
            start += 1
        if start == len(targets):
            raise Trap
        targets = turned(targets, start)
    pile, hands = state[source], len(targets)
    total = len(pile) if each is None else multiply(max(each, 0), hands)
    if total > len(pile) or packet < 1:
        raise Trap
    if not hands:
        return
    dealt = section(pile, len(pile) - total, len(pile))
    set_length(pile, len(pile) - total)
    for hand in range(hands):
        done, left = 0, total if each is None else each
        while done < total:
            size = min(packet, left)
            for place in range(done + hand * size, min(done + hand * size + size, total)):
                _leave(dealt[total - 1 - place], source)
                _lay(dealt[total - 1 - place], targets[hand], face_up=face_up)
            done, left = done + size * hands, left - size


def shuffle(target: int, *, reversals: bool = False) -> None:
    pile, event = state[target], state[SHUFFLES]
    state[SHUFFLES] += 1
    set_length(pile, 0)
    for card in range(GAME.cards):
        if zone(card) == target:
            append(pile, card)
    open_sponge()
    absorb_number(state[SEED])
    absorb_text(b"/chance/")
    absorb_number(event)
    close_sponge()
    for done in range(len(pile) - 1):
        place, other = len(pile) - 1 - done, remainder(squeeze(), len(pile) - done)
        pile[place], pile[other] = pile[other], pile[place]
    for card in pile:
        state[GAME.reversed + card] = squeeze() & 1 if reversals else 0
        state[GAME.shown + card], state[GAME.origin + card] = 0, None
    if event < len(state[STACK]):
        _stack(target, backwards(state[STACK][event]))


def _stack(target: int, stacked: List) -> None:
    """Each is a card and whether it is reversed. The last comes off the top first."""
    for each in stacked:
        if zone(each[0]) != target:
            raise Trap
        move_card(each[0], target)
        state[GAME.reversed + each[0]], state[GAME.origin + each[0]] = each[1], None


def roll(items: List, type: Word, slot: int) -> None:
    """Only the reference reads an outcome that is fixed by its name."""
    event = state[ROLLS]
    state[ROLLS] += 1
    if event < len(state[FIXED_ROLLS]):
        state[slot] = place_of(state[FIXED_ROLLS][event], items, deep=True)
        if state[slot] < 0:
            raise Trap
        return
    open_sponge()
    absorb_number(state[SEED])
    absorb_text(b"/roll/")
    absorb_number(event)
    close_sponge()
    state[slot] = remainder(squeeze(), len(items))


def lay_out(target: int, order: List) -> None:
    set_length(state[target], 0)
    extend(state[target], order)


def arrange(target: int, order: List) -> None:
    for card in order:
        _mix(card)
    lay_out(target, order)


def turn_over(target: int) -> None:
    arrange(target, backwards(state[target]))


@inline
def _exchange(a: int, b: int) -> None:
    state[a], state[b] = state[b], state[a]


def _give_way(card: int, other: int) -> None:
    _mix(card)
    if zone(card) != zone(other):
        _leave(card, zone(card))
    # To lie face up belongs to the place. A private look was at the card, and must not pass on.
    if state[GAME.shown + card] != GAME.everyone:
        state[GAME.shown + card] = 0


def swap(a: int, b: int) -> None:
    first, second = state[zone(a)], state[zone(b)]
    place, other = place_of(a, first, deep=False), place_of(b, second, deep=False)
    first[place], second[other] = b, a
    saw_a, saw_b = seers(a), seers(b)
    _give_way(a, b)
    _give_way(b, a)
    _exchange(GAME.where + a, GAME.where + b)
    _exchange(GAME.shown + a, GAME.shown + b)
    _exchange(GAME.reversed + a, GAME.reversed + b)
    if GAME.bots_ask_origins and zone(a) != zone(b):
        _witness(a, zone(b), saw_a)
        _witness(b, zone(a), saw_b)
        _mix(a)
        _mix(b)


def set_reversed(card: int, is_reversed: Word) -> None:
    state[GAME.reversed + card] = holds(is_reversed)


def seats_mask(seats: List) -> int:
    bits = 0
    for seat in seats:
        bits |= 1 << seat
    return bits


@inline
def _audience(target: int, seats: Word) -> int:
    """No list of seats means the owner."""
    return int(GAME.audiences[target]) if seats is None else seats_mask(seats)


def show_cards(shown: List, seats: Word, *, only: bool = False) -> None:
    for card in shown:
        state[GAME.shown + card] = _audience(zone(card), seats) | (0 if only else state[GAME.shown + card])


def show_zones(zones: List, seats: Word, *, only: bool = False) -> None:
    for each in zones:
        state[GAME.sight + each] = _audience(each, seats) | (0 if only else state[GAME.sight + each])


def hide_cards(hidden: List) -> None:
    for card in hidden:
        state[GAME.shown + card] = 0


def hide_zones(zones: List) -> None:
    for each in zones:
        state[GAME.sight + each] = GAME.seen_by[each]
        hide_cards(state[each])
