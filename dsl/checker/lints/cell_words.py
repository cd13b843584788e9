"""Nothing declares the words of a column, so a slip in one is a new word. Its neighbours give it away."""

from collections.abc import Iterator

from ...base.diagnostics import Code, Suggestion, is_slip_of
from ...base.source import Text
from ...base.suggestions import nearest
from ...model.cells import list_items
from ..context import Context

_MOST_KINDS = 20  # a column of more words than this holds names, not kinds
_MOST_COMPARED = 100_000
_IF_MEANT = "if it is a word of its own, name it in a rule or make it the key of a table"

Column = dict[str, list[Text]]
"""Each word, with the cells that hold it."""


def check_cell_words(cx: Context) -> None:
    """Comes after the rules, because a word that they name is no slip."""
    declared = cx.named_words | {key for table in cx.ruleset.tables.values() for key in table.keys}
    left = _MOST_COMPARED
    for column in _columns(cx):
        for word, cells in column.items():
            if word in declared:
                continue
            met = cx.words_met.get(word, set())
            left -= len(column) + len(met)
            if left < 0:
                return
            _check_word(cx, cells[0], column, sorted(met))


def _columns(cx: Context) -> Iterator[Column]:
    for table in cx.ruleset.tables.values():
        for place, heading in enumerate(table.grid.header[1:], 1):
            column: Column = {}
            for row, value in zip(table.grid.rows, table.cells[heading.value].values(), strict=True):
                if value == row[place].value:  # a word, and not a text that was filled in
                    column.setdefault(value, []).append(row[place])
                elif heading.value in table.grid.lists:
                    for item in list_items(row[place]):
                        if item.value in table.types[heading.value].item.words:
                            column.setdefault(item.value, []).append(item)
            if len(column) <= _MOST_KINDS:
                yield column


def note_meeting(cx: Context, some: frozenset[str | int], others: frozenset[str | int]) -> None:
    """The rules set a value that is one of `some` against one of `others`."""
    if max(len(some), len(others)) <= _MOST_KINDS:
        for own, other in ((some, others), (others, some)):
            for word in own - other:
                met = cx.words_met.setdefault(word, set())
                met.update(each for each in other if isinstance(each, str) and len(met) < _MOST_COMPARED)


def _check_word(cx: Context, cell: Text, column: Column, met: list[str]) -> None:
    word, count = cell.value, len(column[cell.value])

    def is_settled(other: str) -> bool:
        return other in cx.named_words or len(column[other]) > 1

    alike = [other for other in column if is_slip_of(word, other)]
    own = cx.ruleset.document.source
    is_new = all(each.source is own for each in column[word])
    inherited = [other for other in alike if is_new and any(each.source is not own for each in column[other])]
    # Two compared columns may each have a word that the other lacks, so the meant one must be borne out.
    compared = [
        other for other in met if is_slip_of(word, other) and (other in column or other in cx.named_words)
    ]
    if compared:
        meant, why = compared[0], "is none of the words that the rules compare it with"
    elif meant := next(filter(is_settled, inherited), ""):
        why = "is new to this column, and very like a word that it has"
    else:
        likelier = (other for other in alike if other in cx.named_words or len(column[other]) > count)
        recased = (other for other in alike if other == word.lower().rstrip(".,;"))
        meant = next(likelier, "") or next(recased, "") or _near_to_repeated(word, column)
        if meant:
            message = f'"{word[:40]}" is very like a word in other rows'
            cx.report.warning(Code.BAD_VALUE, cell.span, message, Suggestion(word, meant), _IF_MEANT)
        return
    cx.report.error(Code.BAD_VALUE, cell.span, f'"{word[:40]}" {why}', Suggestion(word, meant), _IF_MEANT)


def _near_to_repeated(word: str, column: Column) -> str:
    """For a word that stands only once, a looser likeness will do."""
    if len(column[word]) > 1 or len(word) < 4:
        return ""
    meant = nearest(word, [other for other, cells in column.items() if len(cells) > 1])
    return meant if meant and abs(len(meant) - len(word)) < 2 else ""
