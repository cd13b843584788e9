"""A ruleset reads the sheets in and below its own folder, and no other file."""

import pickle

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.rules import load_text
from tests.dsl.reader.reading_tools import write
from tests.dsl.reader.tables.sheet_tools import column, finding, game, sound, with_sheet

SHEET = "Name,Cost\nRed Fox,3\n"
SECRET = "login,word\nme,hunter2,oops\n"


@pytest.mark.parametrize(
    "written", ["data/My Cards.TSV", "data\\My Cards.TSV", "{file: ./data/My Cards.TSV}"]
)
def test_a_sheet_may_lie_below_the_ruleset(tmp_path, written):
    write(tmp_path / "data" / "My Cards.TSV", SHEET)
    assert column(sound(write(tmp_path / "game.yaml", game(written))), "cost") == [3]


def test_each_file_names_the_sheets_of_its_own_folder(tmp_path):
    write(tmp_path / "base" / "cards.csv", SHEET)
    base = write(tmp_path / "base" / "game.yaml", game())
    write(tmp_path / "mine" / "cards.csv", "Name,Cost\nOwl,4\n")
    variant = tmp_path / "mine" / "variant.yaml"
    extends = "extends: ../base/game.yaml\n"
    assert column(sound(write(variant, extends)), "cost") == [3]
    assert column(sound(write(variant, extends + "tables: {kinds: cards.csv}")), "cost") == [4]
    assert column(sound(write(variant, extends + "add: {tables: {kinds: cards.csv}}")), "cost") == [3, 4]
    assert "in or below" in finding(write(variant, extends + "tables: {kinds: ../base/cards.csv}")).message
    (tmp_path / "mine" / "link.yaml").symlink_to(base)
    assert column(sound(tmp_path / "mine" / "link.yaml"), "cost") == [3]


def test_a_deck_brings_its_sheet(tmp_path):
    write(tmp_path / "decks" / "cards.csv", SHEET)
    write(tmp_path / "decks" / "deck.yaml", "tables: {kinds: cards.csv}\ncards: {main: {each: kinds}}\n")
    text = "name: T\nplayers: 1\nuses: decks/deck.yaml\nzones: {deck: {seen_by: nobody}}\n"
    text += "steps: {game: shuffle deck}"
    assert column(sound(write(tmp_path / "game.yaml", text)), "id") == ["Red_Fox"]


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("../secret.csv", "in or below"),
        ("..\\secret.csv", "in or below"),
        ("{outside}/secret.csv", "in or below"),
        ("C:\\secret.csv", "in or below"),
        ("out.csv", "in or below"),
        ("up/secret.csv", "in or below"),
        ("up/missing.csv", "in or below"),
        ("disguised.csv", "no sheet"),
        ("secret.txt", ".csv or .tsv"),
        ("cards.xlsx", "workbook"),
        ("renamed.csv", "workbook"),
        ("folder.csv", "not a regular file"),
        ("renamd.csv", 'did you mean "renamed.csv"?'),
    ],
)
def test_any_other_file_is_refused_unseen(tmp_path, written, words):
    folder = tmp_path / "game"
    write(tmp_path / "secret.csv", SECRET)
    (folder / "disguised.csv").symlink_to(write(folder / "secret.txt", SECRET))
    (folder / "out.csv").symlink_to(tmp_path / "secret.csv")
    (folder / "up").symlink_to(tmp_path)
    (folder / "folder.csv").mkdir()
    write(folder / "renamed.csv", "PK\x03\x04" + SECRET)
    found = finding(write(folder / "game.yaml", game(written.format(outside=tmp_path))))
    assert (found.code, found.span.line) == ("unreadable-file", 4)
    assert words in found.render() and "hunter2" not in found.render()


def test_text_that_is_in_no_file_reads_no_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "cards.csv", SHEET)
    assert "cannot name a sheet" in finding(game()).message


def test_merged_text_and_pickles_outlive_the_sheet(tmp_path):
    rules = load(with_sheet(tmp_path, SHEET))
    pickled = pickle.dumps(rules)
    (tmp_path / "cards.csv").unlink()
    assert (
        load_text(rules.source, "saved").ruleset.cards
        == pickle.loads(pickled).ruleset.cards
        == rules.ruleset.cards
    )


@pytest.mark.parametrize(
    ("table", "marked"),
    [
        ("{file: cards.csv, list: cost}", "list"),
        ("{file: cards.csv, lists: cots}", "cots"),
        ("{file: cards.csv, key: nmae}", "nmae"),
        ("{file: cards.csv, key: [a]}", "[a]"),
        ("{file: cards.csv, lists: {a: b}}", "{a: b}"),
        ("{file: cards.csv, rows: [[a]]}", "rows"),
        ("{file: cards.csv, key: name, lists: name}", "Name"),
    ],
)
def test_a_faulty_declaration_is_marked(tmp_path, table, marked):
    assert finding(with_sheet(tmp_path, SHEET, table=table)).span.written == marked
