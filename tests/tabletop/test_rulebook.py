"""`cardwright rules`"""

import re

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter.rules import load, load_text
from cardwright.tabletop.rulebook.contents import Rulebook, rulebook_topics
from cardwright.tabletop.rulebook.formats import Verbatim, as_markdown, escaped
from tests.playtest.audit.checking_tools import cardwright, save, tiny
from tests.publish.printing_tools import save_sheet_game


def rulebook(folder, *arguments):
    result = cardwright(folder, "rules", *arguments)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


@pytest.mark.parametrize("game", shipped_names())
def test_a_shipped_rulebook_has_no_gaps(game):
    topics = rulebook_topics(load(game))
    assert {"goal", "components", "zones", "actions", "cards_list"} <= set(topics)
    assert {"Set-up", "A turn", "The end"} <= {title for title, _ in Rulebook(load(game)).sections()}
    assert not re.search(r"Only if|: only if|is true\.|\w_2\b", "\n".join(topics.values()))
    assert not re.search(r"[{}…\0]|(^| )\?", "\n".join(topics.values()))


def test_the_options_and_a_variants_changes_are_applied(tmp_path):
    variant = "extends: youscout\ntables: {scores: {A7: {♥: 9/8}}}\nrules: {upper_cup: {compare: always}}\n"
    save(tmp_path, variant)
    text = rulebook(tmp_path, "game.yaml", "--set", "multiplier=1.5", "--set", "courts=ten")
    for part in (
        "times 1.5",
        "Chariot A7 7 7/7 3/3 9/8 5/5",
        "compare: always",
        "10 for Page, Knight, Queen and King",
    ):
        assert part in text


@pytest.mark.parametrize(
    ("game", "setting", "usual", "instead"),
    [
        ("royal-game", "trading=false", "Offer a card, and ask", "and then discard. Packs"),
        ("royal-game", "opening=any_but_ace", "its owner's 10.", "A pack starts with its owner's 2 to 10."),
        ("hearts", "passing=none", "passes three", "No cards are passed."),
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
        ("You must beat {least + 1}.", "You must beat 3."),
        ("You must beat the {top(pile)}.", "You must beat the [top card of the pile]."),
        ("You must match a {led.rank}.", "You must match a [rank of the led card]."),
        (
            "{player} must hold {count(hand[player])}.",
            "[the player] must hold [the size of the hand of the player].",
        ),
        ("You must beat {card.value}.", "You must beat [the value of the card]."),
        ("{advice} You must.", "You must beat [the led card]. You must."),
    ],
)
def test_a_rule_in_a_refusal_reads_without_a_position(tmp_path, say, written):
    duty = {"rule": "card.value > least", "say": say}
    parts = {"options": {"least": {"default": "2"}}, "state": {"led": "card"}}
    parts["terms"] = {"advice": 'if least = 2 then "You must beat {led}." else "No."'}
    save(tmp_path, tiny("set led to C1", actions={"play": {"if_able": {"high": duty}}}, **parts))
    assert f"If you can: - {written} Choose" in rulebook(tmp_path, "game.yaml")


def test_about_is_preferred_to_the_refusal(tmp_path):
    duty = {"about": "Play high.", "rule": "card.value > 2", "say": "Too low."}
    save(tmp_path, tiny(actions={"play": {"if_able": {"high": duty}}}))
    text = rulebook(tmp_path, "game.yaml")
    assert "Play high." in text and "Too low." not in text


@pytest.mark.parametrize(
    "say",
    [
        "You cannot afford that.",
        "Too low!",
        "The {card} is worth only {card.value}.",
        "You may not play that.",
        "You may not play the {card}.",
        "That will not do: {allowed}.",
        "Das geht nicht.",
    ],
)
def test_a_refusal_is_no_rule(tmp_path, say):
    duty = {"when": "pile is not empty", "rule": "card.value > count(hand[player])", "say": say}
    save(tmp_path, tiny(actions={"play": {"about": "Play.", "requires": {"high": duty}}}))
    rule = "When the pile is not empty: only if the card's value is more than the size of your hand."
    assert f"Play Play. - {rule} List of cards" in rulebook(tmp_path, "game.yaml")


@pytest.mark.parametrize(("form", "alike"), [("text", "false"), ("markdown", "false"), ("text", "true")])
def test_copies_are_counted_and_each_kind_is_listed_once(tmp_path, form, alike):
    save_sheet_game(tmp_path, alike=alike)
    text = rulebook(tmp_path, "game.yaml", "--format", form).replace("| ", "")
    assert "11 cards (7 × Well, 3 × Inn, 1 × Pilgrim)." in text
    assert "Well 7 2 site Draw water. Inn 3 4 site Rest here. Pilgrim 1 3 guest Walk on." in text
    assert text.count("Well") == 2


def test_a_column_of_the_list_is_filled_for_a_card_whose_text_has_it(tmp_path):
    save_sheet_game(tmp_path, "Name,Count,Trade,Text\nInn,2,food,Rest.\nKiln,2,craft,Count {trade} cards.\n")
    assert "Kiln 2 craft Count craft cards." in rulebook(tmp_path, "game.yaml")


def test_a_zone_that_only_the_rules_need_is_left_out():
    zones = rulebook_topics(load("youscout"))["zones"]
    assert "Talon: face down." in zones and not re.search("In play|Undealt", zones)


MARKET = """
name: Market
players: 2
options: {size: {default: 2}, tax: {default: false}}
tables: {goods: [[name, cost], [Fig, 1], [Yam, 2], [Oat, 3]]}
cards: {goods: {each: goods}}
zones: {deck: {seen_by: nobody}, stall: {seen_by: everyone}, bag: {one_per: player, seen_by: owner}}
state: {coins: {type: number, one_per: player, start: 3}}
terms:
  price(card, seat): max(1, card.cost - count(bag[seat]))
moments: {bought(seat): steps}
effects:
  Yam: {bought: seat may haggle(2)}
actions:
  buy:
    pick: {card: stall}
    do: |
      subtract price(card, player) from coins[player]
      card => bag[player]
      do card.bought(player)
  haggle(off): {do: "add off to coins[player]"}
  rest: {group: buy, do: "add 1 to coins[player]"}
steps:
  game: |
    shuffle deck
    deal size from deck to stall
    repeat until stall is empty:
      for seat in players: take_turn(seat)
    end "All is sold." won by lowest score
  take_turn(seat): |
    if tax: subtract 1 from coins[seat]
    say "Next."
    roll luck from 1 to 6
    seat chooses buy
  after take_turn: |
    if coins[seat] >= 9: end "{seat} retires." won by seat
"""


@pytest.mark.parametrize(
    ("topic", "told"),
    [
        (
            "components",
            "- A die that shows 1 to 6. - A way to keep count of each player's coins, 3 at the start.",
        ),
        ("setup", "1. Shuffle the deck. 2. Deal 3 cards from the deck to the stall."),
        ("turn", '1. Until the stall is empty: - For each player in turn: follow "Take turn".'),
        ("turn", "Take turn 1. Roll the luck (1 to 6). 2. The player must buy or rest. 3. If"),
        ("end", "- All is sold. The lowest score wins."),
        ("end", "- If the player's coins are at least 9: The player retires. That player wins."),
        ("actions", "1. Take the card's price for you from your coins. 2. Move the card to your bag."),
        ("actions", '3. Carry out the "bought" effect of the card.'),
        ("effects", "Yam: bought The player may haggle (2)."),
        ("terms", "the larger of 1 and (the card's cost minus the size of the player's bag)."),
    ],
)
def test_what_the_author_does_not_tell_is_told_from_the_steps(topic, told):
    assert told in " ".join(rulebook_topics(load_text(MARKET, "market", {"size": 3}))[topic].split())


TERSE = """
name: Terse
players: 2
tables: {goods: [[name, cost], [Fig, 1], [Yam, 2]]}
cards: {goods: {each: goods}}
zones: {deck: {seen_by: everyone}, out: {seen_by: everyone}, kept: {one_per: player, seen_by: owner}}
state: {coins: {type: number, one_per: player}}
terms:
  spare(p): coins[p] - 1
  is_stuck(p): coins[p] = 0 or deck is empty
depths: {stands: 3}
actions:
  buy:
    pick: {c: deck}
    requires: {rich: {rule: "count(x in kept[player] where x.cost > 1) < 2", say: "No."}}
    do: |
      c => kept[player]
      if is_stuck(player) and out is empty: end "{player} is stuck." won by nobody
  rob:
    pick: {who: players - player}
    do: |
      let k be 2 * spare(who)
      add k to coins[player]
  toss:
    pick: {cs: "1 to 2 of kept[player]"}
    requires: {cheap: {rule: all(c.cost < 2 for c in cs), say: "No."}}
    do: cs => out
whenever:
  rich: {when: max(coins) > 9, do: end "Enough." won by highest score}
steps:
  game: |
    shuffle deck
    for p in players:
      if stands(p):
        for q in players - p: add 1 to coins[q]
  stands(p): |
    p chooses buy or rob or toss if able
    give true
"""


@pytest.mark.parametrize(
    ("topic", "told"),
    [
        ("turn", "For each player in turn:"),
        ("turn", "player Q in turn, other than the player: add 1 to player Q's coins."),
        ("turn", "Stands 1. The player must buy, rob or toss, if able. 2. The answer is true."),
        ("end", "If the highest of the coins is more than 9: Enough."),
        (
            "actions",
            "(the number of cards X in your kept pile where card X's cost is more than 1) is less",
        ),
        ("actions", "Choose the card from the deck. 1. Move the card to your kept pile."),
        ("actions", "If (your coins are 0 or the deck is empty) and the out pile is empty:"),
        ("actions", "the game ends. The player is stuck."),
        ("actions", "Choose the player from the players other than you."),
        ("actions", "Call this K: 2 times (the player's coins minus 1). 2. Add K to your coins."),
        ("actions", "less than 2 for every card in the cards. Choose the cards: 1 to 2 of your kept pile."),
    ],
)
def test_short_names_are_told_by_what_they_hold_and_terms_keep_their_brackets(topic, told):
    assert told in " ".join(rulebook_topics(load_text(TERSE, "terse"))[topic].split())


def test_a_step_that_asks_for_a_choice_is_no_set_up_even_as_a_test():
    assert rulebook_topics(load_text(TERSE, "terse"))["setup"] == "Shuffle the deck."


def test_the_authors_account_of_a_stage_replaces_ours():
    topics = '\nrulebook: {Set-up: "Lay out.", turns: "Buy.", extra: "More.", empty: "{\'\'}"}'
    sections = Rulebook(load_text(MARKET + topics, "market")).sections()
    assert sections[3:6] == [("Set-up", ["Lay out."]), ("A turn", ["Buy."]), ("Extra", ["More."])]
    assert sections[6][0] == "The end"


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
    save(tmp_path, text)
    markdown = cardwright(tmp_path, "rules", "game.yaml", "--format", "markdown").output
    assert markdown.startswith("# \\<b\\>\n") and "| note | \\<b\\> |\n| --- | --- |\n" in markdown
    assert trap not in markdown
    assert as_markdown([Verbatim("a\n```")]) == "````\na\n```\n````"


def test_a_short_ruleset_cannot_ask_for_an_endless_rulebook(tmp_path):
    topics = {f"topic{n}": "{long}" for n in range(300)}
    save(tmp_path, tiny(terms={"long": f'"{"word " * 1900}"'}, rulebook=topics))
    result = cardwright(tmp_path, "rules", "game.yaml")
    assert result.exit_code == 1 and "error[limit]" in result.output and len(result.output) < 500
