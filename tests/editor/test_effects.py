import re

import pytest

from tests.editor.client import edited
from tests.editor.little_game import changed

WITH_EFFECTS = (
    changed("    seat chooses show_off", "    seat chooses show_off\n    seat may boast(2)")
    .replace("      troop ⇒ stock", "      troop ⇒ stock\n      do troop.shown(player)")
    .replace("actions:\n", "actions:\n  boast(loudness): {do: add loudness to turns}\n")
    .replace(
        "examples:",
        """\
moments:
  shown(holder): steps
  bonus: number
effects:
  ogre:
    shown: add card.bonus to score[holder]
    bonus: 2
examples:""",
    )
)


@pytest.mark.parametrize("name", ["shown", "holder", "bonus", "boast", "loudness"])
def test_rename_knows_moments_and_parameters(editor, file, name):
    word = rf"\b{name}\b"
    assert editor.type(file, re.sub(word, f"¦{name}", WITH_EFFECTS, count=1)).diagnostics() == []
    assert edited(WITH_EFFECTS, editor.rename("other")[file.as_uri()]) == re.sub(word, "other", WITH_EFFECTS)


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("  ogre:\n", "  ¦\n  ogre:\n", "elf"),
        ("    bonus: 2", "    ¦", "bonus"),
        ("do troop.shown(player)", "do troop.¦", "shown"),
        ("card.bonus", "card.¦", "bonus"),
        ("score[holder]", "score[¦]", "holder"),
        ("seat may boast(2)", "seat may ¦", "boast"),
        ("seat may boast(2)", "seat ¦", "may"),
        ("add loudness", "add ¦", "loudness"),
    ],
)
def test_completion(editor, file, old, new, wanted):
    assert wanted in editor.type(file, changed(old, new, WITH_EFFECTS)).offers()
