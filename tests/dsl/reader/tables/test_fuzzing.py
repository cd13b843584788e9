"""Any sheet ends in a diagnostic or a game. `SHEET_ROUNDS=20000 pytest` on this file looks for longer."""

import csv
import io
import os
import random

from cardwright.dsl.base.decoding import decoded
from tests.dsl.reader.reading_tools import with_slips
from tests.dsl.reader.tables.card_lists import CARD_LISTS
from tests.dsl.reader.tables.sheet_tools import assert_reads_back, checked, column, pasted, with_sheet

ROUNDS = int(os.environ.get("SHEET_ROUNDS", "150"))
SCRAPS = [
    *",;\t\n\"'#|\\-:[{ \u00a0\u0301\u200b\ufeff\u2028\x00“♡（²",
    *(
        '""',
        "  ",
        "# ",
        "\n\n",
        "1,5",
        "1.500",
        "9" * 30,
        "1E+99",
        "3/5",
        "TRUE",
        "none",
        "Total",
        "id",
        "name",
    ),
    *("kinds_row", "sep=;\n", "```\n"),
]


def mutated(rng):
    text = decoded(rng.choice(list(CARD_LISTS.values())).content)
    return with_slips(text, rng, rng.choice([1, 2, 4, 12]), r"([,;\t])", SCRAPS)


def test_a_mutated_sheet_is_refused_or_reads_back(tmp_path):
    outcomes = set()
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        text = mutated(rng)
        table = rng.choice(["cards.csv"] * 3 + ["{file: cards.csv, lists: text}", pasted(text), pasted(text)])
        ruleset, diagnostics = checked(with_sheet(tmp_path, text, table=table))
        assert all(found.render() for found in diagnostics), seed
        assert bool(ruleset) != any(found.severity == "error" for found in diagnostics), seed
        outcomes.add(bool(ruleset))
        if ruleset:
            assert_reads_back(ruleset)
    assert outcomes == {True, False}


def test_what_csv_writes_is_read_exactly_and_found_in_its_place(tmp_path):
    for seed in range(ROUNDS // 3):
        rng, written = random.Random(seed), io.StringIO()
        texts = [
            "a " + "".join(rng.choices(",;\t\n\"'#|\\: x“≥", k=rng.randrange(8))) + " z" for _ in range(3)
        ]
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(written, delimiter=rng.choice(",;\t"), quoting=quoting)
        writer.writerows(
            [("name", "text", "last"), *((f"c{n}", text, "end") for n, text in enumerate(texts))]
        )
        ruleset, _ = checked(with_sheet(tmp_path, written.getvalue()))
        assert column(ruleset, "text") == texts, seed
        for row in ruleset.tables["kinds"].grid.rows:
            assert [cell.span.written.replace('""', '"') for cell in row] == [cell.value for cell in row], (
                seed
            )
        assert_reads_back(ruleset)
