"""The two back ends play the same games, on the same fuel."""

import pytest

from cardwright.dsl.model.operations import OPERATIONS, VERBS
from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import Rules, SetupError
from cardwright.interpreter.examples import _give
from cardwright.interpreter.layout import STACK
from cardwright.interpreter.lowering import ir
from cardwright.interpreter.native import writer
from cardwright.interpreter.native.runtime import lists
from cardwright.interpreter.reference import primitives
from cardwright.interpreter.reference.module import Module
from cardwright.interpreter.reference.trace import TracedHandling
from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree, ending, other_values
from tests.interpreter.language.test_examples import each_file, examples_of
from tests.interpreter.native.generated import NOTES, Generator, agreements
from tests.rulesets.game_tools import rules_of

SWEEPS = [*NOTES, "statements"]


def other_options(name):
    """Two settings that between them move every option off its default."""
    ruleset = rules_of(name).ruleset
    for choose in (min, max):
        settings = {}
        for option, declared in ruleset.options.items():
            value = choose(other_values(declared), key=str, default=declared.default)
            try:
                settings = Rules(ruleset, settings | {option: value}).options
            except SetupError:
                continue
        yield Rules(ruleset, settings)


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_games_agree_with_their_own_bots_and_other_options(name):
    rules = rules_of(name)
    for bot in rules.ruleset.bots:
        assert assert_back_ends_agree(rules, 1, 60, bot)
    for other in other_options(name):
        assert assert_back_ends_agree(other, 2, 100)


@each_file
def test_the_languages_examples_agree_and_play_on_alike(path):
    examples = examples_of(path)
    entries = list(examples.ruleset.examples.items())
    for name, (_, entry) in entries[:: 1 + len(entries) // 5]:
        game = examples.start(name)
        rules = Rules(game.rules.ruleset, game.rules.options, game.rules.players)
        rules.first_step = game.rules.first_step and ending(game.rules.first_step)
        _give(rules.quiet, entry, rules.lowered.layout.initial)
        stack = game.machine.state[STACK]
        # Only the reference lets one alike copy stand in for another that a stack names.
        assert_back_ends_agree(rules, 1, 20, stack=stack, may_trap=bool(stack and rules.ruleset.likenesses))


def test_a_stack_is_heeded():
    rules = rules_of("youscout")
    stack = rules.read_stack([["A7:reversed", "A3"]])
    assert assert_back_ends_agree(rules, 1, 30, stack=stack)
    stacked = rules.native.state()
    assert assert_back_ends_agree(rules, 1, 30) and rules.native.state() != stacked


@pytest.mark.parametrize("forms", SWEEPS)
def test_every_form_agrees(forms):
    assert any([*agreements(1, forms)])


@pytest.mark.parametrize("first", range(0, 15, 5))
def test_generated_rulesets_agree(first):
    native = [each for seed in range(first, first + 5) for each in agreements(seed)]
    assert sum(native) > len(native) / 2


def used_by(lowered):
    functions = [
        *lowered.blocks,
        *(part for each in lowered.decisions for choice in each.choices for part in choice[1:]),
    ]
    for function in functions:
        for statement in ir.statements(function.body):
            yield getattr(statement, "verb", None)
            for node in (node for operand in ir.operands(statement) for node in ir.expressions(operand)):
                yield getattr(node, "name", None)
                functions += (
                    [node.function] if isinstance(node, ir.Call) and node.function not in functions else []
                )


def test_the_forms_leave_out_no_operation():
    rulesets = (load_text(Generator(1).ruleset(forms), "forms") for forms in SWEEPS)
    used = {name for rules in rulesets for name in used_by(rules.lowered)}
    assert {*OPERATIONS, *VERBS} - used == {"in_order"}, "only a sentence has that"


@pytest.mark.parametrize("name", [*OPERATIONS, *VERBS])
def test_both_back_ends_have_every_operation(name):
    module = Module(rules_of("kuhn-poker").lowered.layout, loud=False)
    assert callable(
        module.operation(name, len(OPERATIONS[name].takes))
        if name in OPERATIONS
        else getattr(module.handling, name)
    )
    assert name == "list" or callable(writer.implementation(name))


def test_every_verb_keeps_its_event_or_only_calls_what_does():
    assert set(VERBS) - set(vars(TracedHandling)) == {"move_zone", "gather", "deal", "roll", "turn_over"}


@pytest.mark.parametrize(
    ("module", "name", "wrong"),
    [
        (primitives, "without", lambda items, unwanted: tuple(items)),
        (primitives, "STEP", 7),
        (lists, "backwards", lists.copy),
        (lists, "STEP", 7),
    ],
)
def test_a_fault_planted_in_either_back_end_is_found(module, name, wrong, monkeypatch):
    monkeypatch.setattr(module, name, wrong)
    with pytest.raises(AssertionError):
        list(agreements(1, "numbers"))
