"""Real processes, in a real terminal or at the end of a real pipe."""

import codecs
import json
import os
import signal
import subprocess
from pathlib import Path

import pexpect
import pytest
from click.testing import CliRunner
from pexpect.popen_spawn import PopenSpawn

from cardwright.cli.main import main
from tests.cli.prompt.prompt_tools import COMMAND, DEAL, actions_played, play_tiny, run, saved, terminal, tiny

EDITING = r"\x1b\[\?2004h"
"""The line editor turns on bracketed paste each time it starts to read."""
ERASE = "\x1b[2J\x1b[3J"


def start(*extra, seats="human,random", **environment):
    return terminal("play", tiny(), "--seed", 1, *DEAL, "--seats", seats, *extra, **environment)


def enter(child, keys):
    """Gives what was written before the prompt."""
    child.expect(EDITING)
    child.send(keys)
    return child.before


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0 and "Traceback" not in child.before
    return child.before


def test_a_game_with_completion_history_and_colour():
    child = start()
    assert "\x1b[1mTiny" in enter(child, "pla\t")
    child.expect("y")
    child.send(" K\t")
    child.expect("S")
    child.send("\r")
    assert "Seat 1 plays the king of spades." in enter(child, "1\r")
    enter(child, "")
    child.expect(">")
    child.send("\x1b[A")
    child.expect("1")
    child.send("\r")
    assert "wins" in finish(child)
    assert actions_played()[::2] == ["play KS", "play QD", "play QH"]


@pytest.mark.parametrize("keys", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_is_clean_and_loses_nothing(keys):
    child = start(NO_COLOR="1")
    assert "\x1b" not in enter(child, "KS\r").partition("1) play")[0]
    enter(child, keys)
    assert "cardwright resume" in finish(child)
    assert actions_played() == ["play KS", "play 2S"]


def test_what_is_typed_before_the_editor_is_ready_is_kept():
    child = start()
    child.expect_exact("\n> ")
    child.send("KS\rquit\r")
    finish(child)
    assert actions_played() == ["play KS", "play 2S"]


def test_a_dumb_terminal_gets_no_escape_at_all():
    child = start(TERM="dumb")
    child.expect_exact("> ")
    written = child.before
    child.sendline("nonsense")
    child.expect_exact("> ")
    written += child.before
    child.sendintr()
    assert "\x1b" not in written + finish(child)


def test_a_shared_screen_is_wiped_between_people_and_so_is_the_history():
    child = start(seats="human,human")
    assert "QH" not in enter(child, "\r")
    assert "QH" in enter(child, "KS\r")
    after_wiping = enter(child, "\r").partition(ERASE)[2]
    assert "Seat 2's turn" in after_wiping and "KS" not in after_wiping
    assert "3H" in enter(child, "\x1b[Aquit\r")
    assert "3H" not in finish(child).partition(ERASE)[2] and ERASE in child.before
    assert actions_played() == ["play KS"]


def test_a_person_is_asked_before_a_file_is_overwritten():
    Path("g").write_text("mine")
    child = start("--save", "g")
    assert "Overwrite" in enter(child, "yes\r")
    enter(child, "quit\r")
    finish(child)
    assert saved("g")["seed"] == 1


def test_a_replay_waits_in_a_terminal():
    play_tiny("KS", "1", "1")
    child = terminal("replay")
    assert "plays" not in enter(child, "\r")
    assert enter(child, "all\r").count("plays") == 1
    assert finish(child).count("plays") == 5


@pytest.mark.parametrize("where", [["--save", "g"], []], ids=["file", "autosave"])
def test_a_killed_game_goes_on_where_it_was(where):
    arguments = [*COMMAND, "play", tiny(), *DEAL, "--seats", "human,random", *where]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("KS", file=process.stdin, flush=True)
        lines = iter(process.stdout.readline, "")
        assert "Seat 2 plays the 2 of spades.\n" in lines
        process.send_signal(signal.SIGKILL)
    assert process.returncode == -signal.SIGKILL
    output = run("resume", *where[1:], typed="11")
    assert "Going on after 2 decisions" in output and "Seat 1: 37" in output


@pytest.mark.parametrize("seats", ["human,random", "human,human"])
def test_the_end_explains_the_last_move_and_waits_for_nothing(seats):
    child = start("--set", "size=1", seats=seats, TERM="dumb")
    child.send("KS\r" if seats == "human,random" else "\rKS\r\r2S\r")
    explained = finish(child).partition("How it ended")[2]
    assert "The 2 of spades goes from Seat 2's hand to the middle." in explained
    assert "Score (Seat 2): 2" in explained and "The seed was 1." in explained


def test_the_last_move_is_played_again_from_a_shortened_save():
    assert "How it ended" not in play_tiny("KS", "1", "1", extra=["--save", "g"])
    Path("g").write_text(json.dumps(saved("g") | {"actions": saved("g")["actions"][:4]}))
    assert "Seat 1 (you) wins" in run("resume", "g", typed=["1"])


SLOW_BOTS = """
import time
from cardwright.cli.main import main
from cardwright.cli.terminal import screen
from cardwright.playtest.bots.seats import Seats
screen._PATIENCE_IN_SECONDS = 0.01
Seats.choose = Seats.hint = lambda self, game: time.sleep(0.5) or game.legal()[0]
main()
"""


def test_a_slow_bot_is_said_to_be_thinking_but_not_through_a_pipe():
    arguments = ["-c", SLOW_BOTS, "play", tiny(), *DEAL, "--seats", "human,random"]
    child = pexpect.spawn(COMMAND[0], arguments, env=os.environ | {"TERM": "dumb"}, encoding="utf-8")
    child.send("hint\rKS\rquit\r")
    written = finish(child)
    assert written.partition("Try:")[0].count("Thinking...") == written.count("Seat 2 is thinking...") == 1
    piped = subprocess.run([COMMAND[0], *arguments], input="KS\n", capture_output=True, text=True, check=True)
    assert "Seat 2 plays" in piped.stdout and "hinking" not in piped.stdout + piped.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_piped_moves_are_read_as_any_file_is(encoding):
    arguments = ["play", tiny(), *DEAL, "--seats", "human,random"]
    CliRunner().invoke(main, arguments, input="KS\r\nＰＬＡＹ　ＱＨ\r\n".encode(encoding))
    assert actions_played()[::2] == ["play KS", "play QH"]


def test_a_piped_line_in_another_encoding_is_refused_and_the_next_is_taken():
    arguments = ["play", tiny(), *DEAL, "--seats", "human,random"]
    output = CliRunner().invoke(main, arguments, input="save café\nKS\n".encode("cp1252")).output
    assert "not UTF-8 or UTF-16" in output and not list(Path().glob("caf*"))
    assert actions_played()[0] == "play KS"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pipe_that_is_fed_line_by_line_is_answered_line_by_line(encoding):
    encoder = codecs.getincrementalencoder(encoding)()
    arguments = [*COMMAND, "play", tiny(), *DEAL, "--seats", "human,random"]
    child = PopenSpawn(arguments, timeout=60)
    for line, answer in (("", "more than one choice"), ("KS", "plays the king"), ("quit", "Saved.")):
        child.send(encoder.encode(f"{line}\n"))
        child.expect_exact(answer)
    assert child.wait() == 0
