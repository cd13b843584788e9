"""Compare and change rules, each field checked at its first use."""

from ...base.diagnostics import Code
from ...base.source import Span, Text
from ...model import fields, typed
from ...model.ruleset import Rule
from ...model.types import CARD, CARDS, NONE, RULE, TEXT, TRUTH, UNKNOWN, Kind, Type
from ...syntax import tree as syntax
from ...syntax.indentation import parse_steps
from ...syntax.parser import parse_expression
from ..context import Comparison, Context, Scope, local_value, quote
from .coercion import as_cards, unify

_BUILT_IN_FIELDS = {"when": "value", "compare": "value"}
_SIGNS = {"add": " + ", "add_exact": " + ", "subtract": " - ", "subtract_exact": " - "}
_OPPOSITES = {">": "≤", ">=": "<", "<": "≥", "<=": ">", "=": "≠", "!=": "="}


def declare_rules(cx: Context) -> None:
    root = cx.ruleset.document.root
    for key, kind in fields.texts(root, "rule_fields"):
        if key.value in (*_BUILT_IN_FIELDS, "about"):
            cx.report.error(Code.DUPLICATE_NAME, key.span, f'every rule has "{key.value}" already')
        cx.rule_fields[key.value] = kind.value
    cx.rule_fields.update(_BUILT_IN_FIELDS)
    for key, entry in fields.mappings(root, "rules"):
        written: dict[str, Text] = {}
        for name, text in entry.entries.items():
            if name not in cx.rule_fields and name != "about":
                hint = 'declare it under "rule_fields"'
                cx.no_such("field of a rule", name, entry.keys[name].span, [*cx.rule_fields, "about"], hint)
            elif name != "about" and isinstance(text, Text) and text.value.strip() not in ("", "-", "none"):
                written[name] = text
        as_strings = {name: text.value.strip() for name, text in written.items()}
        cx.ruleset.rules.append(Rule(key.value, key.span, fields.string(entry, "about"), as_strings))
        cx.rule_texts[key.value] = written


def check_all_rules(cx: Context) -> None:
    if cx.ruleset.rules:
        for name in cx.rule_fields:
            field_type(cx, name, cx.ruleset.rules[0].span)


def matching_rule(cx: Context, span: Span) -> typed.Expression:
    cx.used.add(("section", "rules"))
    field_type(cx, "when", span)
    return typed.MatchingRule(span, RULE.or_none())


def rule_field(cx: Context, rule: typed.Expression, name: str, at: Span, span: Span) -> typed.Expression:
    if name not in cx.rule_fields:
        return cx.no_such("field of a rule", name, at, cx.rule_fields)
    cx.used.add(("section", "rules"))
    cx.reads_state(span)
    if cx.rule_fields[name] == "value":
        return typed.RuleField(span, field_type(cx, name, at), rule, name)
    has_it = {number: name in each.written or None for number, each in enumerate(cx.ruleset.rules)}
    return typed.Lookup(span, Type(Kind.CHANGES, optional=True), has_it, (rule,))


def field_type(cx: Context, name: str, use: Span) -> Type:
    """Checks this field in every rule."""

    def check() -> Type:
        rules = cx.ruleset.rules
        if cx.rule_fields[name] == "changes":
            field_type(cx, "compare", use)
            for rule in rules:
                _check_changes(cx, rule, name)
            return UNKNOWN
        type, values = unify(cx, [_check_value(cx, rule, name) for rule in rules])
        for rule, value in zip(rules, values, strict=True):
            rule.values[name] = value
        # The only rule that has this field may have misspelt it, and that is reported.
        return UNKNOWN if type.kind is Kind.NONE and cx.report.errors else type

    return cx.once(f'the rules\' "{name}"', use, check) or UNKNOWN


def _check_value(cx: Context, rule: Rule, name: str) -> typed.Expression:
    text = cx.rule_texts[rule.name].get(name)
    if text is None and name in _BUILT_IN_FIELDS:
        return typed.Constant(rule.span, TRUTH, name == "when")
    if text is None:
        return typed.Constant(rule.span, NONE, None)
    if name in _BUILT_IN_FIELDS and text.value.strip() == "always":
        return typed.Constant(text.span, TRUTH, True)
    node = parse_expression(text, cx.report)
    if name == "compare":
        return _check_compare(cx, rule, node)
    return cx.test(node, Scope()) if name == "when" else cx.expression(node, Scope())


def _check_changes(cx: Context, rule: Rule, name: str) -> None:
    text = cx.rule_texts[rule.name].get(name)
    if text is None:
        return
    comparison = cx.comparisons.get(rule.name) or Comparison(typed.Local("candidate", CARD))
    comparison.prelude = []
    statements = parse_steps(text, cx.report, cx.steps)
    body = cx.undeciding("a rule's changes", lambda: cx.body(statements, Scope(comparison=comparison)))
    rule.changes[name] = typed.Routine(f"{rule.name}.{name}", text.span, (), (*comparison.prelude, *body))


def _check_compare(cx: Context, rule: Rule, node: syntax.Expression) -> typed.Expression:
    span = node.span
    comparison = cx.comparisons[rule.name] = Comparison(typed.Local("candidate", CARD.or_none()))
    test = cx.test(node, Scope(comparison=comparison))
    working = _working(cx, test, {})
    if (pile := comparison.pile) is not None:
        holds = comparison.holds = typed.Term((comparison.candidate,), test)
        suitable = _suitable(holds, pile)
        has_cards = cx.operation("nonempty", span, TRUTH, pile)
        found = cx.operation("nonempty", span, TRUTH, suitable)
        with_none = typed.TermCall(span, TRUTH, holds, (typed.Constant(span, NONE, None),))
        test = cx.operation("if", span, TRUTH, has_cards, found, with_none)
        shown = cx.operation(
            "cheapest", span, CARD.or_none(), cx.operation("if", span, CARDS, found, suitable, pile)
        )
        working = typed.TermCall(span, TEXT, typed.Term((comparison.candidate,), working), (shown,))
    if comparison.needed:
        ready = _all_hold(cx, [cx.operation("nonempty", span, TRUTH, each) for each in comparison.needed])
        names = " or ".join(quote(pile.span).strip('"') for pile in comparison.needed)
        test = cx.operation("and", span, TRUTH, ready, test)
        working = cx.operation(
            "if", span, TEXT, ready, working, typed.Constant(span, TEXT, f"{names} is empty")
        )
    rule.working = working
    return test


def _all_hold(cx: Context, tests: list[typed.Expression]) -> typed.Expression:
    """Joined by halves, so that many tests do not make a deep tree."""
    if len(tests) == 1:
        return tests[0]
    half = len(tests) // 2
    return cx.operation("and", tests[0].span, TRUTH, _all_hold(cx, tests[:half]), _all_hold(cx, tests[half:]))


def _suitable(holds: typed.Term, pile: typed.Expression) -> typed.Expression:
    card = local_value(typed.Local("card", CARD), pile.span)
    test = typed.TermCall(pile.span, TRUTH, holds, (card,))
    return typed.Comprehension(pile.span, CARDS, card, (typed.Binder(card.local, pile, test),))


def _working(cx: Context, test: typed.Expression, of_terms: dict[typed.Term, typed.Term]) -> typed.Expression:
    """A sentence such as `8 + 10 = 18 > 14`, also where a term or an `if` leads to the comparison."""
    cx.count_parts(1, test.span)
    if isinstance(test, typed.TermCall):
        if test.term not in of_terms:
            of_terms[test.term] = typed.Term(test.term.parameters, _working(cx, test.term.body, of_terms))
        return typed.TermCall(test.span, TEXT, of_terms[test.term], test.arguments)
    if isinstance(test, typed.Operation) and test.name == "if":
        condition, *branches = test.operands
        return cx.operation("if", test.span, TEXT, condition, *(_working(cx, b, of_terms) for b in branches))

    def words(text: str) -> typed.Expression:
        return typed.Constant(test.span, TEXT, text)

    if not (isinstance(test, typed.Operation) and test.name in _OPPOSITES):
        return cx.operation("if", test.span, TEXT, test, words("holds"), words("does not hold"))
    left, right = test.operands
    sign = cx.operation("if", test.span, TEXT, test, words(test.name), words(_OPPOSITES[test.name]))
    parts = [typed.Placeholder(left), " ", typed.Placeholder(sign), " ", typed.Placeholder(right)]
    before = [*_addends(left), " = "] if len(_addends(left)) > 1 else []
    after = [" = ", *_addends(right)] if len(_addends(right)) > 1 else []
    return typed.Sentence(test.span, TEXT, (*before, *parts, *after))  # type: ignore[arg-type]


def _addends(value: typed.Expression) -> list[str | typed.Placeholder]:
    if isinstance(value, typed.Operation) and value.name in _SIGNS:
        return [*_addends(value.operands[0]), _SIGNS[value.name], typed.Placeholder(value.operands[1])]
    return [typed.Placeholder(value)]


def check_needed(cx: Context, node: syntax.Unary, scope: Scope) -> typed.Expression:
    """`pile!`"""
    if scope.comparison is None:
        return cx.fail(Code.WRONG_PLACE, node.span, '"!" belongs in a rule\'s "compare"', 'use "is empty"')
    pile = as_cards(cx, cx.expression(node.operand, Scope()))
    if scope.comparison.prelude is None:
        scope.comparison.needed.append(pile)
    return pile


def check_suitable(cx: Context, node: syntax.Call, scope: Scope) -> typed.Expression:
    comparison, span = scope.comparison, node.span
    if comparison is None:
        return cx.fail(Code.WRONG_PLACE, node.name.span, '"Suitable" belongs in a compare or change rule')
    pile = as_cards(cx, cx.expression(node.arguments[0], Scope(comparison=comparison)))
    if comparison.prelude is None:
        if comparison.pile is not None:
            return cx.fail(Code.WRONG_PLACE, node.name.span, 'a comparison can have only one "Suitable"')
        comparison.pile = pile
        return local_value(comparison.candidate, span)
    if comparison.holds is None:
        return pile
    at_first = local_value(typed.Local("suitable", CARDS), span)
    comparison.prelude.append(typed.Assign(span, at_first, _suitable(comparison.holds, pile), declares=True))
    card = local_value(typed.Local("card", CARD), span)
    still_there = cx.operation("in", span, TRUTH, card, at_first)
    return typed.Comprehension(span, CARDS, card, (typed.Binder(card.local, pile, still_there),))
