"""However a spreadsheet saves a card list, it is the same table; or a message is at the cell to blame."""

from fractions import Fraction

import pytest

from tests.dsl.reader.tables.sheet_tools import checked, column, finding, sound, with_sheet

PLAIN = 'name,food_cost,text\nFox,2.5,"Hunt, then\nsay ""hi""."\nOwl,,Watch.\n'
CARDS = [
    {"id": "Fox", "name": "Fox", "food_cost": Fraction(5, 2), "text": 'Hunt, then\nsay "hi".'},
    {"id": "Owl", "name": "Owl", "food_cost": None, "text": "Watch."},
]
BODY = PLAIN.partition("\n")[2]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r").rstrip(),
        'name;food_cost;text\nFox;2,5;"Hunt, then\nsay ""hi""."\nOwl;;Watch.\n',
        'name\tfood_cost\ttext\nFox\t2.5E+00\t"Hunt, then\nsay ""hi""."\nOwl\t\tWatch.\n',
        '"Name", "Food Cost", "TEXT"\n" Fox ", "２.５", "Hunt, then\u2028say ""hi""."\n"Owl", "", "Watch."\n',
        "Name,food-cost, TEXT \n" + BODY,
        "sep=,\n" + PLAIN,
        "```csv\n" + PLAIN + "```\n",
        "Animals,,\n,,\n" + PLAIN + ",,\n \n",
        "Animals; second draft\nSaved:,Monday\n" + PLAIN,
        PLAIN + "Total,2.5,\n",
        PLAIN.replace("Owl", "name,food_cost,text\nOwl"),
        ',text,,food_cost,name,\n,"Hunt, then\nsay ""hi"".",,2.5,Fox,\n,Watch.,,,Owl,\n',
    ],
)
def test_every_way_of_saving_gives_the_same_cards(tmp_path, content):
    assert [card.columns for card in sound(with_sheet(tmp_path, content)).cards] == CARDS


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ("name;n\na;1,125\nb;3", [Fraction(9, 8), 3]),
        ("name,n\na,1.125\nb,3", [Fraction(9, 8), 3]),
        ("name;n\na;1.125\nb;0.5", [Fraction(9, 8), Fraction(1, 2)]),
        ("name;n\na;1.234,5\nb;1\u00a0200", [Fraction(2469, 2), 1200]),
        ('name,n\na,"1,234.5"\nb,"1,000,000"', [Fraction(2469, 2), 1_000_000]),
        ("name,n\na,–1\nb,−2", [-1, -2]),
        ("name,n\na,007\nb,1E3", ["007", "1E3"]),
        ("name,n\na,2/1\nb,*/*", ["2/1", "*/*"]),
    ],
)
def test_numbers_are_read_as_their_country_writes_them(tmp_path, content, numbers):
    assert column(sound(with_sheet(tmp_path, content)), "n") == numbers


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("Qty,Name\n1,Fox\n2,Owl", ["Fox", "Owl"]),
        ("No.,Name\n1,Fox\n2,Owl", ["Fox", "Owl"]),
        ("Name,ID\nFox,A-1\nOwl,A-2", ["A-1", "A-2"]),
        ("Rank,Name\nK,King\nQ,Queen", ["K", "Q"]),
        ("Type,Name\nbeast,Fox\nbird,Owl", ["Fox", "Owl"]),
        ("Cost,Animal\n1,Fox\n1,Owl", ["Fox", "Owl"]),
        ("Tier,Cost\n1,3\n1,3\n1,5", ["1", "2", "3"]),
        ("Name,Done\nFox,TRUE\n,FALSE\n,FALSE", ["Fox"]),
        (
            "Name\nRed Fox\nRed_Fox\nRed-Fox\n???\n-2\n2\nमेरा पत्ता",
            ["Red_Fox_v2", "Red_Fox", "Red_Fox_v3", "card", "minus2", "2", "मेरा_पत्ता"],
        ),
    ],
)
def test_the_key_is_the_column_that_names_the_rows(tmp_path, content, ids):
    assert column(sound(with_sheet(tmp_path, content)), "id") == ids


def test_the_ruleset_may_choose_the_key(tmp_path):
    path = with_sheet(tmp_path, "Name,Rank\nAce,1\nTwo,2", table="{file: cards.csv, key: Rank}")
    assert [(card.id, card.name) for card in sound(path).cards] == [("1", "Ace"), ("2", "Two")]


def test_a_made_id_is_never_that_of_a_copy_and_a_rule_can_name_it(tmp_path):
    content = "Name,Count\nTower,2\nTower #2,\nBaker's Café,1\nGone,0"
    ruleset = sound(with_sheet(tmp_path, content, group="copies: count", steps="Bakers_Café => deck"))
    assert column(ruleset, "id") == ["Tower", "Tower_2", "Tower2", "Bakers_Café"]
    assert column(ruleset, "name") == ["Tower", "Tower", "Tower #2", "Baker's Café"]


@pytest.mark.parametrize(
    ("content", "severity", "line", "marked", "words"),
    [
        ('name,n\na,1\nb,"1,200"\nc,"2,400"', "error", 3, "1,200", "could be 1200 or 1.200"),
        ("name;n\na;1.200\nb;2,5", "error", 2, "1.200", "could be 1200 or 1.200"),
        ('name,n\na,"1,2"\nb,"3,4"', "warning", 2, "1,2", "is read as the number 1.2"),
        ("name,n\nCafé,1".encode("cp1252"), "error", 2, "\ufffd", "CSV UTF-8"),
        ('name,n\na,"one\nb,2', "error", 2, '"', "quote does not close"),
        ("name,text\na,Draw, then rest.\nb,c, d", "error", 2, "then rest.", "3 cells"),
        ("name,n,m\na,1\nb,1,2\nc,1", "warning", 2, "a,1", "taken to be empty"),
        ("name,n,N\na,1,2\n".replace("N", "n"), "error", 1, "n", "already has a column"),
        ("id,n\na,1\nb,1\na,2", "error", 4, "a", "already has a row"),
        ("name,n\na,1\nb,1\na,2", "warning", 4, "a", "known by their numbers"),
        ("name,n\na,1\n,2\nb,3", "error", 3, "", 'no "name"'),
        ("name,n\na,1\nb,\x1b[1m", "error", 3, "\x1b", "U+001B"),
        ("name,n\na,#REF!\nb,#REF!", "warning", 2, "#REF!", "formula"),
        ("name|n\na|1\nb|2", "warning", 1, "name|n", "one column"),
        ("name,n\n,\n", "warning", 1, "name,n", "no rows"),
        ("Fox,3\nOwl,4", "warning", 1, "3", "taken for the headings"),
        ("name,n\na,1\nb,1\nTotal,7", "warning", 4, "Total", "adds up no column"),
        ("name,a,b,c\nBeasts,,,\nFox,1,2,3\nBirds,,,\nOwl,1,2,3", "warning", 2, "Beasts", "1 more"),
        ("name,n\na," + "x" * 200_000, "error", 2, "", "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_shown_once_at_its_cell(tmp_path, content, severity, line, marked, words):
    found = finding(with_sheet(tmp_path, content))
    assert found.span.source.name == str(tmp_path / "cards.csv")
    assert (found.severity, found.span.line, found.span.written) == (severity, line, marked)
    assert words in f"{found.message} {found.hint}"


@pytest.mark.parametrize("group", ["copies: n", "value: card.n * 2"])
def test_a_word_among_numbers_is_shown_where_the_rules_count_with_it(tmp_path, group):
    content = 'name,text,n\na,"two\nlines",1\nb,"a ""b""",TBD\nc,,TBD\n'
    found = finding(with_sheet(tmp_path, content, group=group))
    assert (found.span.line, found.span.column, found.span.written) == (4, 13, "TBD")
    assert column(sound(with_sheet(tmp_path, content)), "n") == [1, "TBD", "TBD"]


def test_a_sheet_counts_towards_the_limits(tmp_path):
    wide = ",".join(f"c{n}" for n in range(1_000))
    _, diagnostics = checked(with_sheet(tmp_path, wide + "\n" + "a,b\n" * 300))
    assert [found.code for found in diagnostics if found.severity == "error"] == ["limit"]
    assert finding(with_sheet(tmp_path, "name\n" + "\n" * 2**20)).code == "limit"
