"""A name may be in any script, and its accents composed or not, wherever it is written or typed."""

import json
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.interpreter import load

# Each § becomes the word on trial. In § it has the ruleset's normal form, and in ¶ the other one.
GAME = """
name: Scripts
players: 1
options:
  o§: {choices: [a§, b§], default: b¶}
tables:
  t§: |
    k§  w§   n§
    A§  x§   1
    B§  y§   2
cards:
  g§: {each: t¶, id: "{k¶}", copies: n¶, start_in: d¶}
zones:
  d§: {seen_by: nobody}
  h§: {one_per: player, seen_by: owner, shown_in_order: [n¶]}
state:
  v§: {type: number, one_per: t¶}
notation:
  prefixes: {$: {means: d¶, typed: p§}}
terms:
  f§(c§): c¶.w¶ = "y¶"
actions:
  m§:
    pick: {c§: "h¶[player]", e§: t¶}
    requires:
      r§: {rule: "f¶(c¶) and o¶ != a¶", say: "You must keep {c¶.w¶}."}
    do: |
      let l§ be c¶.n¶
      add l¶ to v¶[e¶]
      add v¶[e¶] + count(p¶) to score[player]
steps:
  s§: 1 chooses m¶
  game: |
    shuffle d¶
    deal 2 from d¶ to h¶
    s¶
    end "Over ¶." won by highest score
bots:
  b§: {prefer: {m¶: c¶.n¶}}
examples:
  e§:
    options: {o¶: b¶}
    stack: [A¶ B¶]
    after: [m¶ B¶ A¶]
    expect: ["v¶[t¶[A¶]] = 2"]
""".replace("t¶[A¶]", '\\"A¶\\"')
WORDS = ["हाथ", "pioché", "손패", "มือ", "يَد", "کارت\u200cها", "ガード", "ọwọ́"]


def nfc(text):
    return unicodedata.normalize("NFC", text)


def nfd(text):
    return unicodedata.normalize("NFD", text)


def game(word, own=nfc, other=nfd):
    return GAME.replace("§", own(word)).replace("¶", other(word))


def run(*arguments, typed=""):
    done = CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize(("own", "other"), [(nfc, nfd), (nfd, nfc)])
def test_from_python(word, own, other):
    Path(own(f"{word}.yaml")).write_text(game(word, own, other), encoding="utf-8")
    name = other(word)
    rules = load(f"{name}.yaml", options={f"o{name}": f"b{name}"})
    played = rules.start(1, stack=[[f"A{name}", f"B{name}"]])
    assert [action.args[nfc(f"c{word}")] for action in played.legal()] == [nfc(f"B{word}")] * 2
    played.apply(f"m{name} B{name} A{name}")
    assert list(played.scores) == [3]
    assert played.reason == nfc(f"Over {word}.")


@pytest.mark.parametrize("word", WORDS[:3])
def test_from_the_command_line(word):
    Path(nfc(word)).mkdir()
    Path(nfc(word), nfd(f"{word}.yaml")).write_text(game(word), encoding="utf-8")
    name = nfd(word)
    Path("variant.yaml").write_text(f"extends: {name}/{nfc(word)}.yaml\n", encoding="utf-8")
    assert run("check", "--quick", "variant.yaml") == "variant.yaml: ok\n"
    assert nfc(f"You must keep [the w{word} of the c{word} card].") in run("rules", "variant.yaml")
    assert nfc(f"Over {word}.") in run("play", "variant.yaml", "--example", f"e{name}")
    setup = ["--set", f"o{name}=b{name}", "--stack", f"a{name} B{name}", "--save", nfc(f"{word}.json")]
    played = run("play", "variant.yaml", "--seats", f"b{name}", *setup)
    assert nfc(f"Over {word}.") in played

    save = Path(nfc(f"{word}.json"))
    assert json.loads(save.read_bytes())["options"] == {nfc(f"o{word}"): nfc(f"b{word}")}
    save.write_text(nfd(save.read_text(encoding="utf-8")), encoding="utf-8")
    assert nfc(f"Over {word}.") in run("replay", f"{name}.json")


@pytest.mark.parametrize("word", WORDS)
def test_a_slip_is_marked_and_mended_whole(word):
    text, report = game(word).replace(nfd(f"shuffle d{word}"), nfd(f"shuffle dd{word}")), Report()
    read_ruleset_text(text, "game.yaml", report)
    (found,) = report.errors
    assert [(fix.span.written, fix.replacement) for fix in found.fixes] == [
        (nfd(f"dd{word}"), nfc(f"d{word}"))
    ]
