import pytest

from cardwright.dsl.base.diagnostics import Diagnostic
from cardwright.dsl.variants.edit_notes import name_the_variant
from tests.dsl.reader.reading_tools import HEAD, attempt, fault, read, write

BASE = """\
name: Base
players: 2
options:
  stake: {default: 1, at_least: 0}
tables:
  scores: |
    card  ♠  ♥
    A1    1  2
    A2    3  4
terms:
  near(card): 1
  far: 2
rules:
  cup: {when: a, compare: b}
actions:
  wait:
  play:
    pick: {card: hand}
    if_able:
      follow: {rule: a, say: Follow.}
      beat: {rule: b, say: Beat.}
steps:
  game: play
"""

DECK = "name: Deck\ntables:\n  ranks: |\n    rank  pips\n    A  1\n    K  10\ncards:\n  all: {each: ranks}\n"


@pytest.fixture
def variant(tmp_path):
    write(tmp_path / "base.yaml", BASE)
    return lambda text: write(tmp_path / "variant.yaml", f"extends: base.yaml\n{text}\n")


def test_fields_merge_and_the_rest_is_inherited(variant, tmp_path):
    changes = "teams: 2\noptions: {stake: 5}\nrules: {cup: {move: c}}\n"
    changes += "actions: {play: {if_able: {beat: {when: c}}}}"
    found = read(variant(changes))
    expected = read(tmp_path / "base.yaml") | {"teams": "2"}
    expected["options"]["stake"]["default"] = "5"
    expected["rules"]["cup"]["move"] = "c"
    expected["actions"]["play"]["if_able"]["beat"]["when"] = "c"
    assert found == expected


def test_a_term_merges_by_its_name_and_keeps_its_place(variant):
    assert list(read(variant("terms:\n  near(a, b): 3"))["terms"].items()) == [
        ("near(a, b)", "3"),
        ("far", "2"),
    ]


@pytest.mark.parametrize(
    ("change", "rows"),
    [
        ("tables: {scores: {A2: {♡: 9}}}", "card ♠ ♥, A1 1 2, A2 3 9"),
        ("tables: {scores: {A1: [8, 9]}}", "card ♠ ♥, A1 8 9, A2 3 4"),
        ("tables: {scores: {A1: 8  9}}", "card ♠ ♥, A1 8 9, A2 3 4"),
        ("tables: {scores: {♥: {A1: 9}}}", "card ♠ ♥, A1 1 9, A2 3 4"),
        ("tables: {scores: {♠: [8, 9]}}", "card ♠ ♥, A1 8 2, A2 9 4"),
        ("tables:\n  scores: |\n    k  v\n    1  2", "k v, 1 2"),
        ("add: {tables: {scores: {A3: {♠: 5, ♥: 6}}}}", "card ♠ ♥, A1 1 2, A2 3 4, A3 5 6"),
        ("add: {tables: {scores: [{card: A3, ♥: 6, ♠: 5}]}}", "card ♠ ♥, A1 1 2, A2 3 4, A3 5 6"),
        ("add: {tables: {scores: {♦: {A2: 7}}}}", "card ♠ ♥ ♦, A1 1 2 none, A2 3 4 7"),
        ("add: {tables: {scores: {A1: {♦: 6}, A2: {♦: 7}}}}", "card ♠ ♥ ♦, A1 1 2 6, A2 3 4 7"),
        ("add: {tables: {scores: [[card, ♦], [A2, 7], [A1, 6]]}}", "card ♠ ♥ ♦, A1 1 2 6, A2 3 4 7"),
        ("remove: {tables: {scores: [A1, ♠]}}", "card ♥, A2 4"),
    ],
)
def test_a_table_changes_by_cell_row_or_column(variant, change, rows):
    assert read(variant(change))["tables"]["scores"] == tuple(row.split() for row in rows.split(", "))


def test_an_addition_goes_last_unless_it_is_placed(variant):
    duty = "{rule: c, say: C.}"
    duties = f"last: {duty}, mid before beat: {duty}, top before follow: {duty}, early before mid: {duty}"
    play = read(variant(f"add: {{actions: {{play: {{if_able: {{{duties}}}, pick: {{n before card: 1}}}}}}}}"))
    assert list(play["actions"]["play"]["if_able"]) == ["top", "follow", "early", "mid", "beat", "last"]
    assert list(play["actions"]["play"]["pick"]) == ["n", "card"]


def test_removal_nests(variant):
    found = read(
        variant(
            "remove:\n  terms: near\n  options: {stake: at_least}\n  actions: [wait, play: {if_able: beat}]"
        )
    )
    assert (found["terms"], found["options"]) == ({"far": "2"}, {"stake": {"default": "1"}})
    assert list(found["actions"]) == ["play"]
    assert list(found["actions"]["play"]["if_able"]) == ["follow"]


def test_a_removed_name_can_be_added_afresh(variant):
    found = read(variant("remove: {options: stake}\nadd: {options: {stake: high}}"))
    assert found["options"] == {"stake": {"default": "high"}}


@pytest.mark.parametrize(
    ("change", "code", "marked", "words"),
    [
        ("options: {steak: 2}", "unknown-name", "steak", 'did you mean "stake"?'),
        ("terms: {wholly_new: 2}", "unknown-name", "wholly_new", "goes under add: terms"),
        ("invariants: {a: b}", "unknown-name", "a", "goes under add: invariants"),
        ("actions: {play: {pick: {crad: a}}}", "unknown-name", "crad", 'did you mean "card"?'),
        ("actions: {play: {requires: {a: {rule: b, say: c}}}}", "unknown-name", "a", "no requirement"),
        ("tables: {scores: {a1: {♥: 1}}}", "unknown-name", "a1", 'did you mean "A1"?'),
        ("tables: {scores: {A1: {♦: 1}}}", "unknown-name", "♦", "no column"),
        ("tables: {scores: {A1: [1]}}", "bad-table", "[1]", "needs 2 cells"),
        ("tables: {scores: {A1: {card: A2}}}", "duplicate-key", "A2", "already has a row"),
        ("add: {options: {stake: 2}}", "duplicate-key", "stake", "outside"),
        ("add: {actions: {wait: {do: a}}}", "duplicate-key", "wait", "outside"),
        ("add: {terms: {near(x): 2}}", "duplicate-key", "near(x)", "outside"),
        ("add: {terms: {a before fra: 2}}", "unknown-name", "fra", 'did you mean "far"?'),
        ("add: {tables: {scores: {A1: {♥: 1}}}}", "duplicate-key", "A1", "outside"),
        ("add: {tables: {scores: {A3: {♥: 1}}}}", "bad-table", "A3", "needs a cell for ♠"),
        ("add: {zones: {pile: {}}}", "missing-key", "pile", "seen_by"),
        ("remove: {actions: [paly]}", "unknown-name", "paly", 'did you mean "play"?'),
        ("remove: {tables: {scores: card}}", "bad-table", "card", "the key"),
        ("remove: {terms: {far: a}}", "bad-value", "a", "no named parts"),
        ("remove:\n  terms:", "bad-value", "terms", "has no value"),
    ],
)
def test_a_slip_is_an_error_and_never_another_game(variant, change, code, marked, words):
    found = fault(variant(change))
    assert (found.code, found.span.written) == (code, marked)
    assert words in found.render()


def test_a_chain_follows_each_path_from_its_own_file(tmp_path):
    write(tmp_path / "jeux d'été" / "base.yaml", BASE)
    write(tmp_path / "jeux d'été" / "more" / "middle.yml", "extends: ../base.yaml\noptions: {stake: 7}\n")
    found = read(
        write(tmp_path / "last.yaml", "extends: jeux d'e\u0301te\u0301\\more\\middle.yml\nname: Last\n")
    )
    assert (found["name"], found["options"]["stake"]["default"]) == ("Last", "7")


def test_a_fault_in_the_parent_names_the_variant(variant, tmp_path):
    path = variant("remove: {options: {stake: default}}")
    found = fault(path)
    assert found.span.source.name == str(tmp_path / "base.yaml")
    assert str(path) in str(found.notes[-1])


def test_only_what_points_elsewhere_names_the_variant(variant):
    document, _ = attempt(variant("name: Mine"))
    spans = [document.root.entries[key].span for key in ("name", "players")]
    own, inherited = name_the_variant(document, [Diagnostic("error", "x", span, "m") for span in spans])
    assert own.notes == ()
    assert "variant.yaml" in inherited.notes[0]


def test_a_deck_merges_with_new_names_and_changes_alike(tmp_path):
    write(tmp_path / "deck.yaml", DECK)
    text = "uses: deck.yaml\ntables: {ranks: {A: {pips: 11}}, own: [[k], [1]]}\ncards: {all: {copies: 2}}\n"
    game = write(tmp_path / "game.yaml", HEAD + text)
    found = read(game)
    assert found["name"] == "Test"
    assert found["tables"] == {"ranks": (["rank", "pips"], ["A", "11"], ["K", "10"]), "own": (["k"], ["1"])}
    assert found["cards"] == {"all": {"each": "ranks", "copies": "2"}}
    assert [deck.name for deck in attempt(game)[0].kits] == [str(tmp_path / "deck.yaml")]
    assert read(write(tmp_path / "again.yaml", "extends: game.yaml\nuses: deck.yaml\n")) == found


@pytest.mark.parametrize("change", ["cards: {alll: {copies: 2}}", "tables: {rank: {A: {pips: 2}}}"])
def test_a_misspelt_change_to_a_deck_gets_a_suggestion(tmp_path, change):
    write(tmp_path / "deck.yaml", DECK)
    assert "did you mean" in fault(write(tmp_path / "game.yaml", f"{HEAD}uses: deck.yaml\n{change}")).render()


def test_two_decks_cannot_share_a_name(tmp_path):
    write(tmp_path / "a.yaml", DECK)
    write(tmp_path / "b.yaml", DECK)
    found = fault(write(tmp_path / "game.yaml", HEAD + "uses: [a.yaml, b.yaml]\n"))
    assert (found.code, found.span.written) == ("duplicate-key", "b.yaml")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("extends: yuoscout", 'did you mean "youscout"?'),
        ("extends: base", 'did you mean "base.yaml"?'),
        ("extends: bsae.yaml", 'did you mean "base.yaml"?'),
        ("extends: standard-deck", 'write "uses: standard-deck"'),
        ("uses: standard_deck", 'did you mean "standard-deck"?'),
    ],
)
def test_a_missing_parent_gets_a_suggestion(tmp_path, line, hint):
    write(tmp_path / "base.yaml", BASE)
    assert str(fault(write(tmp_path / "variant.yaml", line)).hint) == hint
