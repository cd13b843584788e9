"""`compare`, and the report."""

import base64
import csv
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from cardwright.interpreter import load
from cardwright.playtest.reports.phrases import rounded
from cardwright.playtest.simulation.batches import Plan, play_batch
from cardwright.playtest.simulation.intervals import Estimate
from cardwright.playtest.simulation.outcomes import Setup
from cardwright.playtest.simulation.results import Results


def test_each_setup_has_the_figures_that_simulate_gives(die, figures):
    found = figures("compare", die(), "--vary=needed=5,4,6", "--games=300")
    assert [setup.pop("label") for setup in found["setups"]] == ["needed=5", "needed=4", "needed=6"]
    assert found["setups"][2] == figures("simulate", die(), "--set=needed=6", "--games=300")
    easier, harder = found["differences"]
    assert [seat["win_rate_verdict"] for seat in easier["seats"]] == ["higher", "lower"]
    low, high = harder["seats"][0]["win_rate_interval"]
    assert low < -1 / 6 < high < low + 0.1  # unpaired, it would be 0.16 wide
    assert harder["length"] == {"value": 0, "interval": [0, 0], "verdict": "cannot tell"}


def test_it_says_plainly_what_it_can_and_cannot_tell(die, cardwright):
    text = cardwright("compare", die(), "--vary=needed=7,8,3", "--games=200", "--seed=1").stdout
    assert "These games cannot tell B from A in any figure." in text
    assert "C clearly differs from A in win rate and endings." in text


@pytest.fixture
def lucky_die(die):
    """The option `idle` changes the luck, and nothing else."""
    return die(
        ("  needed:", "  idle: {default: 0}\n  needed:"), ("shuffle deck", "repeat idle + 1: shuffle deck")
    )


@pytest.mark.parametrize(("setups", "games"), [(2, 6), (2, 60), (4, 40)])
def test_equal_games_seldom_differ_though_single_figures_often_do(lucky_die, setups, games):
    equals = tuple(Setup("die", load(lucky_die, {"idle": n}), ("random",) * 2) for n in range(setups))
    off_zero = alarms = 0
    for seed in range(40):
        plan = Plan(equals, games, seed)
        results = Results(plan, play_batch(plan, range(games)).tally)
        off_zero += any(d.verdict != "cannot tell" for f in results.figures for d in f.differences if d)
        alarms += any(results.clear_differences)
    assert alarms <= 2 < off_zero


def test_the_table_the_json_and_the_report_give_one_verdict(lucky_die, cardwright, figures, tmp_path):
    arguments = ["compare", lucky_die, "--vary=needed=5,3", "--vary=idle=0,1", "--games=100"]
    differences = figures(*arguments)["differences"]
    assert [each["differs"] for each in differences] == [False, True, True]
    assert re.search("'(higher|lower)'", str(differences[0]))  # by luck
    table = cardwright(*arguments, "--seed=1", "--report", tmp_path / "page.html").stdout
    for text in (" ".join(table.split()), Page(tmp_path / "page.html").text):
        assert re.findall(r"(\w) clearly differs", text) == ["C", "D"] and "cannot tell B from A" in text
    of_b, of_the_others = table.split("against A", 2)[1:]
    assert "maybe" in of_b and not re.search("  (higher|lower)", of_b)
    marked = re.findall(
        r'class="clear">.*<small>(.*)</small></td>', (tmp_path / "page.html").read_text("utf-8")
    )
    assert sorted(marked) == sorted(re.findall("  (higher|lower)", of_the_others)) != []


def test_three_setups_fit_80_columns(cardwright):
    text = cardwright("compare", "youscout", "--vary=multiplier=1,2,3", "--games=40", "--seed=1").stdout
    assert 70 < max(map(len, text.splitlines())) <= 80


def test_rounding_never_hides_that_an_interval_leaves_out_0():
    mean, rate = Estimate(10.2, (0.004, 20.4), 99), Estimate(0.102, (-0.0001, 0.204), 99)
    assert rounded(mean, is_rate=False, signed=True).interval == "+0.004 to +20.400"
    assert rounded(rate, is_rate=True, signed=True).interval == "0.0 to +20.4%"


def test_games_bots_and_options_combine(die, figures):
    bot = ("measures:", "bots:\n  nodder: {prefer: {nod: 1}}\nmeasures:")
    arguments = ["--seats=random", "--seats=nodder,random", "--vary=needed=1,2", "--games=60"]
    found = figures("compare", die(bot), *arguments)
    labels = [f"needed={n} {seats}" for n in (1, 2) for seats in ("random", "nodder,random")]
    assert [setup["label"] for setup in found["setups"]] == labels
    assert found["setups"][1]["actions"]["wave"]["value"] == 0
    assert found["differences"][0]["actions"]["wave"]["verdict"] == "lower"


def test_unlike_games_are_compared_in_what_they_share(die, figures, cardwright, tmp_path):
    arguments = ["compare", "youscout", die(), "--games=30"]
    (found,) = figures(*arguments)["differences"]
    assert (len(found["seats"]), found["actions"], found["measures"], found["draws"]) == (1, {}, {}, None)
    assert found["length"]["verdict"] == "lower"
    result = cardwright(*arguments, "--format=csv", "--report", tmp_path / "page.html")
    first, second, *_ = csv.DictReader(result.stdout.splitlines())
    assert first["seed"] == second["seed"] and (first["setup"], first["action:nod"]) == ("youscout", "")
    assert "seat 2" in cardwright(*arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "nothing to compare"),
        ("--vary needed=1", "nothing to compare"),
        ("--vary needed", "NAME=VALUE,VALUE"),
        ("--vary needed=1,,2", "NAME=VALUE,VALUE"),
        ("--vary needed=1,lots", 'not "lots"'),
        ("--vary needed=1,2 --vary needed=3", "varied twice"),
        ("--vary needed=1,2 --set needed=3", "both --set and --vary"),
        ("--vary needed=1,2,3,4,5 --vary stuck_on=7,8,9,10", "20 setups"),
    ],
)
def test_wrong_usage(die, cardwright, arguments, message):
    assert message in cardwright("compare", die(), *arguments.split(), status=2).stderr


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.charts = set(), "", []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}
        if tag == "img":
            data = dict(attributes)["src"].removeprefix("data:image/svg+xml;base64,")
            self.charts.append(ElementTree.fromstring(base64.b64decode(data, validate=True)))

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_a_rulesets_text_stays_text(die, cardwright, figures, tmp_path):
    markup, maths = '</title><script>x</script>" onload="x', r"$\nonsense^$ <b>&amp; 漢字"
    path = die(
        ("name: Die", f"name: '{markup}'"), ('"The roll, by parity"', f"'{markup}'"), ("Too low.", maths)
    )
    cardwright("simulate", path, "--games=200", "--seed=1", "--report", tmp_path / "page.html")
    page = Page(tmp_path / "page.html")
    assert not page.tags & {"script", "onload", "b", "link", "href"}
    assert page.text.count(markup) == 4 and maths in page.text
    assert len(page.charts) >= 5 and any(maths in chart.itertext() for chart in page.charts)
    assert f"{figures('simulate', path, '--games=200')['seats'][0]['win_rate']:.1%}" in page.text
