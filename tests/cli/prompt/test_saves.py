import errno
import json
import os
from pathlib import Path

import pytest

from cardwright.cli.files import clear_leftovers
from cardwright.cli.prompt.saving import autosave_folder
from cardwright.cli.terminal.keyboard import Keyboard
from cardwright.interpreter import saves as records
from tests.cli.prompt.prompt_tools import (
    actions_played,
    answers,
    autosaves,
    flowing,
    play_tiny,
    run,
    saved,
    tiny,
)
from tests.tabletop.tabletop_tools import solo


def test_a_save_holds_only_text_and_opens_when_its_ruleset_is_gone():
    play_tiny("KS", extra=["--save", "g.json", "--set", "size=3"])
    save = saved("g.json")
    assert "name: Tiny" in "\n".join(save.pop("ruleset")).replace('"', "")
    assert save == {
        "format": "cardwright saved game",
        "version": 2,
        "notes": [],
        "game": str(Path("tiny.yaml").absolute()),
        "options": {"size": "3"},
        "seats": ["human", "random"],
        "seed": 1,
        "stack": [["KS", "2S", "QH", "3H", "QD", "9C"]],
        "example": None,
        "actions": ["play KS", "play 2S"],
    }
    Path("tiny.yaml").unlink()
    output = run("resume", "g.json", typed="11")
    assert "Seat 2 plays the 2 of spades." in output and "wins" in output
    assert len(saved("g.json")["actions"]) == 6 and autosaves() == []


@pytest.mark.parametrize("bot", ["random", "search:5"])
def test_one_sitting_or_two_give_the_same_file_and_replay(bot):
    start = ["play", tiny(), "--seed", 3, "--set", "size=6", "--seats", f"human,{bot}", "--save"]
    run(*start, "one", typed="111111")
    run(*start, "two", typed=["1", "1", "undo", "1", "quit"])
    run("resume", "two", typed="1111")
    assert Path("one").read_bytes() == Path("two").read_bytes()
    assert run("replay", "one") == run("replay", "two")
    assert run("replay", "one").count(" plays the ") == 12


@pytest.mark.parametrize(("seats", "sees_own"), [("human,random", True), ("human,human", False)])
def test_a_replay_keeps_the_secrets_of_an_unfinished_game(seats, sees_own):
    play_tiny(seats=seats, extra=["--save", "g"])
    output = run("replay", "g")
    assert "unfinished" in output and "9C" not in output and ("QH" in output) == sees_own
    assert "9C" in run("replay", "g", "--open")


def test_each_game_has_its_own_autosave_and_a_bare_resume_opens_the_latest():
    assert "there is no autosave" in run("resume", status=1)
    play_tiny("KS")
    os.utime(autosaves()[0], (1, 1))
    assert "To go on: cardwright resume\n" in play_tiny("QH")
    run("resume", typed=["KS"])
    assert [saved(file)["actions"][::2] for file in autosaves()] == [["play KS"], ["play QH", "play KS"]]


def test_play_does_not_overwrite_a_file():
    Path("g").write_text("mine")
    assert "already exists" in run("play", tiny(), "--save", "g", typed=["yes"], status=2)
    assert Path("g").read_text() == "mine"


def test_save_asks_before_overwriting_and_then_keeps_to_that_file():
    Path("kept").write_text("mine")
    Path("a b").write_text("mine")
    output = play_tiny("save kept", "1", 'save "a b"', "yes", "KS", "save a b")
    assert Path("kept").read_text() == "mine" and output.count("Overwrite") == 2
    assert saved("a b")["actions"] == ["play KS", "play 2S"]
    assert "cardwright resume 'a b'" in output


def test_a_file_that_another_game_has_taken_over_is_left_alone(monkeypatch):
    read = Keyboard.read

    def reading(self, *arguments):
        if Path("g").stat().st_size > 10:
            Path("g").write_text("theirs")
        return read(self, *arguments)

    monkeypatch.setattr(Keyboard, "read", reading)
    assert "left alone" in play_tiny("KS", extra=["--save", "g"])
    assert Path("g").read_text() == "theirs" and actions_played() == ["play KS", "play 2S"]


def test_a_failed_write_keeps_the_old_file_and_play_goes_on(monkeypatch):
    play_tiny("KS", extra=["--save", "g"])
    old = Path("g").read_bytes()

    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    output = run("resume", "g", typed="11", status=1)
    assert flowing(output).count("saved to g: No space left on device") == 1
    assert "wins" in output and "The game is not saved." in output
    assert Path("g").read_bytes() == old and list(Path().rglob("*.tmp")) == []


def test_a_game_that_cannot_be_saved_where_asked_ends_in_an_autosave():
    output = play_tiny("KS", "save .", extra=["--save", "nowhere/g"])
    assert "could not be saved to nowhere/g" in output and "not a regular file" in answers(output)[1]
    assert actions_played() == ["play KS", "play 2S"]


def test_saving_goes_through_a_link_and_keeps_the_files_mode():
    play_tiny(extra=["--save", "g"])
    Path("g").chmod(0o600)
    Path("link").symlink_to("g")
    run("resume", "link", typed=["KS"])
    assert Path("link").is_symlink() and saved("g")["actions"] and Path("g").stat().st_mode & 0o777 == 0o600


def changed(**fields):
    return lambda text: json.dumps({k: v for k, v in (json.loads(text) | fields).items() if v is not ...})


DAMAGE = {
    "it is empty": lambda text: "",
    "it is cut short": lambda text: text[: len(text) // 2],
    "not JSON at line 3": lambda text: text.replace('"version":', '"version"'),
    "not JSON at line 1": lambda text: "name: Tiny",
    "not UTF-8": lambda text: text.replace("Tiny", "\udcff"),
    "not a saved game": lambda text: "[1]",
    "nested too deeply": lambda text: "[" * 200_000,
    "larger than": lambda text: text + " " * records.MAX_SAVE_BYTES,
    "more than 40 digits": lambda text: text.replace('"seed": 1', '"seed": ' + "9" * 5000),
    '"seed" stands twice': lambda text: text.replace('"seed": 1', '"seed": 1, "seed": 2'),
    "newer Cardwright, in format version 3": changed(version=3, actions=...),
    '"version" must be a whole number': changed(version=True),
    '"seed" must be a whole number': changed(seed=float("nan")),
    '"actions" is missing': changed(actions=...),
    '"actions" must hold text': changed(actions=[["play"]]),
    '"stack" must hold lists of text': changed(stack=["KS"]),
    '"options" must hold text': changed(options={"size": {}}),
    "control character": changed(actions=["play \x1b[2J"]),
    "more than 200,000 actions": changed(actions=["a"] * 200_001),
    'decision 2, "play 3H", is refused: Keep to the suit': changed(actions=["play KS", "play 3H"]),
    '"notes" must be a list': changed(notes="good"),
    '"notes" must hold objects': changed(notes=["good"]),
    '"taken_back" is missing': changed(notes=[{"decision": 1, "seat": 1, "text": ""}]),
    "names a seat or a decision": changed(
        notes=[{"decision": 1, "seat": 3, "text": "", "taken_back": False}]
    ),
    '"notes" holds a control': changed(
        notes=[{"decision": 1, "seat": 1, "text": "\x1b", "taken_back": True}]
    ),
    'no option "sise"': changed(options={"sise": "3"}),
    "it has 0 seats": changed(seats=[]),
    "is for 2 players, not 1": changed(seats=["human"]),
    "no kind of seat": changed(seats=["human", "ghost"]),
    "which is no card": changed(stack=[["ZZ"]]),
    'no example "gone"': changed(example="gone"),
    "the ruleset in g:": lambda text: text.replace("=> middle", "=> midle"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_save_is_refused_with_its_cause_and_left_as_it_is(cause):
    play_tiny("KS", extra=["--save", "g"])
    damaged = DAMAGE[cause](Path("g").read_text()).encode(errors="surrogateescape")
    Path("g").write_bytes(damaged)
    for command in ("resume", "replay"):
        output = run(command, "g", status=1)
        assert cause in output and "\x1b" not in output
    assert Path("g").read_bytes() == damaged


def test_a_save_cut_anywhere_is_known_to_be_cut():
    play_tiny("KS", extra=["--save", "g"], file=tiny(("Tiny", "Tiny ♠")))
    whole = Path("g").read_bytes().rstrip()
    for length in range(1, len(whole)):
        with pytest.raises(records.SaveError, match="cut short"):
            records.read_record(whole[:length])


def test_a_saved_ruleset_cannot_read_the_files_beside_it():
    play_tiny(extra=["--save", "g"])
    Path("g").write_text(changed(ruleset=["extends: ./tiny.yaml"])(Path("g").read_text()))
    assert "error[" in run("resume", "g", status=1)


def test_what_is_no_file_is_refused_without_waiting():
    os.mkfifo("pipe")
    assert "not a regular file" in run("resume", "pipe", status=1)
    assert "not a regular file" in run("replay", ".", status=1)
    assert "No such file" in run("resume", "missing", status=1)


@pytest.mark.parametrize("choices", ['"low key", "Low Key"', '"a b", "a  b"', '7, "7"'])
@pytest.mark.parametrize("number", [1, 2])
def test_a_save_tells_apart_moves_that_are_written_nearly_alike(choices, number):
    first = choices.split(", ")[0]
    effect = f"""if what = {first} then "The first." else "The second." """
    file = solo(
        f"  name: {{pick: {{what: '({choices})'}}, do: 'end ({effect}) won by player'}}", "1 chooses name"
    )
    ending = ["The first.", "The second."][number - 1]
    assert ending in run("play", file, "--save", "alike.json", typed=[number])
    assert ending in run("replay", "alike.json")


def test_a_save_in_the_wrong_place_points_to_resume():
    play_tiny("KS", extra=["--save", "my game.json"])
    again = run("play", tiny(), "--save", "my game.json", status=2)
    as_ruleset = run("play", "my game.json", status=1)
    for output in (again, as_ruleset):
        assert "cardwright resume 'my game.json'" in flowing(output)


def test_a_game_from_an_example_saves_resumes_and_replays():
    output = run(
        "play", tiny(), "--example", "a forced heart", "--seats", "human,random", "--save", "g", typed=[""]
    )
    assert "1) play 2H" in output and saved("g")["actions"] == ["play 2H", "play 5C"]
    assert "The example's step has ended." in run("resume", "g", typed=[""])
    assert run("replay", "g").count(" plays the ") == 4


@pytest.fixture
def edit_at_reload(monkeypatch):
    """Changes the file just as the author types "reload"."""
    read = Keyboard.read

    def arrange(*replacements):
        def reading(self, *arguments):
            line = read(self, *arguments)
            if line == "reload":
                tiny(*replacements)
            return line

        monkeypatch.setattr(Keyboard, "read", reading)

    return arrange


def test_reload_says_where_the_game_stops_being_legal_and_keeps_the_old_one(edit_at_reload):
    edit_at_reload(("card.suit = top", "card.suit != top"))
    output = play_tiny("KS", "2S", "QH", "reload", seats="human", extra=["--open", "--save", "g"])
    assert 'decision 2, "play 2S", is refused: Keep to the suit: 9C or 3H.' in flowing(output)
    assert saved("g")["actions"] == ["play KS"]
    assert actions_played() == ["play KS", "play 2S", "play QH"]


@pytest.mark.parametrize("where", [["--save", "data/g"], []], ids=["file", "autosave"])
def test_a_game_that_can_be_saved_nowhere_fails(where):
    Path("data").write_text("a file, where the folder should be")
    assert "The game is not saved." in run("play", tiny(), *where, typed=["quit"], status=1)


@pytest.mark.parametrize("name", ["g", "g" * 70], ids=["short", "long"])
def test_the_next_run_clears_the_temporaries_of_a_killed_one(name, monkeypatch):
    play_tiny(extra=["--save", name])
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda temporary, target: None)
        killed.setattr(Path, "unlink", lambda temporary: None)
        run("resume", name, typed=["KS"])
        play_tiny()
    Path(".mine.tmp").touch()
    assert {temporary.parent.name for temporary in Path().rglob("*.tmp")} == {"", "autosaves"}
    run("resume", name)
    assert list(Path().rglob("*.tmp")) == [Path(".mine.tmp")]


def test_a_save_survives_another_game_clearing_its_temporary(monkeypatch):
    raids = [lambda: clear_leftovers(autosave_folder(), "*")]
    monkeypatch.setattr(os, "fsync", lambda descriptor: raids and raids.pop()())
    assert "could not be saved" not in play_tiny("KS") and actions_played() == ["play KS", "play 2S"]
