import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset
from cardwright.interpreter.rules import load, load_text
from tests.dsl.reader.reading_tools import fault, read, write

PURSE = """
name: A purse
needs:
  terms:
    wage(seat): "What that seat earns."
    rounds: "How many rounds there are."
options: {bonus: 0}
rulebook: {pay: "All are paid."}
steps:
  game: "repeat rounds: pay"
  pay: "for seat in players: add wage(seat) + bonus to score[seat]"
"""
GAME = "name: Work\nplayers: 2\nuses: [purse.yaml]\n"
MET = "options: {rounds: 2}\nterms: {wage(who): who}\n"


@pytest.fixture
def game(tmp_path):
    def make(text, **kits):
        for name, kit in {"purse": PURSE, **kits}.items():
            write(tmp_path / f"{name}.yaml", kit)
        return write(tmp_path / "game.yaml", text)

    return make


def using(*kits):
    return GAME.replace("purse.yaml", ", ".join(f"{kit}.yaml" for kit in kits)) + MET


def test_a_kit_plays_with_what_the_game_gives_and_the_merged_text_needs_no_file(game):
    rules = load(game(GAME + MET.replace("rounds: 2", "rounds: 2, bonus: 10")))
    assert rules.name == "Work"
    assert list(rules.start(0).scores) == [22, 24] == list(load_text(rules.source, "merged").start(0).scores)


def test_all_that_is_missing_is_one_error_at_the_uses(game):
    found = fault(game(GAME))
    assert (found.code, found.span.written, found.span.line) == ("missing-key", "purse.yaml", 3)
    assert '"wage(seat)" and "rounds"' in found.message
    assert "What that seat earns." in str(found.notes[0])


@pytest.mark.parametrize("instead", ["wage", "wgae(seat)"])
def test_a_near_miss_of_a_need_is_pointed_out(game, instead):
    found = fault(game(GAME + MET.replace("wage(who)", instead)))
    assert [each.span.written for each in found.related] == [instead]


def test_a_variant_that_removes_a_need_is_named(game, tmp_path):
    game(GAME + MET)
    found = fault(write(tmp_path / "less.yaml", "extends: game.yaml\nremove: {options: rounds}\n"))
    assert found.span.written == "purse.yaml" and "removes options.rounds" in found.render()


@pytest.mark.parametrize(
    ("other", "clash"),
    [
        ("steps: {pay(seat): say 'No.'}", "steps.pay"),
        ("options: {bonus: {at_most: 3}}", "options.bonus"),
        ("terms: {bonus: 3}", "terms.bonus"),
    ],
)
def test_two_kits_that_clash_say_so(game, other, clash):
    found = fault(game(using("purse", "other"), other=other))
    assert (found.code, found.span.written) == ("duplicate-key", "other.yaml")
    assert clash in found.message and found.related[0].span.source.name.endswith("purse.yaml")


def test_a_kit_may_change_one_that_it_uses_but_two_may_not_change_one_thing(game):
    rich, poor = (f"uses: purse.yaml\noptions: {{bonus: {bonus}}}\n" for bonus in (5, -1))
    assert read(game(using("purse", "rich"), rich=rich))["options"]["bonus"] == {"default": "5"}
    assert "options.bonus.default" in fault(game(using("rich", "poor"), rich=rich, poor=poor)).message


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ("uses: other.yaml\nterms: {a: 1}", "circle"),
        ("players: 2\nterms: {a: 1}", "is a game, not a kit"),
        ("extends: hearts\nterms: {a: 1}", "is a game, not a kit"),
    ],
)
def test_what_cannot_be_a_kit(game, other, words):
    assert words in fault(game(using("other"), other=other)).message


def test_a_kit_is_no_game(game):
    assert "no game by itself" in fault(game(GAME).with_name("purse.yaml")).message


def test_a_game_places_its_entries_among_those_of_a_kit(game):
    found = read(game(GAME + MET + "rulebook: {end: Z, goal before pay: A}"))
    assert list(found["rulebook"]) == ["goal", "pay", "end"]


def test_a_slip_for_a_name_of_a_kit_gets_a_warning(game):
    kit = "display: {purses: Full}"
    found = fault(game(using("purse", "panel") + "display: {pruses: Empty}", panel=kit))
    assert (found.severity, found.span.written) == ("warning", "pruses")


def test_kits_games_and_variants_each_add_their_lines_in_turn(game, tmp_path):
    def digit(n):
        return f"steps: {{after game: 'set score[1] to score[1] * 10 + {n}'}}\n"

    game(using("purse", "a", "b") + "add:\n  " + digit(5), a=digit(3), b=digit(4))
    rules = load(write(tmp_path / "more.yaml", "extends: game.yaml\nadd:\n  " + digit(6)))
    assert rules.start(0).scores[0] == 23456 == load_text(rules.source, "merged").start(0).scores[0]
    fewer = write(tmp_path / "fewer.yaml", "extends: game.yaml\nremove: {steps: after game 2}")
    assert load(fewer).start(0).scores[0] == 235


def test_lines_never_replace_those_of_the_parent_unasked(game, tmp_path):
    game(GAME + MET + "steps: {after pay: 'add 100 to score[1]'}")
    mine = "extends: game.yaml\nsteps: {after pay: 'add 10 to score[1]'}\n"
    assert fault(write(tmp_path / "mine.yaml", mine)).code == "ambiguous"
    assert load(write(tmp_path / "mine.yaml", mine + "remove: {steps: after pay}")).start(0).scores[0] == 22


def test_a_variant_drops_all_inherited_examples_and_keeps_its_own():
    text = "extends: hearts\nremove: examples\nadd: {examples: {mine: {actor: 1}}}\n"
    assert list(read(text)["examples"]) == ["mine"]


def test_a_misspelt_group_gets_a_warning(tmp_path):
    text, report = "extends: hearts\nadd: {actions: {rest: {group: paly}}}\n", Report()
    read_ruleset(write(tmp_path / "mine.yaml", text), report)
    assert ('no choice offers "paly"', 'did you mean "play"?') in [
        (each.message, str(each.hint)) for each in report.diagnostics
    ]
