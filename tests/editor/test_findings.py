import json
import sys

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from tests.editor.client import edited, marked
from tests.editor.little_game import GAME, changed

SHEET = "kind,power,colour\nimp,1,red\nogre,3,green\nelf,2,green\n"
WITH_SHEET = (
    GAME[: GAME.index("  kinds: |")] + "  kinds: cards.csv\n" + GAME[GAME.index("cards:\n  troops") :]
)


def test_unsaved_text_gets_what_check_finds_and_loses_it_when_mended(editor, file):
    text = changed("seat chooses show_off", "seat chooses showoff", changed("⇒ stock", "⇒ stok"))
    shown = [(d.code, d.range.start.line + 1, d.message) for d in editor.type(file, text).diagnostics()]
    file.write_text(text, encoding="utf-8")
    checked = json.loads(CliRunner().invoke(main, ["check", str(file), "--format", "json"]).stdout)
    assert len(shown) == 2
    assert shown == [(d["code"], d["line"], d["message"]) for d in checked["diagnostics"]]
    assert editor.type(file, GAME).diagnostics() == []


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_columns_count_utf16(editor, file, mark, newline):
    text = mark + "by: [a]\n" + changed("{turns}", "{tunrs}")
    text = text.replace("\n", newline)
    assert [marked(text, d.range) for d in editor.type(file, text).diagnostics()] == ["[a]", "tunrs"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("{turns}", "{tunrs}"),
        ("seen_by: nobody", "seen_by: nobdy"),
        ("zones:", "zoens:"),
        ("pace = slow", "pace = slwo"),
        ("  turns: number", "\tturns: number"),
        ("players: 2", "players:2"),
        ("deal 1", "dael 1"),
    ],
)
def test_a_quick_fix_mends_the_slip(editor, file, right, wrong):
    text = changed(right, wrong)
    (fix,) = editor.type(file, changed(right, f"¦{wrong}")).fixes()
    assert edited(text, fix.edit.changes[file.as_uri()]) == GAME


@pytest.mark.parametrize(
    "entry",
    ["steps:\n  turn_of(seat): |¦", "terms:\n  beats(card, least): ¦", "actions:\n  show_off:\n    say:¦"],
)
def test_a_variant_can_start_from_the_inherited_text(editor, file, entry):
    file.write_text(GAME, encoding="utf-8")
    variant, text = file.with_name("variant.yaml"), f"extends: game.yaml\n{entry}\n"
    (fix,) = editor.type(variant, text).fixes()
    text = edited(text.replace("¦", ""), fix.edit.changes[variant.as_uri()])
    assert text.split("\n", 2)[2].removeprefix("  show_off:\n") in GAME
    assert editor.type(variant, text).diagnostics() == []


def test_a_variant_follows_the_unsaved_text_of_its_parent(editor, file):
    file.write_text(GAME, encoding="utf-8")
    variant, text = (
        file.with_name("variant.yaml"),
        "extends: game.yaml\nterms:\n  beats(card, least): turns > 0\n",
    )
    assert editor.type(variant, text).diagnostics() == []
    editor.type(file, GAME.replace("turns", "rounds"))
    assert [marked(text, d.range) for d in editor.diagnostics(variant)] == ["turns"]
    assert editor.diagnostics(file) == []


def test_what_a_variant_breaks_in_its_parent_shows_at_the_cause(editor, file):
    text = "extends: youscout\nremove:\n  steps: finish\n"
    (found,) = editor.type(file, text).diagnostics()
    assert marked(text, found.range) == "finish"
    assert found.related_information[0].location.uri.endswith("/youscout.yaml")


def test_an_unsaved_sheet_is_read_and_marked(editor, file):
    sheet, wrong = file.with_name("cards.csv"), SHEET.replace("3", "3x")
    sheet.write_text(SHEET)
    assert editor.type(file, WITH_SHEET).diagnostics() == []
    editor.type(sheet, wrong)
    assert [marked(wrong, d.range) for d in editor.diagnostics(sheet)] == ["3x"]
    assert [marked(WITH_SHEET, d.range) for d in editor.diagnostics(file)] == ["card.power"]
    assert editor.type(sheet, SHEET.replace("green", "gr¦een", 1)).diagnostics(sheet) == []
    assert editor.hover().startswith("word green")


def test_examples_run_on_saving(editor, file):
    text = changed("turns = 1 and", "turns = 2 and")
    assert editor.type(file, text).diagnostics() == []
    assert [d.code for d in editor.save(file).diagnostics()] == ["failed-example"]
    assert editor.type(file, GAME).diagnostics() == []


@pytest.mark.parametrize(
    "removal",
    [
        "",
        "remove:\n  invariants: few",
        "remove: {invariants: few}",
        "remove:\n  examples: 'the first'",
        "remove:\n  examples: [the first]",
        "remove:\n  examples:\n    - the first",
    ],
)
def test_a_quick_fix_drops_the_outdated_examples(editor, file, removal):
    file.write_text(GAME + "  the first: {actor: 1}\ninvariants: {few: turns < 9}\n", encoding="utf-8")
    variant = file.with_name("variant.yaml")
    text = f"extends: game.yaml\nsteps:\n  turn_of(seat): seat chooses show_off\n{removal}"
    found = editor.type(variant, "¦" + text).save(variant).diagnostics()
    assert "outdated-example" in [d.code for d in found]
    (fix,) = editor.fixes()
    editor.type(variant, edited(text, fix.edit.changes[variant.as_uri()]))
    assert editor.save(variant).diagnostics() == [d for d in found if d.code != "outdated-example"]


def test_a_deck_need_not_be_a_game(editor, file):
    deck = GAME[GAME.index("tables:") : GAME.index("zones:")]
    assert editor.type(file, deck.replace("each: kinds", "each: ki¦nds")).diagnostics() == []
    assert editor.definition()[0].range.start.line == 1


@pytest.mark.parametrize(
    "text",
    [
        "name: CI\non: push\njobs:\n  test:\n    steps: [¦\n",
        "extends: default\nrules:\n  line-length: dis¦able\n",
        "name: build\nsteps:\n  - run: ma¦ke\n",
        "version: 2\ntables:\n  - name: or¦ders\n",
        "- a\n- ¦b\n",
    ],
)
def test_other_yaml_is_left_alone(editor, file, text):
    editor.type(file, text)
    assert not (editor.offers() or editor.hover() or editor.outline() or editor.tokens() or editor.fixes())
    editor.type(file.with_name("other.yaml"), GAME).diagnostics()
    assert not editor.published.get(file.as_uri())


def test_without_its_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "cardwright.editor.server", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = CliRunner().invoke(main, ["lsp"])
    assert result.exit_code == 1
    assert 'pip install ".[editor]"' in result.stderr
