import pytest
from pygls.exceptions import JsonRpcException

from tests.editor.client import edited, marked
from tests.editor.little_game import GAME, at, changed

KIT = """\
name: Resting
needs:
  zones:
    stock: Where cards go.
actions:
  rest: {group: show_off, say: "{count(stock)} are left."}
steps:
  after turn_of: |
    shuffle stock
"""
USER = changed("players: 2", "players: 2\nuses: kit.yaml")


@pytest.fixture
def kit(file):
    file.write_text(USER, encoding="utf-8")
    file.with_name("kit.yaml").write_text(KIT)
    return file.with_name("kit.yaml")


def test_a_kit_is_seen_through_a_game_that_uses_it_though_that_is_closed(editor, file, kit):
    text = changed("shuffle stock", "shuffle stok", KIT)
    assert [marked(text, d.range) for d in editor.type(kit, text).diagnostics()] == ["stok"]
    assert "hand" in editor.type(kit, at("shuffle ¦stock", KIT)).offers()
    for piece in ("st¦ock: Where", "after tu¦rn_of", "group: sh¦ow_off"):
        assert editor.type(kit, at(piece, KIT)).definition()[0].uri == file.as_uri()


def test_a_kit_with_no_user_is_not_at_fault(editor, file):
    assert editor.type(file, KIT).diagnostics() == []
    assert ("shuffle", "keyword") in editor.colours()


@pytest.mark.parametrize("name", ["stock", "turn_of", "show_off"])
def test_rename_reaches_into_the_kit(editor, file, kit, name):
    edits = editor.type(file, USER.replace(name, f"¦{name}", 1)).rename("other")
    assert edited(KIT, edits[kit.as_uri()]) == KIT.replace(name, "other")


def test_rename_does_not_break_another_user_of_the_kit(editor, file, kit):
    file.with_name("second.yaml").write_text(USER, encoding="utf-8")
    with pytest.raises(JsonRpcException, match="second.yaml"):
        editor.type(file, at("⇒ st¦ock", USER)).rename("other")


def test_rename_does_not_edit_a_shipped_kit(editor, file):
    text = changed("players: 2", "players: 2\nuses: seat-panel", GAME)
    with pytest.raises(JsonRpcException, match="comes with Cardwright"):
        editor.type(file, at("ha¦nd: {one_per", text)).rename("other")
