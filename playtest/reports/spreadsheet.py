"""Games as rows of CSV. docs/simulating.md fixes the format."""

from collections.abc import Iterable

from ...dsl.base.numbers import Number
from ...interpreter.engine import Board, Outcome
from ..simulation.batches import Batch, Plan
from ..simulation.outcomes import Setup, group_of, one_line

_Cell = str | Number | None

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Spreadsheet:
    """A row for each game under each setup. The columns are those that any of the setups has."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._own = [_column_names(setup) for setup in plan.setups]
        shared = ["game", "seed", *["setup"] * plan.is_comparison]
        self._columns = list(dict.fromkeys(name for names in (shared, *self._own) for name in names))

    def header(self) -> str:
        return csv_row(self._columns)

    def rows(self, batch: Batch) -> str:
        rows = []
        for game, *outcomes in zip(batch.games, *(each.rows() for each in batch.outcomes), strict=True):
            for setup, names, outcome in zip(self.plan.setups, self._own, outcomes, strict=True):
                cells = dict(zip(names, _cells(setup, outcome), strict=False))
                cells.update(game=game, seed=self.plan.seed_of(game), setup=setup.label)
                rows.append(csv_row(map(cells.get, self._columns)))
        return "".join(rows)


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
    cells: list[_Cell] = [finished, game.ending and one_line(game.ending), game.decisions, game.choices]
    cells += [seat in game.winners if finished else None for seat in range(1, setup.rules.players + 1)]
    cells += [*game.scores, *game.fired]
    for (value, by), measure in zip(game.measures, setup.rules.ruleset.measures.values(), strict=False):
        cells.append(value)
        if measure.by:
            is_text, number, text = group_of(by)
            cells.append(text if is_text else number)
    return cells


def csv_row(cells: Iterable[_Cell]) -> str:
    """Python 3.11's csv cannot quote all text and yet leave an empty cell bare."""
    return ",".join(map(_written, cells)) + "\n"


def _written(cell: _Cell) -> str:
    """In quotes, no semicolon can start a cell. After an apostrophe, no formula is one."""
    if isinstance(cell, str):
        return '"' + "'" * cell.lstrip().startswith(_FORMULA_STARTS) + cell.replace('"', '""') + '"'
    return "" if cell is None else str(int(cell) if cell.denominator == 1 else float(cell))
