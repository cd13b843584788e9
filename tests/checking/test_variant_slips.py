"""Variants as a newcomer writes them: none silently makes another game, and each fault leads back to it."""

import re

import pytest
from checking.checking_tools import findings, tiny

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.playtest.checking import games

YIN_YANG, YOUSCOUT, ROYAL = (f"extends: {game}\n" for game in ("yin-yang", "youscout", "royal-game"))


def reading(text):
    report = Report()
    read_ruleset_text(text, "mine.yaml", report)
    return report.diagnostics


def test_yin_yang_plays_with_no_dummy(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "PLAYING_WORK", 100_000)
    found = findings(tmp_path, YIN_YANG + "terms: {dummy: none}")
    assert [each["code"] for each in found] == ["outdated-example"]  # in which the dealer plays the dummy
