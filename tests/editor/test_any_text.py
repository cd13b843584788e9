from random import Random

import pytest

from tests.editor.little_game import GAME, changed
from tests.editor.typing_at_random import ask_everything, damaged

ODD = {
    "empty": "¦",
    "a list": "- ¦a",
    "nested YAML": "a: " + "[" * 5_000 + "¦",
    "a nested rule": changed("card.power", "(" * 5_000 + "¦"),
    "too big": GAME + "#" * 1_100_000 + "\n¦",
    "its own parent": "extends: game.yaml\n¦",
    "aliases": "a: &a [x, x]\n"
    + "".join(f"{'a' * n}a: &{'a' * n}a [*{'a' * n}, *{'a' * n}]\n" for n in range(1, 30)),
}


@pytest.mark.parametrize("name", ODD)
def test_odd_text_is_reported_and_every_request_answered(editor, file, name):
    file.write_text(GAME, encoding="utf-8")
    editor.type(file, GAME)
    ask_everything(editor.type(file, ODD[name]))
    assert editor.diagnostics()


def test_no_slip_of_typing_makes_a_request_fail(editor, file):
    chance = Random(1)
    editor.type(file, GAME)
    for _ in range(25):
        ask_everything(editor.type(file, damaged(GAME, chance)))
    assert editor.type(file, GAME).diagnostics() == []
