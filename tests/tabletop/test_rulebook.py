"""`cardwright rules`"""

import re

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import load
from cardwright.tabletop.rulebook.contents import rulebook_topics
from cardwright.tabletop.rulebook.formats import escaped
from tests.playtest.audit.checking_tools import cardwright, save, tiny


def rulebook(folder, *arguments):
    result = cardwright(folder, "rules", *arguments)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


@pytest.mark.parametrize("game", shipped_names())
def test_a_shipped_rulebook_has_no_gaps(game):
    topics = rulebook_topics(load(game))
    assert {"goal", "cards", "zones", "actions"} <= set(topics)
    assert not re.search(r"[{}…\0]|(^| )\?", "\n".join(topics.values()))


def test_the_options_and_a_variants_changes_are_applied(tmp_path):
    variant = "extends: youscout\ntables: {scores: {A7: {♥: 9/8}}}\nrules: {upper_cup: {compare: always}}\n"
    save(tmp_path, variant)
    text = rulebook(tmp_path, "game.yaml", "--set", "multiplier=1.5", "--set", "courts=ten")
    for part in ("times 1.5", "A7 7/7 3/3 9/8 5/5", "compare: always", "11, 12, 13 and 14 count 10"):
        assert part in text


@pytest.mark.parametrize(
    ("game", "setting", "usual", "instead"),
    [
        ("royal-game", "trading=false", "Offer a card, and ask", "and then discard. Packs"),
        ("royal-game", "opening=any_but_ace", "its owner's 10.", "A pack starts with its owner's 2 to 10."),
        ("hearts", "passing=none", "passes three", "13 cards. No cards are passed."),
    ],
)
def test_a_shipped_rulebook_follows_its_options(tmp_path, game, setting, usual, instead):
    assert usual in rulebook(tmp_path, game)
    text = rulebook(tmp_path, game, "--set", setting)
    assert usual not in text and instead in text


def test_what_is_switched_off_is_left_out():
    def headings(game, **options):
        return re.findall(r"(?m)^\w.*", rulebook_topics(load(game, options))["actions"])

    assert headings("youscout") == ["Start", "Draw", "Move", "Stay"]
    assert headings("youscout", war=1) == ["Start", "Draw", "Move", "Stay", "Replace", "Done"]
    assert headings("royal-game", trading=False) == ["Play", "Draw", "Discard"]


@pytest.mark.parametrize(
    ("say", "written"),
    [
        ("Play high: {allowed}.", "Play high."),
        ("Play high ({allowed}).", "Play high."),
        ("Play high: you hold {allowed}. Really.", "Play high. Really."),
        ("Only {allowed} will do.", "Only [what is allowed] will do."),
        ("Beat {least + 1}.", "Beat 3."),
        ("Beat the {top(pile)}.", "Beat the [top card of the pile]."),
        ("Match a {led.rank}.", "Match a [rank of the led card]."),
        ("{player} holds {count(hand[player])}.", "[the player] holds [the size of the hand of the player]."),
        ("{advice}", "Beat [the led card]."),
    ],
)
def test_a_refusal_reads_without_a_position(tmp_path, say, written):
    duty = {"rule": "card.value > least", "say": say}
    parts = {"options": {"least": {"default": "2"}}, "state": {"led": "card"}}
    parts["terms"] = {"advice": 'if least = 2 then "Beat {led}." else "No."'}
    save(tmp_path, tiny("set led to C1", actions={"play": {"if_able": {"high": duty}}}, **parts))
    assert f"If you can: - {written} Tables" in rulebook(tmp_path, "game.yaml")


def test_about_is_preferred_to_the_refusal(tmp_path):
    duty = {"about": "Play high.", "rule": "card.value > 2", "say": "Too low."}
    save(tmp_path, tiny(actions={"play": {"if_able": {"high": duty}}}))
    text = rulebook(tmp_path, "game.yaml")
    assert "Play high." in text and "Too low." not in text


def test_with_no_topics_the_steps_tell_the_order_of_play(tmp_path):
    save(tmp_path, {"bare.yaml": tiny(), "told.yaml": tiny(rulebook={"goal": "Win.", "empty": "{''}"})})
    assert "deal 2 from deck to hand" in rulebook(tmp_path, "bare.yaml")
    assert not re.search("deal 2|Empty", rulebook(tmp_path, "told.yaml"))


def test_a_topic_that_fails_is_an_error_here_and_in_check(tmp_path):
    save(tmp_path, tiny(rulebook={"goal": "{1 / (count(ranks) - 4)}"}))
    for arguments in (["rules"], ["check", "--quick"]):
        result = cardwright(tmp_path, *arguments, "game.yaml")
        assert result.exit_code == 1 and "divides by zero" in result.output


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("<script>&amp;", r"\<script\>\&amp;"),
        ("![a](b) *c* `d` \\", r"!\[a\](b) \*c\* \`d\` \\"),
        ("# a\n\n# b | c", r"\# a \# b \| c"),
        ("1. a", r"1\. a"),
        ("---", r"\---"),
        ("https://a.example www.a.example a@b.example", r"https\://a.example www\.a.example a\@b.example"),
        ("1.5 times", "1.5 times"),
    ],
)
def test_markup_is_escaped(text, markdown):
    assert escaped(text) == markdown


def test_a_rulesets_text_stays_text_in_markdown(tmp_path):
    trap = "<b>"
    text = tiny(
        "let x be notes",
        name=trap,
        about=trap,
        by=trap,
        rulebook={trap: trap},
        options={"size": {"default": "1", "about": trap}},
        tables={"notes": f"note  {trap}\n{trap}  {trap}\n"},
        cards={"pack": {"name": trap, "about": trap}},
        zones={"pile": {"about": trap}},
        actions={"play": {"about": trap, "if_able": {"high": {"rule": "card = C4", "say": trap}}}},
    )
    save(tmp_path, {"game.yaml": text, "bare.yaml": tiny('say "a"\n# ```\n')})
    markdown = cardwright(tmp_path, "rules", "game.yaml", "--format", "markdown").output
    assert markdown.startswith("# \\<b\\>\n") and "| note | \\<b\\> |\n| --- | --- |\n" in markdown
    assert trap not in markdown
    assert (
        '````\nsay "a"\n# ```\n````'
        in cardwright(tmp_path, "rules", "bare.yaml", "--format", "markdown").output
    )


def test_a_short_ruleset_cannot_ask_for_an_endless_rulebook(tmp_path):
    topics = {f"topic{n}": "{long}" for n in range(300)}
    save(tmp_path, tiny(terms={"long": f'"{"word " * 1900}"'}, rulebook=topics))
    result = cardwright(tmp_path, "rules", "game.yaml")
    assert result.exit_code == 1 and "error[limit]" in result.output and len(result.output) < 500
