"""The opening words, the table and the result, as one seat sees them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...dsl.base.characters import width
from ...dsl.base.numbers import write_number
from ...dsl.model.ruleset import Ruleset
from ...interpreter import Game
from ...interpreter.engine import ONLOOKER, Board, Cell, Position, Seen, joined
from ...playtest.bots.seats import HUMAN
from ..match import Match
from ..replies import COLUMNS, Display, Line
from .narration import mentions

_MOST_IN_A_PILE = 26
_MOST_EMPTY_LINES = 2


def credit(ruleset: Ruleset) -> str:
    return ruleset.by and f"Credit: {ruleset.by.removesuffix('.')}."


def introduction(match: Match) -> Iterator[Line]:
    ruleset = match.game.rules.ruleset
    yield Line(ruleset.name, "heading")
    for text in filter(None, (credit(ruleset), ruleset.about)):
        yield Line(text, "prose")
    if match.seats != (HUMAN,):
        you = "you" if len(match.humans) == 1 else HUMAN
        seats = (f"Seat {n}: {you if kind == HUMAN else kind}" for n, kind in enumerate(match.seats, 1))
        yield Line(", ".join(seats) + ".")


def display(game: Game, viewer: int | None, with_secrets: bool = False) -> Display:
    """The secrets are what no seat sees, and so no ruleset's display is likely to show."""
    board = Board(game.rules)
    if viewer == ONLOOKER:
        first, *others = (display(game, seat).lines for seat in board.seats)
        return Display([line for line in first if all(line in other for other in others)], [])
    seen = Position(game).seen_by(viewer)
    if not board.ruleset.display:
        return Display([*_zones(board, seen), *_variables(board, seen)], [])
    drawn = "\n".join(seen.panels().values())
    lines = drawn.split("\n")
    if viewer is None:
        lines += [f"In the display: {failure.diagnostics[0].render()}" for failure in seen.failures[:1]]
    secrets = (
        [*_zones(board, seen, drawn), *_variables(board, seen, only_secret=True)] if with_secrets else []
    )
    return Display(lines, secrets)


def _zones(board: Board, seen: Seen, drawn: str | None = None) -> Iterator[str]:
    """Beside what is `drawn`, only the secret zones that it leaves out."""
    runs = groupby(board.zones, lambda zone: (board.zones[zone].declared, not seen.cards(zone)))
    empty_runs = [list(run) for (_, is_empty), run in runs if is_empty]
    run_of = {zone: run for run in empty_runs if len(run) > _MOST_EMPTY_LINES for zone in run}
    for zone, cell in board.zones.items():
        cards = seen.cards(zone, in_order=True)
        declared = (board.ruleset.cards[card] for card in cards if card is not None)
        if drawn is not None and (board.is_open(cell) or all(mentions(drawn, card) for card in declared)):
            continue
        is_long = len(cards) > _MOST_IN_A_PILE and seen.seat is not None and cell.owner is None
        if run := run_of.get(zone):
            if zone == run[0]:
                yield f"{_span([board.zones[each] for each in run])}: -"
        elif is_long and cards[-1] is not None:
            yield f"{cell.name}: ({len(cards)} cards) ... {seen.pile_text(cards[-_MOST_IN_A_PILE // 2 :])}"
        else:
            yield f"{cell.name}: {seen.pile_text(cards)}"


def _span(cells: list[Cell]) -> str:
    keys = [cell.key for cell in cells]
    counts_up = isinstance(keys[0], int) and keys == list(range(keys[0], keys[0] + len(keys)))
    if counts_up or cells[0].first_key is not None:
        return f"{cells[0].name} to {cells[-1].name}"
    return ", ".join(cell.name for cell in cells)


def _variables(board: Board, seen: Seen, only_secret: bool = False) -> Iterator[str]:
    for name, variable in board.ruleset.variables.items():
        if only_secret and variable.seen_by == "everyone":
            continue
        is_per_card = variable.family is not None and variable.family.per == "card"
        yield from packed(
            f"{each.cell.name}: {'?' if each.is_secret else seen.text(each.value, variable.type)}"
            for each in seen.variable(name)
            if not is_per_card or (each.is_changed and each.value is not None)
        )


def packed(entries: Iterable[str], room: int = COLUMNS) -> list[str]:
    """Several to a line, so that wrapping never parts a name from its value."""
    lines: list[str] = []
    for entry in entries:
        if lines and width(longer := f"{lines[-1]}   {entry}") <= room:
            lines[-1] = longer
        else:
            lines.append(entry)
    return lines


def result(match: Match) -> Iterator[Line]:
    game = match.game
    yield Line(verdict(match), "heading")
    if len(match.seats) > 1:
        scores = (f"Seat {seat}: {write_number(score)}" for seat, score in enumerate(game.scores, 1))
        yield Line("Scores. " + ", ".join(scores) + ".")
    else:
        yield Line(f"Score: {write_number(game.scores[0])}.")
    yield Line(f"The seed was {match.position.seed}.")


def verdict(match: Match, is_for_player: bool = True) -> str:
    """Why a game has ended, and who won."""
    if match.game.reason is None:
        return "The example's step has ended."
    return f"{match.game.reason} {_who_won(match, match.humans if is_for_player else [])}"


def _who_won(match: Match, readers: list[int]) -> str:
    winners = match.game.winners
    if match.game.drawn and len(match.seats) == 1:
        return "It is a draw."
    if readers and len(match.seats) == 1:
        return "You win." if winners else "You lose."
    names = [f"Seat {seat}{' (you)' * (readers == [seat])}" for seat in winners]
    if len(names) == len(match.seats) > 1:
        return f"{joined(names)} share the win."  # in a tie, or as those who play together do
    return f"{joined(names) or 'Nobody'} win{'s' * (len(names) < 2)}."
