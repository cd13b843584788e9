"""Results as JSON and as CSV. docs/simulating.md fixes both formats."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ...dsl.base.numbers import UNLIMITED, Number
from ...dsl.model.options import OptionValue
from ...interpreter.engine import Board
from ..simulation.batches import Batch, Plan
from ..simulation.intervals import Estimate
from ..simulation.outcomes import Outcome, Setup
from ..simulation.results import Results

Json = dict[str, Any]
_Cell = str | int | float | None

_SEAT_KEYS = {"win": "win_rate", "score": "mean_score"}
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def simulation_json(results: Results, number: int = 0) -> Json:
    setup = results.plan.setups[number]
    document = {
        "game": setup.game,
        "options": {name: _option(value) for name, value in setup.rules.options.items()},
        "seed": results.plan.seed,
        "games": results.tally.games,
        "partial": results.is_partial,
        "unfinished": results.unfinished(number),
        "decisions": results.tally.decisions[number],
    }
    figures = _figures(results, number, differences=False)
    for seat, kind in zip(figures["seats"], setup.seats, strict=True):
        seat["bot"] = kind
        if seat["win_rate"] is None:  # it is promised to be a number
            seat |= {"win_rate": 0.0, "win_rate_interval": (0.0, 1.0)}
    return document | figures


def comparison_json(results: Results) -> Json:
    labels = [{"label": setup.label} for setup in results.plan.setups]
    verdicts = [{"differs": bool(keys)} for keys in results.clear_differences]
    return {
        "setups": [label | simulation_json(results, n) for n, label in enumerate(labels)],
        "differences": [
            labels[n] | verdicts[n] | _figures(results, n, differences=True) for n in range(1, len(labels))
        ],
    }


def _figures(results: Results, number: int, differences: bool) -> Json:
    document: Json = {"seats": [], "draws": None, "shared_wins": None}
    document |= {"endings": {}, "measures": {}, "actions": {}, "rules": {}}
    for figure in results.figures:
        found = (figure.differences if differences else figure.estimates)[number]
        if found is None:
            continue
        (kind, name, group), entry = figure.key, _entry(found, differences)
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
            document[f"{kind}s"][figure.label] = entry
        else:
            document["unfinished_rate" if kind == "unfinished" else kind] = entry
    return document


def _entry(found: Estimate, is_difference: bool) -> Json:
    entry: Json = {"value": found.value, "interval": found.interval}
    return entry | {"verdict": found.verdict} if is_difference else entry


def _option(value: OptionValue) -> object:
    return "unlimited" if value == UNLIMITED else float(value) if isinstance(value, Fraction) else value


class Spreadsheet:
    """A row for each game under each setup. The columns are those that any of the setups has."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._own = [_column_names(setup) for setup in plan.setups]
        self._columns = list(dict.fromkeys(name for names in self._own for name in names))

    def header(self) -> str:
        return _as_csv([["game", "seed", *["setup"] * (len(self.plan.setups) > 1), *self._columns]])

    def rows(self, batch: Batch) -> str:
        rows: list[list[_Cell]] = []
        for game, *outcomes in zip(batch.games, *batch.outcomes, strict=True):
            for setup, names, outcome in zip(self.plan.setups, self._own, outcomes, strict=True):
                cells = dict(zip(names, _cells(setup, outcome), strict=False))
                label = [_inert(setup.label)] * (len(outcomes) > 1)
                rows.append([game, self.plan.seed_of(game), *label, *map(cells.get, self._columns)])
        return _as_csv(rows)


def _column_names(setup: Setup) -> list[str]:
    board = Board(setup.rules)
    names = ["finished", "ending", "decisions", "choices"]
    names += [f"{kind}:{seat}" for kind in ("won", "score") for seat in board.seats]
    names += [f"{kind}:{name}" for kind, name in board.counters]
    for name, measure in setup.rules.ruleset.measures.items():
        names += [f"measure:{name}", *[f"by:{name}"] * bool(measure.by)]
    return names


def _cells(setup: Setup, game: Outcome) -> list[_Cell]:
    """An unfinished game's row stops before the measures."""
    finished = game.ending is not None
    cells: list[_Cell] = [int(finished), game.ending and _inert(game.ending), game.decisions, game.choices]
    cells += [int(seat in game.winners) if finished else None for seat in range(1, setup.rules.players + 1)]
    cells += [*map(_number, game.scores), *game.fired]
    for value, group in game.measures:
        cells.append(_number(value))
        if group:
            is_text, number, text = group
            cells.append(_inert(text) if is_text else _number(number))
    return cells


def _number(value: Number | None) -> int | float | None:
    return None if value is None else int(value) if value.denominator == 1 else float(value)


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _as_csv(rows: Iterable[Iterable[_Cell]]) -> str:
    return "".join(",".join(map(_written, row)) + "\n" for row in rows)


def _written(cell: _Cell) -> str:
    """Text is quoted, so that no semicolon in it starts a cell. Python 3.11's csv would quote None too."""
    if isinstance(cell, str):
        return '"' + cell.replace('"', '""') + '"'
    return "" if cell is None else str(cell)
