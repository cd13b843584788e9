"""An action's text means that action and no other, however like another it is."""

import pickle

import pytest

from cardwright.interpreter import IllegalAction, load
from cardwright.interpreter.rules import load_text

NAMING = """
name: Naming
players: 1
uses: standard-deck
tables:
  places: |
    | place |
    | x, y  |
    | x y   |
zones:
  deck: {{seen_by: nobody}}
  spot: {{one_per: places, seen_by: everyone}}
actions:
  name:
    pick: {{{picks}}}
    requires: {{sensible: {{rule: '{rule}', say: "Not that."}}}}
    do: end "Named." won by player
steps:
  game: first(players) chooses name
"""
ALIKE = {
    """what: '("low key", "Low Key", "LOW KEY")'""": ["low key", "Low Key", "LOW KEY"],
    """what: '("a b", "a  b", "a, b", "a,b", " a b")'""": ["a b", "a  b", "a, b", "a,b", " a b"],
    """what: '("x2", "x²", "X2")'""": ["x2", "x²", "X2"],
    """what: '(7, "7", 8, "9")'""": ["what=7", "7", "8", "9"],
    "what: spot": ["spot[x, y]", "spot[x y]"],
    """a: '("p", "p b q")', b: '("r", "q b r")'""": [
        "p b r",
        'a="p" b="q b r"',
        "p b q b r",
        "p b q b q b r",
    ],
}


def started(picks, rule="count(deck) > 0"):
    return load_text(NAMING.format(picks=picks, rule=rule), "naming.yaml").start(0)


@pytest.mark.parametrize(("picks", "texts"), ALIKE.items())
def test_each_text_plays_its_own_action(picks, texts):
    game = started(picks)
    assert [str(action) for action in game.legal()] == [f"name {text}" for text in texts]
    for action in game.legal():
        played = game.clone()
        played.apply(str(pickle.loads(pickle.dumps(action))))
        assert played.events(1)[0]["args"] == action.args


@pytest.mark.parametrize("word", ["low key", "Low Key", "a b", "a  b", "a, b"])
@pytest.mark.parametrize("given", [str, lambda action: action])
def test_a_refused_action_is_not_taken_for_a_legal_one_like_it(word, given):
    picks = """what: '("low key", "Low Key", "a b", "a  b", "a, b")'"""
    (action,) = (each for each in started(picks).legal() if each.args["what"] == word)
    with pytest.raises(IllegalAction, match="Not that"):
        started(picks, f'what != "{word}"').apply(given(action))


def test_a_loose_spelling_of_two_names_is_ambiguous():
    with pytest.raises(IllegalAction) as caught:
        started("""what: '("low key", "Low Key")'""").apply("name LOW key")
    assert (caught.value.kind, str(caught.value)) == ("ambiguous", 'That could be "Low Key" or "low key".')


def test_the_text_that_older_saves_hold_still_plays_a_number_that_alone_is_legal():
    game = started("""what: '(7, "7")'""", 'what != "7"')
    assert game.resolve("name 7").args == {"what": 7}


@pytest.mark.parametrize("text", ["ＰＬＡＹ　２Ｃ", "ｐｌａｙ　ｃａｒｄ　２ｃ", "play ２ ｏｆ Ｃｌｕｂｓ"])
def test_wide_characters_are_read_as_narrow_ones(text):
    assert str(load("hearts", {"passing": "none"}).start(1).resolve(text)) == "play 2C"


def test_wide_digits_and_commas_are_read_too():
    assert started("a: (1, 2), b: (3, 4)".replace("(", "'(").replace(")", ")'")).resolve(
        "ｎａｍｅ　２，４"
    ).args == {"a": 2, "b": 4}
