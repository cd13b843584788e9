"""The page itself, opened from a file in Chromium. `make test-page` runs these.

Starting Pyodide takes seconds, so each start serves for as much as it can.
"""

import os
import shutil
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter.engine import read_record
from cardwright.playtest.bots.seats import Seats
from cardwright.publish.page.runtime import read_runtime
from cardwright.publish.page.writer import MAX_PAGE_BYTES, game_data, page
from cardwright.tabletop.openings import start_record
from tests.publish.page.page_tools import blank_game, game_of
from tests.tabletop.tabletop_tools import tiny

RUNTIME = os.environ.get("CARDWRIGHT_PYODIDE")
pytestmark = pytest.mark.skipif(not RUNTIME, reason="the page in Chromium is tested by: make test-page")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
WAITING = "main:has(#table[aria-busy=false]) #dock:not([data-turn=bot])"
CHOICES = "#table .card.target, #buttons .move"
LEFT_EDGE = {"x": 6, "y": 12}
"""Of a card in a fan, only this shows."""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("CARDWRIGHT_CHROMIUM") or shutil.which("chromium")
    assert chromium, "install chromium, or set CARDWRIGHT_CHROMIUM to a browser's path"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=QUIET) as it,
    ):
        yield it


def keep(tab, rules, blank, seed):
    """Leaves a game in the browser, as if it had been dealt there before."""
    game = game_data(rules, blank)
    kept = [f"cardwright/{game['key']}", replace(blank, seed=seed).text()]
    tab.evaluate(
        "([key, save]) => { localStorage[key] = save; localStorage['cardwright/quick'] = true }", kept
    )
    return game


@contextmanager
def opened(browser, folder, rules, blank, seed, **device):
    """A page that has asked for nothing and warned of nothing by the time that it is closed."""
    path, troubles = folder / "game.html", []
    path.write_bytes(page(rules, blank, read_runtime(Path(RUNTIME))))
    assert path.stat().st_size <= MAX_PAGE_BYTES
    with browser.new_context(offline=True, reduced_motion="reduce", **device) as context:
        tab = context.new_page()
        tab.set_default_timeout(120_000)
        tab.on("pageerror", troubles.append)
        tab.on("console", lambda message: troubles.append(message.text))
        context.on(
            "request", lambda asked: asked.url.startswith(("data:", path.as_uri())) or troubles.append(asked)
        )
        tab.goto(path.as_uri())
        keep(tab, rules, blank, seed)
        assert tab.is_visible("#rules h3 >> nth=0") and tab.is_disabled("#play")
        tab.click("#play")
        yield tab
        assert troubles == [] and tab.inner_text("#warnings") == ""


def sit_down(tab, rules, blank, seed=1):
    """Puts another game into a page that has started. Only search needs the native module."""
    with (
        nullcontext()
        if "search:10" in blank.seats
        else patch(f"{page.__module__}.module_text", lambda _: None)
    ):
        game = keep(tab, rules, blank, seed)
    tab.evaluate("async (game) => (await import('page/controls.js')).sitDown(game)", game)
    tab.evaluate("document.querySelector('#play').click()")
    tab.wait_for_selector(WAITING)
    return game["key"]


def is_over(tab):
    tab.wait_for_selector(WAITING)
    return tab.get_attribute("#dock", "data-turn") == "over"


def click_any(tab, random):
    choices = tab.locator(CHOICES)
    choices.nth(random.randrange(choices.count())).click(position=LEFT_EDGE)


def downloaded(tab):
    with tab.expect_download() as download:
        tab.click("#buttons >> text=Download my game")
    download.value.save_as("sent.json")
    return read_record(Path("sent.json").read_bytes())


def play_to_the_end_and_replay(tab):
    """Gives the downloaded game, which the command line has played to the same result."""
    random = Random(1)
    while not is_over(tab):
        click_any(tab, random)
    record = downloaded(tab)
    replayed = CliRunner().invoke(main, ["replay", "sent.json"])
    assert replayed.exit_code == 0
    ending = tab.inner_text("#question")
    assert ending.endswith(".") and ending in " ".join(replayed.output.split())
    return record


def assert_no_hidden_card_is_in_the_document(tab, rules, key):
    game, cards = (
        game_of(tab.evaluate("(key) => sessionStorage[key]", f"cardwright/{key}"), rules),
        rules.ruleset,
    )
    in_sight = [id.removesuffix(":reversed") for zone in game.view(1)["zones"].values() for id in zone if id]
    names = {cards.cards[cards.card_numbers[id]].name for id in in_sight}
    labels = tab.eval_on_selector_all("#table .face", "faces => faces.map(face => face.parentNode.ariaLabel)")
    assert [label for label in labels if not label.startswith(tuple(names))] == []
    assert set(tab.eval_on_selector_all(".card.back", "backs => backs.map(back => back.outerHTML)")) <= {
        '<span class="card back"></span>',
        '<span class="card back stack"></span>',
    }


class TestOnAPhone:
    @pytest.fixture(scope="class")
    @classmethod
    def tab(cls, browser, tmp_path_factory):
        phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
        with opened(
            browser, tmp_path_factory.mktemp("page"), *blank_game("youscout"), seed=1, **phone
        ) as tab:
            yield tab

    def test_a_solitaire_is_played_to_its_end_and_a_reload_loses_nothing(self, tab):
        for _ in range(4):
            tab.tap(f"{WAITING} .move >> nth=0")
        tab.tap("#show-notes")
        tab.fill("#note", "I like <b>this</b>")
        tab.tap("#keep-note")
        tab.wait_for_selector("#note-list li")
        table = tab.inner_text("#table")
        tab.reload()
        assert not is_over(tab) and tab.inner_text("#table") == table
        assert tab.evaluate("[document.body, table].every(it => it.scrollWidth <= 360)")
        (note,) = play_to_the_end_and_replay(tab).notes
        assert (note.decision, note.text) == (5, "I like <b>this</b>")

    @pytest.mark.parametrize(
        ("name", "seats", "options"),
        [
            ("royal-game", "human,climber", {"trading": "false"}),
            ("yin-yang", "human,search:10,random,random", {"deals": 1}),
        ],
    )
    def test_a_game_is_played_to_its_end_and_its_bots_move_as_anywhere(self, tab, name, seats, options):
        rules, blank = blank_game(name, seats, **options)
        sit_down(tab, rules, blank)
        record = play_to_the_end_and_replay(tab)
        game, bots = start_record(record, rules), Seats(rules, record.seats, record.seed)
        for action in record.actions:
            assert game.actor == 1 or str(bots.choose(game)) == action
            game.apply(action)
        assert "weaker" not in tab.text_content("#news")


class TestOnADesktop:
    @pytest.fixture(scope="class")
    @classmethod
    def tab(cls, browser, tmp_path_factory):
        rules, blank = blank_game("market-day", "human,shopkeeper", 2)
        with opened(browser, tmp_path_factory.mktemp("page"), rules, blank, seed=1) as tab:
            yield tab

    def test_a_market_game_is_played_to_its_end_by_clicks_and_replays(self, tab):
        assert play_to_the_end_and_replay(tab).actions

    @pytest.mark.parametrize("name", shipped_names())
    def test_every_game_opens_and_takes_a_move(self, tab, name):
        (rules, blank), random = blank_game(name), Random(1)
        key = sit_down(tab, rules, blank)
        assert_no_hidden_card_is_in_the_document(tab, rules, key)
        while not is_over(tab) and tab.is_disabled("#undo"):
            click_any(tab, random)
        assert tab.is_enabled("#undo")
        assert_no_hidden_card_is_in_the_document(tab, rules, key)

    def test_two_people_play_with_a_keyboard_and_never_see_each_others_cards(self, tab):
        sit_down(tab, *blank_game(tiny(), "human,human"))
        hands = []
        while not is_over(tab):
            assert tab.locator(".face").count() == 0 and tab.inner_text("#question").startswith(
                "Pass the screen"
            )
            tab.keyboard.press("Enter")
            tab.wait_for_selector(".card.target:focus")
            hands.append(
                tab.eval_on_selector_all(".own .card", "all => all.map(it => it.ariaLabel.split('.')[0])")
            )
            document = tab.inner_html("main") + tab.inner_html("#sheet")
            assert len(hands) != 2 or sum(name in document for name in hands[0]) == 1
            tab.keyboard.press("Space")
            assert tab.inner_text("#sheet-title") in hands[-1]
            tab.keyboard.press("Escape")
            tab.keyboard.press("Enter")
        assert list(map(len, hands)) == [3, 3, 2, 2, 1, 1]

    def test_a_refusal_a_hint_why_the_log_and_undo_answer_and_text_stays_text(self, tab):
        markup = "<img src=x><b>"
        game = tiny(("{player} plays", f"{markup} plays"), ("Keep to", markup), ("default: 3", "default: 13"))
        sit_down(tab, *blank_game(game, "search:10,human"))
        tab.click(".own button.card:not(.target) >> nth=0", position=LEFT_EDGE)
        assert tab.inner_text("#said .refusal").startswith(f"{markup} the suit")
        tab.click("#hint")
        tab.wait_for_selector("#said >> text=Try: play")
        assert "weaker" not in tab.text_content("main")
        click_any(tab, Random(1))
        assert not is_over(tab)
        for button in "#why", "#log":
            tab.click(button)
            assert markup in tab.inner_text("#sheet[open]")
            tab.keyboard.press("Escape")
        assert tab.locator("img").count() == 0 and tab.locator(".own button.card").count() == 12
        tab.click("#undo")
        assert not is_over(tab) and tab.locator(".own button.card").count() == 13
