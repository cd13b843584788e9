"""Lays out the findings of `balance` for a terminal. The conclusions come last, where they stay in sight."""

from ...dsl.base.diagnostics import shortened
from ...dsl.base.plain_text import aligned, wrapped
from ...playtest.balance.findings import Findings
from ...playtest.reports import balance_phrases as words
from ...playtest.reports.phrases import describe
from ...tabletop.replies import COLUMNS

_LONGEST_LABEL = 40


def balance_tables(found: Findings) -> str:
    blocks = [[*wrapped(describe(found.study.setup), COLUMNS, 3), words.extent(found)]]
    blocks += map(_table, words.tables(found))
    for title, sentences in words.conclusions(found):
        blocks.append([title])
        for sentence, commands in sentences:
            blocks[-1] += [*wrapped(f"  {sentence}", COLUMNS, 2), *(f"      {each}" for each in commands)]
    notes = [words.HOW_TO_READ, *words.cautions(found)]
    blocks.append([line for note in notes for line in wrapped(note, COLUMNS)])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _table(table: words.Table) -> list[str]:
    rows = [["", table.figure, "95% interval", *table.counts, ""]]
    for row in table.rows:
        figures = [*table.text_of(row)[:2], *(f"{count:,}" for count in row.counts)]
        rows.append([f"  {shortened(row.label, _LONGEST_LABEL)}", *figures, row.verdict])
    return [
        table.title,
        *wrapped(f"  {table.about}", COLUMNS),
        *aligned(rows, "<><" + ">" * len(table.counts)),
    ]
