"""The three stages of `cardwright check`, as an author meets them."""

import re
import shlex

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import Rules
from cardwright.interpreter.engine import Unsuited
from cardwright.playtest.audit import examples, games
from tests.playtest.audit.checking_tools import cardwright, findings, save, tiny

NEVER = {"rule": "count(pile) > 9", "say": "No."}
ENDLESS = "repeat: 1 chooses wait"


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(games, "PLAYING_WORK", 100_000)


def only(folder, text, *arguments):
    (found,) = findings(folder, text, *arguments)
    return found, text.splitlines()[found["line"] - 1][found["column"] - 1 :]


@pytest.mark.parametrize("game", shipped_names())
def test_a_shipped_ruleset_has_no_diagnostic(tmp_path, monkeypatch, game):
    # An eighth of the work: what is reached so soon leaves a real run a wide margin.
    monkeypatch.setattr(games, "PLAYING_WORK", 500_000)
    assert cardwright(tmp_path, "check", game).output == f"{game}: ok\n"


FINDINGS = {
    "no-legal-action": (
        "error",
        tiny("2 chooses wait", actions={"wait": {"requires": {"never": NEVER}}}),
        "2 chooses wait",
    ),
    "broken-invariant": ("error", tiny(invariants={"small": "count(pile) < 3"}), "count(pile) < 3"),
    "failed-rule": ("error", tiny("if top(hand[1]) = C4: let x be 1 / count(pile)"), "1 / count(pile)"),
    "endless-game": ("error", tiny(ENDLESS, actions={"wait": {}}), "1 chooses wait"),
    "failed-rule in a measure": ("error", tiny(measures={"m": {"value": "1 / count(deck)"}}), "1 / count"),
    "limit of all the measures together": (
        "error",
        tiny(measures={name: {"value": "count(1 to 700000 + count(pile))"} for name in ("one", "two")}),
        "1 to 700000",
    ),
    "failed-rule in the estimate": ("error", tiny(estimate="1 / (count(pile) - 1)"), "1 / (count"),
    "failed-rule in a bot": ("error", tiny(bots={"b": {"prefer": {"play": "1 / count(pile)"}}}), "1 / count"),
    "failed-text in the display": ("warning", tiny(display={"d": "{1 / count(pile)}"}), "1 / count(pile)"),
    "failed-text in a refusal": (
        "warning",
        tiny(actions={"play": {"if_able": {"high": {"rule": "card = C4", "say": "{1 / count(deck)}"}}}}),
        "1 / count(deck)",
    ),
    "failed-text in a requirement": (
        "warning",
        tiny(
            "if C4 in hand[1]: 1 chooses wait if able\n1 chooses rest or wait",
            actions={
                "rest": {},
                "wait": {"requires": {"r": {"rule": "C4 in hand[1]", "say": "{1 / count(deck)}"}}},
            },
        ),
        "1 / count(deck)",
    ),
    "hidden-pick": (
        "warning",
        tiny("1 chooses take", actions={"take": {"pick": {"card": "hand[2]"}}}),
        "hand[2]",
    ),
    "hidden-pick by a column": (
        "warning",
        tiny("1 chooses ask", actions={"ask": {"pick": {"rank": "card.rank for card in hand[2]"}}}),
        "card.rank for card in hand[2]",
    ),
}


@pytest.mark.parametrize("case", FINDINGS)
def test_play_finds_a_fault_at_its_line(tmp_path, briefly, case):
    severity, text, place = FINDINGS[case]
    found, pointed_at = only(tmp_path, text)
    assert (found["severity"], found["code"]) == (severity, case.split()[0])
    assert pointed_at.startswith(place)
    assert "cardwright play game.yaml --seed " in found["message"]
    assert findings(tmp_path, text, "--quick") == []


def test_the_command_reproduces_a_rare_fault_at_one_table(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "PLAYING_WORK", 1_000_000)
    text = tiny(
        players="1 to 2",
        options={"most": {"default": "9"}},
        invariants={"rare": "count(players) = 1 or pile != (C4, C3, C2) or most = 9"},
    )
    save(tmp_path, {"it's $mine.yaml": text})
    output = cardwright(tmp_path, "check", "it's $mine.yaml", "--set", "most=1").output
    program, *arguments = shlex.split(re.search("to see it happen: (.*)", output)[1])
    assert program == "cardwright" and arguments[-4:] == ["--players", "2", "--set", "most=1"]
    again = cardwright(tmp_path, *arguments)
    assert again.exit_code == 1 and 'the invariant "rare" does not hold' in again.output
    assert findings(tmp_path, text, "--set", "most=1", "--players", "1") == []


@pytest.mark.parametrize(
    ("code", "then"), [("failed-rule", "let x be 1 / count(pile)"), ("endless-game", ENDLESS)]
)
def test_native_games_find_a_fault_of_one_deal_in_hundreds(tmp_path, monkeypatch, code, then):
    monkeypatch.setattr(games, "PLAYING_WORK", 1_000_000)
    text = tiny(
        f"if top(deck, 3) = (C1, C2, C3):\n  {then}",
        tables={"ranks": "rank  value\n" + "".join(f"{n}  {n}\n" for n in range(1, 11))},
        actions={"wait": {}},
    )
    found = next(each for each in findings(tmp_path, text) if each["severity"] == "error")
    _, *arguments = shlex.split(re.search("to see it happen: (.*)", found["message"])[1])
    assert found["code"] == code and int(arguments[arguments.index("--seed") + 1]) > 10**6
    assert code == "endless-game" or "divides by zero" in cardwright(tmp_path, *arguments).output


def test_a_step_that_only_native_games_come_to_counts_as_reached(tmp_path, briefly):
    text = tiny(
        "if top(deck, 3) = (C1, C2, C3): seldom",
        tables={"ranks": "rank  value\n" + "".join(f"{n}  {n}\n" for n in range(1, 9))},
        steps={"seldom": 'say "At last."'},
    )
    assert findings(tmp_path, text) == []
    assert only(tmp_path, text.replace("C2, C3", "C1, C1"))[0]["code"] == "never-reached"


def test_without_native_code_the_reference_plays_the_quick_games(tmp_path, briefly, monkeypatch):
    def games_played():
        text = tiny("1 chooses rest or wait", actions={"rest": {}, "wait": {"requires": {"never": NEVER}}})
        return int(re.search(r"in ([\d,]+) games", only(tmp_path, text)[0]["message"])[1].replace(",", ""))

    natively = games_played()
    monkeypatch.setattr(Rules, "native", Unsuited("there is no wasmtime"))
    assert 200 < games_played() != natively


def test_a_check_is_repeatable(tmp_path, briefly):
    text = tiny("1 chooses rest or wait", actions={"rest": {}, "wait": {"requires": {"never": NEVER}}})
    assert findings(tmp_path, text) == findings(tmp_path, text) != []


def test_naming_any_card_gives_nothing_away(tmp_path, briefly):
    guess = {"pick": {"card": "each in all cards where each not in hand[player]"}}
    assert findings(tmp_path, tiny("1 chooses guess", actions={"guess": guess})) == []


def test_a_stubborn_bot_is_only_a_warning(tmp_path, briefly):
    text = tiny(
        "1 chooses wait or rest",
        actions={"wait": {"do": "choose again"}, "rest": {}},
        bots={"b": {"prefer": {"wait": "1"}}},
    )
    found, _ = only(tmp_path, text)
    assert (found["severity"], found["code"]) == ("warning", "endless-game")
    assert "--seats b" in found["message"]


UNREACHED = {
    "never-legal": tiny("1 chooses rest or odd", actions={"rest": {}, "odd": {"requires": {"never": NEVER}}}),
    "never-reached step": tiny("if count(pile) > 9: odd", steps={"odd": "shuffle pile"}),
    "never-reached whenever": tiny(whenever={"odd": {"when": "count(pile) > 9", "do": "shuffle pile"}}),
    "never-reached duty": tiny(actions={"play": {"if_able": {"odd": {"when": "count(pile) > 9", **NEVER}}}}),
    "never-reached rule": tiny(
        "do matching_rule.move",
        rule_fields={"move": "changes"},
        rules={
            "usual": {"when": "pile is empty", "move": "pile => deck"},
            "odd": {"when": "count(pile) > 9", "move": "pile => deck"},
        },
    ),
}


@pytest.mark.parametrize("case", UNREACHED)
def test_what_never_happens_is_a_warning(tmp_path, briefly, case):
    found, _ = only(tmp_path, UNREACHED[case])
    assert (found["severity"], found["code"]) == ("warning", case.split()[0])
    assert '"odd"' in found["message"]


def test_what_an_example_reaches_is_reached(tmp_path, briefly):
    text = tiny(
        "if count(pile) = 4: odd",
        steps={"odd": "1 chooses wait"},
        actions={"wait": {}},
        examples={"full": {"during": "prelude", "given": {"pile": "C1 C2 C3 C4"}, "legal": ["wait"]}},
    )
    assert findings(tmp_path, text) == []


@pytest.mark.parametrize(
    "prelude",
    [
        "if extras > 0: odd",
        "if pile is empty and extras > 0: odd",
        "repeat extras: odd",
        "if extras = 0: leave prelude\nodd",
        "if used < extras: odd",
        "if count(pile) < extras: odd",
        "if extras > 0: set used to -1\nif used = -1: odd",
    ],
)
def test_what_the_options_switch_off_is_not_missed(tmp_path, briefly, prelude):
    text = tiny(
        prelude,
        options={"extras": {"default": "0"}},
        state={"used": "number"},
        steps={"odd": "add 1 to used\n1 chooses wait"},
        actions={"wait": {"about": "Linger."}},
    )
    assert findings(tmp_path, text) == []
    assert "Linger." not in cardwright(tmp_path, "rules", "game.yaml").output
    assert "Linger." in cardwright(tmp_path, "rules", "game.yaml", "--set", "extras=1").output


def test_a_counter_that_can_fall_switches_nothing_off(tmp_path):
    save(
        tmp_path,
        tiny(
            "subtract 1 from used\nif used < 0: 1 chooses wait",
            state={"used": "number"},
            actions={"wait": {"about": "Linger."}},
        ),
    )
    assert "Linger." in cardwright(tmp_path, "rules", "game.yaml").output


EXAMPLE = {"two cards each": {"expect": "count(hand[1]) = 2"}}
ONE_CARD = (
    "extends: parent.yaml\nsteps:\n  game: |\n    deal 1 from deck to hand\n    prelude\n    1 chooses play\n"
)


def test_a_files_own_example_is_an_error(tmp_path):
    found, _ = only(tmp_path, tiny("top(hand[1]) => pile", examples=EXAMPLE), "--quick")
    assert (found["severity"], found["code"]) == ("error", "failed-example")
    assert found["message"].startswith("the example expects this, but it is false")
    assert "count(hand[1]) is 1" in found["message"]


def test_an_outdated_example_says_how_to_drop_it_and_that_works(tmp_path):
    both = EXAMPLE | {'none, "left"': {"expect": "deck is empty"}}
    files = {"parent.yaml": tiny(examples=both), "game.yaml": ONE_CARD}
    first, found = findings(tmp_path, files, "--quick")
    assert "remove:" not in first["message"]
    assert (found["severity"], found["code"], found["file"]) == ("warning", "outdated-example", "parent.yaml")
    removal = re.search(r"  remove:\n.*\n", found["message"])[0].replace("  remove", "remove")
    assert findings(tmp_path, ONE_CARD + removal, "--quick") == []


@pytest.mark.parametrize(("cards", "codes"), [(1, []), (3, ["failed-example"])])
def test_an_example_that_a_variant_rewrites_is_its_own(tmp_path, cards, codes):
    variant = f"{ONE_CARD}examples:\n  two cards each:\n    expect: count(hand[1]) = {cards}\n"
    found = findings(tmp_path, {"parent.yaml": tiny(examples=EXAMPLE), "game.yaml": variant}, "--quick")
    assert [each["code"] for each in found] == codes


def test_a_stage_that_runs_out_of_work_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "MAX_PLAYING_WORK", 50_000)
    monkeypatch.setattr(examples, "MAX_EXAMPLE_WORK", 50_000)
    costly = {"expect": "any(n in 1 to 30000 where n > count(pile))"}
    text = tiny(ENDLESS, actions={"wait": {}}, examples=dict.fromkeys("abc", costly))
    assert [each["code"] for each in findings(tmp_path, text)] == ["unchecked", "unchecked"]


def test_json_has_its_six_keys_and_the_suggestion(tmp_path):
    found, pointed_at = only(tmp_path, tiny("shuffle dekc"))
    assert list(found) == ["severity", "code", "file", "line", "column", "message"]
    assert found["message"] == 'there is no zone called "dekc"; did you mean "deck"?'
    assert (found["file"], pointed_at) == ("game.yaml", "dekc")


def test_each_game_gets_a_verdict(tmp_path):
    save(tmp_path, {"bad.yaml": tiny("shuffle dekc\nshuffle pyle"), "idle.yaml": tiny(terms={"idle": "1"})})
    result = cardwright(tmp_path, "check", "--quick", "bad.yaml", "absent.yaml", "idle.yaml")
    verdicts = re.findall(r"(?m)^\w+\.yaml: .*", result.stdout)
    assert verdicts == ["bad.yaml: 2 errors", "absent.yaml: 1 error", "idle.yaml: 1 warning"]
    assert result.exit_code == 1


@pytest.mark.parametrize("flags", [("--players", "9"), ("--set", "nothing=1")])
def test_a_setup_that_does_not_fit_is_wrong_usage(tmp_path, flags):
    save(tmp_path, tiny())
    assert cardwright(tmp_path, "check", "game.yaml", *flags).exit_code == 2
