"""Every limit refuses clearly, and lets through what is just under it."""

import pytest

from cardwright.dsl.base.characters import CONTROL
from cardwright.playtest.audit import examples, games
from tests.playtest.audit.checking_tools import cardwright, findings, save, tiny
from tests.playtest.audit.strangers import AT_THE_LIMIT, COSTLY, GROWING, REFUSED, SECRET


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(games, "PLAYING_WORK", 1)


@pytest.mark.parametrize("case", REFUSED)
def test_it_is_refused_in_a_few_lines(tmp_path, case):
    code, make = REFUSED[case]
    save(tmp_path, make())
    result = cardwright(tmp_path, "check", "game.yaml")
    assert result.exit_code == 1 and f"error[{code}]" in result.output
    assert len(result.output) < (30_000 if case.startswith("20,000") else 1_500)
    assert SECRET not in result.output and not CONTROL.search(result.output)


@pytest.mark.parametrize("case", AT_THE_LIMIT)
def test_just_under_a_limit_a_game_plays(tmp_path, case):
    assert findings(tmp_path, AT_THE_LIMIT[case]()) == []


@pytest.mark.parametrize("case", GROWING)
def test_the_rulesets_that_the_benchmark_grows_are_sound(tmp_path, case):
    assert all(each["severity"] == "warning" for each in findings(tmp_path, GROWING[case](3), "--quick"))


def test_too_many_parts_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("cardwright.dsl.checker.context.MAX_CHECKED_PARTS", 1000)
    uses = "\n".join(f'let x{n} be wide("w{n}")' for n in range(20))
    (found,) = findings(tmp_path, tiny(uses, terms={"wide(a)": f"({'a, ' * 100})"}))
    assert found["code"] == "limit" and "more than 1,000 parts" in found["message"]


@pytest.mark.parametrize(
    "case", ["an endless game of costly decisions", "an example of 2,000 wide decisions"]
)
def test_a_costly_ruleset_is_given_up_with_a_warning(tmp_path, monkeypatch, case):
    monkeypatch.setattr(games, "MAX_PLAYING_WORK", 2_000_000)
    monkeypatch.setattr(examples, "MAX_EXAMPLE_WORK", 2_000_000)
    assert {each["code"] for each in findings(tmp_path, COSTLY[case]())} == {"unchecked"}


def test_a_control_character_in_a_path_stays_out_of_the_terminal(tmp_path):
    save(tmp_path, {"\x1b[2J.yaml": tiny(invariants={"never": "false"})})
    for form in ("text", "json"):
        output = cardwright(tmp_path, "check", "\x1b[2J.yaml", "--format", form).output
        assert "never" in output and not CONTROL.search(output)
