"""The findings of `balance` as JSON and CSV. docs/balance.md fixes the formats."""

from fractions import Fraction

from ..balance.findings import Findings, Worth
from ..balance.study import in_words
from ..simulation.intervals import Estimate
from . import balance_phrases
from .json_figures import Json, as_json
from .phrases import play_command
from .spreadsheet import csv_row

_COLUMNS = ("action", "card", "offered", "taken", "advantage")


def balance_json(found: Findings) -> Json:
    study, lead, simulated = found.study, found.lead, as_json(found.results)
    return {
        **{key: simulated[key] for key in ("game", "options", "seed", "games")},
        "partial": found.is_partial,
        "bots": study.setup.seats,
        "playouts": {"by": in_words(study.playout_seats)}
        | {key: found.playouts[key] for key in ("played", "unfinished", "failed")},
        "conclusions": [text for topic in balance_phrases.conclusions(found) for text, _ in topic.sentences],
        "cautions": list(balance_phrases.cautions(found)),
        "moves": [_move(found, worth) for worth in found.moves],
        "verdicts": {
            verdict: [_kind(found, w) for w in found.moves if balance_phrases.move_verdict(w) == verdict]
            for verdict in ("strong", "weak", "good", "poor")
        }
        | {"unwanted": [_kind(found, worth) for worth in found.moves if worth.shunned.is_clear]},
        "seats": [
            {"bots": seating.bots, "seats": side, "share": _figure(share)}
            | {"unfair": seating.claims[place].is_clear if seating.claims else None}
            for seating in found.seatings
            for place, (side, share) in enumerate(zip(found.sides, seating.shares, strict=True))
        ],
        "skill": [
            {"bot": bot, "share": _figure(share), "beats_random": gain is not None and gain.sign > 0}
            for bot, share, gain in found.ladder
        ],
        "more_thought": _figure(found.more_thought[0]) | {"wins_more": found.more_thought[1].sign > 0},
        "shape": {
            "length": _figure(found.length),
            "no_choice": _figure(found.forced),
            "lead_by": lead and lead.gauge,
            "half_time_leader_wins": lead and _figure(lead.leader_wins),
            "lead_changes": lead and _figure(lead.changes),
            "stalls": [
                {"bots": bots, "stalled": stalled, "rate": _figure(rate)}
                | {"commands": [play_command(study.setup._replace(seats=s), seed) for s, seed in examples]}
                for bots, stalled, rate, examples in found.stalls
            ],
        },
        "measures": simulated["measures"],
    }


def balance_csv(found: Findings) -> str:
    rows = [csv_row([*_COLUMNS, "advantage_low", "advantage_high"])]
    for move in (_move(found, worth) for worth in found.moves):
        *cells, advantage = (move[column] for column in _COLUMNS)
        rows.append(csv_row([*cells, *map(Fraction, (advantage, *move["advantage_interval"]))]))
    return "".join(rows)


def _kind(found: Findings, worth: Worth) -> Json:
    action, card = worth.kind
    return {
        "action": action,
        "card": None if card is None else found.study.setup.rules.ruleset.cards[card].id,
    }


def _move(found: Findings, worth: Worth) -> Json:
    return _kind(found, worth) | {
        "offered": worth.offered,
        "taken": worth.taken,
        "advantage": worth.advantage.value,
        "advantage_interval": worth.advantage.interval or (-1.0, 1.0),
    }


def _figure(found: Estimate) -> Json:
    return {"value": found.value, "interval": found.interval, "games": found.games}
