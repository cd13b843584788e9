"""Plays a sample on at random, and says how well that went for each seat."""

from ...layout import DECISION, DRAWN, RESULT, SHUFFLES
from .cards import seats_mask
from .core import GAME, List, Registers, bits_of, buffer, float_in, inline, invoke, square_root, state
from .luck import PLAY, fraction
from .memory import refuel
from .numbers import as_float
from .play import keep_willing, play, take_drawn, work

_STOPS, _STOPS_WITH_ESTIMATE = (200,), (4, 12, 32)
"""After how many decisions a playout is judged. Random play is noisy, so an estimate is asked early."""
MOST_WORK = 20_000_000
GAUGES = 8
"""The playouts that show what counts as a big gain."""
_FOR_THE_WIN, _FOR_THE_WIN_BY_SCORES = 0.7, 0.3
"""The part of a reward that does not go by the margin."""

# Each has a float for each seat, from 1.
_VALUES, _MARGINS, _PAR = (
    buffer(name, lambda game: game.players + 1) for name in ("values", "margins", "par")
)
REWARDS = buffer("rewards", lambda game: game.players + 1)
"""From 0 to 1."""
_GAUGED = buffer("gauged", lambda game: (game.players + 1) * GAUGES)


class _Gauge(Registers):
    count: int
    has_stakes: int
    is_less_better: int
    scale: int
    """The bits of a float."""


_gauge = _Gauge()


@inline
def set_direction(is_less_better: int) -> None:
    _gauge.is_less_better = is_less_better


def play_on(saved: List) -> None:
    """Works out each seat's margin over its rivals, averaged over the stops. `saved` is where play began."""
    for seat in range(1, GAME.players + 1):
        _MARGINS[seat] = 0
    stops = _STOPS if GAME.estimate is None else _STOPS_WITH_ESTIMATE
    for stop in stops:
        while state[DECISION] and play.decisions < stop and work() < MOST_WORK:
            # After a score and a new shuffle, what follows owes little to the decision in hand.
            if state[SHUFFLES] != saved[SHUFFLES] and _has_scored(saved):
                break
            take_at_random()
        for seat in range(1, GAME.players + 1):
            _VALUES[seat] = bits_of(_value(seat) * (-1.0 if _gauge.is_less_better else 1.0))
        for seat in range(1, GAME.players + 1):
            margin = float_in(_VALUES[seat]) - _mean_value(GAME.rivals[seat])
            _MARGINS[seat] = bits_of(float_in(_MARGINS[seat]) + margin / float(len(stops)))


@inline
def take_at_random() -> None:
    if GAME.has_last_resorts:
        keep_willing()
    take_drawn(fraction(PLAY))


def _has_scored(saved: List) -> bool:
    changed = 0
    for place in range(GAME.players):
        changed |= state[GAME.reported[place]] ^ saved[GAME.reported[place]]
    return changed != 0


@inline
def _value(seat: int) -> float:
    if GAME.estimate is None:
        return as_float(state[GAME.reported[seat - 1]]) * (-1.0 if GAME.lowest_wins else 1.0)
    refuel()
    value = invoke(GAME.estimate, seat)
    return 0.0 if value is None else as_float(value)


def _mean_value(seats: List) -> float:
    total = 0.0
    for seat in seats:
        total += float_in(_VALUES[seat])
    return total / float(max(len(seats), 1))


@inline
def forget_gauges() -> None:
    _gauge.count, _gauge.has_stakes = 0, False


def keep_as_gauge() -> None:
    for seat in range(1, GAME.players + 1):
        _GAUGED[seat * GAUGES + _gauge.count] = _MARGINS[seat]
    _gauge.count, _gauge.has_stakes = _gauge.count + 1, _gauge.has_stakes or _is_for_stakes()


def set_scale() -> None:
    spread = 0.0
    for seat in range(1, GAME.players + 1):
        par = 0.0
        for place in range(seat * GAUGES, seat * GAUGES + _gauge.count):
            par += float_in(_GAUGED[place]) / float(_gauge.count)
        for place in range(seat * GAUGES, seat * GAUGES + _gauge.count):
            spread = max(spread, max(float_in(_GAUGED[place]) - par, par - float_in(_GAUGED[place])))
        _PAR[seat] = bits_of(par)
    _gauge.scale = bits_of(2.0 * spread if spread > 1e-9 else 1.0)


def set_rewards() -> None:
    is_for_the_win = not state[DECISION] and not _is_for_stakes()
    for seat in range(1, GAME.players + 1):
        gain = (float_in(_MARGINS[seat]) - float_in(_PAR[seat])) / float_in(_gauge.scale)
        # A curve like tanh, from the only such function that every machine works out alike.
        reward = 0.5 + 0.5 * gain / square_root(1.0 + gain * gain)
        if is_for_the_win:
            weight = _FOR_THE_WIN_BY_SCORES if GAME.is_won_by_scores else _FOR_THE_WIN
            reward += weight * (_outcome(seat) - reward)
        REWARDS[seat] = bits_of(reward)


def _is_for_stakes() -> bool:
    """Whether the winners have gained just what the others lost. Then how much is all that matters."""
    if state[DECISION]:
        return False
    winners, total, is_level = seats_mask(state[RESULT][1]), 0.0, True
    for seat in range(1, GAME.players + 1):
        score = as_float(state[GAME.reported[seat - 1]]) * (-1.0 if GAME.lowest_wins else 1.0)
        if score < 0.0 and winners >> seat & 1:
            return False
        total, is_level = total + score, is_level and score == 0.0
    return total == 0.0 and (not is_level or (_gauge.has_stakes != 0 and winners == GAME.everyone))


def _outcome(seat: int) -> float:
    """A shared win lies between a draw and a win, since all may be playing together."""
    winners = seats_mask(state[RESULT][1])
    if winners >> seat & 1:
        return 0.5 + 0.5 * share_of_the_win(seat)
    return 0.5 if winners == 1 << DRAWN[0] or (not winners and len(GAME.sides) > 1) else 0.0


def share_of_the_win(seat: int) -> float:
    """Sides that win together share it. Where play was cut short, those that are ahead count as winners."""
    winners = _leaders() if state[DECISION] else seats_mask(state[RESULT][1])
    sides = 0
    for side in GAME.sides:
        sides += (winners & seats_mask(side)) != 0
    return float(winners >> seat & 1) / float(max(sides, 1))


def _leaders() -> int:
    if len(GAME.sides) == 1:
        return 0
    leaders, best = 0, 0.0
    for side in GAME.sides:
        value = _mean_value(side)
        if not leaders or value > best:
            leaders, best = 0, value
        if value == best:
            leaders |= seats_mask(side)
    return leaders
