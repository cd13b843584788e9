"""The files in mistakes/ and faults/ say in comments what must be reported, on the line where it must be.

A comment reads `# error[code]: part of the message`. In mistakes/ the checker finds these and no more.
In faults/ each marked line is in a step of its own that passes the checker and then fails in play.
"""

import re
from pathlib import Path

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.interpreter import Rules, RulesetError, load
from cardwright.interpreter.machine import Machine
from tests.interpreter.back_ends import ending

HERE = Path(__file__).parent
MARK = re.compile(r"# error\[([a-z-]+)\]: ?(.*)")


def marks(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    return {number: mark.groups() for number, line in lines if (mark := MARK.search(line))}


def unmet(expected, diagnostics):
    """The marks that nothing answers, and the diagnostics that no mark asks for."""

    def answers(found, line):
        code, words = expected.get(line, ("", ""))
        return (found.span.line, found.code) == (line, code) and words in f"{found.message} {found.hint}"

    missing = [
        f"{n}: no {expected[n]}" for n in expected if not any(answers(each, n) for each in diagnostics)
    ]
    return missing + [each.render() for each in diagnostics if not answers(each, each.span.line)]


@pytest.mark.parametrize("path", sorted(HERE.glob("mistakes/*.yaml")), ids=lambda path: path.stem)
def test_each_mistake_is_reported_at_its_line(path):
    with pytest.raises(RulesetError) as caught:
        load(path)
    if problems := unmet(marks(path), caught.value.diagnostics):
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.mark.parametrize("build", ["quiet", "loud"])
@pytest.mark.parametrize("path", sorted(HERE.glob("faults/*.yaml")), ids=lambda path: path.stem)
def test_each_fault_in_play_is_reported_at_its_line(path, build):
    ruleset, found = load(path).ruleset, []
    for name in ruleset.document.root.entries["steps"].keys.values():
        if name.value != "game":
            rules = Rules(ruleset)
            rules.first_step = ruleset.checker.late_steps(name, Report())
            with pytest.raises(RulesetError) as caught:
                Machine.start(getattr(rules, build), 0)
                print(f"{name.value} did not fail")
            found += caught.value.diagnostics
    if problems := unmet(marks(path), found):
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.mark.parametrize("path", sorted(HERE.glob("faults/*.yaml")), ids=lambda path: path.stem)
def test_each_fault_in_play_is_a_trap_in_native_code(path):
    """Each step stands in a game of its own, which would otherwise end well."""
    ruleset = load(path).ruleset
    for name in ruleset.document.root.entries["steps"].keys.values():
        if name.value != "game":
            rules = Rules(ruleset)
            rules.first_step = ending(ruleset.checker.late_steps(name, Report()))
            assert rules.native.play(1, range(1), [None] * rules.players, 10).trapped == [0], name.value
