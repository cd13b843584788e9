"""Results as JSON. docs/simulating.md fixes the format."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from ...dsl.base.numbers import UNLIMITED
from ...dsl.model.options import OptionValue
from ..simulation.results import Results
from ..simulation.tally import UNFINISHED

Json = dict[str, Any]

_SEAT_KEYS = {"win": "win_rate", "score": "mean_score"}


def as_json(results: Results) -> Json:
    if not results.plan.is_comparison:
        return _of_setup(results, 0)
    document: Json = {"setups": [], "differences": []}
    for number, setup in enumerate(results.plan.setups):
        document["setups"].append({"label": setup.label} | _of_setup(results, number))
        if number:
            headline = {"label": setup.label, "differs": bool(results.clear_differences[number])}
            document["differences"].append(headline | _figures(results, number, differences=True))
    return document


def _of_setup(results: Results, number: int) -> Json:
    setup = results.plan.setups[number]
    document = {
        "game": setup.game,
        "options": {name: _option(value) for name, value in setup.rules.options.items()},
        "seed": results.plan.seed,
        "games": results.tally.games,
        "partial": results.tally.games < results.plan.games,
        "unfinished": results.tally.totals[number, UNFINISHED],
        "decisions": results.tally.decisions[number],
    }
    if number in results.tally.doubts:
        document["search"] = asdict(results.tally.doubts[number])
    figures = _figures(results, number, differences=False)
    for seat, kind in zip(figures["seats"], setup.seats, strict=True):
        seat["bot"] = kind
        if seat["win_rate"] is None:  # it is promised to be a number
            seat |= {"win_rate": 0.0, "win_rate_interval": (0.0, 1.0)}
    return document | figures


def _figures(results: Results, number: int, differences: bool) -> Json:
    document: Json = {"seats": [], "draws": None, "shared_wins": None}
    document |= {"endings": {}, "measures": {}, "actions": {}, "rules": {}}
    for figure in results.figures:
        found = (figure.differences if differences else figure.estimates)[number]
        if found is None:
            continue
        kind, name, group = figure.key
        entry: Json = {"value": found.value, "interval": found.interval}
        entry |= {"verdict": found.verdict} if differences else {}
        if kind in _SEAT_KEYS:
            if int(name) > len(document["seats"]):
                document["seats"].append({"seat": int(name)})
            for part, value in entry.items():
                document["seats"][int(name) - 1][f"{_SEAT_KEYS[kind]}_{part}".removesuffix("_value")] = value
        elif kind == "measure" and group:
            document["measures"][name]["by"][group[-1]] = entry | {"games": found.games}
        elif kind == "measure":
            document["measures"][name] = entry | {"games": found.games, "by": {}}
        elif kind in ("ending", "action", "rule"):
            document[f"{kind}s"][group[-1] if group else name] = entry
        else:
            document["unfinished_rate" if kind == "unfinished" else kind] = entry
    return document


def _option(value: OptionValue) -> object:
    return "unlimited" if value == UNLIMITED else float(value) if isinstance(value, Fraction) else value
