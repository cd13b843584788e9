"""`compare` varies the players and cells, and lends bots."""

import re
import shlex
from pathlib import Path

import pytest

LENDER = """extends: die.yaml
add:
  terms: {zeal: 2}
  actions:
    bow: {group: nod}
  bots:
    waver: {about: "Waves.", prefer: {wave: times, bow: -1}}
    bower: {prefer: {bow: 1}}
    zealot: {prefer: {wave: zeal}}
"""


@pytest.fixture(autouse=True)
def games(die, tmp_path, monkeypatch):
    die()
    monkeypatch.chdir(tmp_path)
    Path("lender.yaml").write_text(LENDER, encoding="utf-8")


def test_the_players_are_varied(figures):
    found = figures("compare", "die.yaml", "--vary=players=2,4", "--games=30")["setups"]
    assert [setup.pop("label") for setup in found] == ["players=2", "players=4"]
    assert found[1] == figures("simulate", "die.yaml", "--players=4", "--games=30")


def test_an_option_called_players_is_still_the_option(figures):
    Path("own.yaml").write_text(
        "name: Own\nplayers: 1\nuses: standard-deck\nzones: {deck: {seen_by: nobody}}\n"
        "options: {players: {default: 1}}\nsteps:\n  game: set score[1] to players\n"
    )
    found = figures("compare", "own.yaml", "--vary=players=5,7", "--games=2")["setups"]
    assert [[seat["mean_score"] for seat in setup["seats"]] for setup in found] == [[5], [7]]


def test_varied_cells_play_as_the_game_with_those_cells(die, figures):
    cells = ["--vary=faces.one.value=1,6", "--vary=faces.two.value=5"]
    found = figures("compare", "die.yaml", *cells, "--games=60", "--jobs=2")["setups"]
    assert found[1].pop("label") == "faces.one.value=6 faces.two.value=5"
    assert found[0]["seats"] != found[1]["seats"]
    die(("one   1", "one   6"), ("two   2", "two   5"))
    edited = figures("simulate", "die.yaml", "--games=60")
    assert all(found[1][figure] == edited[figure] for figure in ("seats", "decisions", "actions"))


def test_a_parent_borrows_a_bot_without_the_actions_that_it_lacks(figures, cardwright):
    arguments = ["compare", "die.yaml", "lender.yaml", "--seats=waver", "--games=20"]
    parent, variant = figures(*arguments)["setups"]
    assert parent["actions"]["wave"] == variant["actions"]["wave"]
    assert parent["actions"]["nod"]["value"] == 0
    assert cardwright(*arguments).stderr == 'Note: die.yaml borrows the bot "waver" of lender.yaml.\n'


def test_a_game_keeps_its_own_bot_of_that_name(die, figures):
    die(("measures:", "bots:\n  waver: {prefer: {nod: 1}}\nmeasures:"), name="other.yaml")
    _, other = figures("compare", "lender.yaml", "other.yaml", "--seats=waver", "--games=20")["setups"]
    assert other["actions"]["wave"]["value"] == 0


def test_the_advice_shows_a_game_that_failed_with_a_cell_and_a_borrowed_bot(cardwright):
    arguments = ["die.yaml", "lender.yaml", "--seats=waver", "--vary=faces.six.value=6,9", "--set=fails_on=9"]
    told = cardwright("compare", *arguments, "--games=60", "--seed=1", status=1).stderr
    file, variant, command = re.search(r"(?s)save this as (\S+):\n(.*)and then run:(.*)", told).groups()
    Path(file).write_text(variant, encoding="utf-8")
    played = cardwright(*shlex.split(command)[1:], status=1)
    assert re.search("error.*", told)[0] in played.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary players=2,9", "for 1 to 4 players, not 9"),
        ("--vary players=2,lots", 'a whole number, not "lots"'),
        ("--vary players=2,3 --players 2", "not both"),
        ("--vary players=2,3 --seats random,random", "has 3 seats, but 2 are named"),
        ("--vary faces.one=1,2", "TABLE.ROW.COLUMN"),
        ("--vary face.one.value=1,2", 'did you mean "faces"'),
        ("--vary faces.thre.value=1,2", 'did you mean "three"'),
        ("--vary faces.one.valeu=1,2", 'did you mean "value"'),
        ("--vary faces.one.value=1,{x:", "faces.one.value={x:: "),
        ("lender.yaml --seats zealot", 'the bot "zealot" of lender.yaml: nothing is called "zeal"'),
        ("lender.yaml --seats bower", "none of the actions that the bot prefers"),
        ("lender.yaml --seats nobody", "no kind of seat"),
    ],
)
def test_wrong_usage(cardwright, arguments, message):
    assert message in cardwright("compare", "die.yaml", *arguments.split(), status=2).stderr
