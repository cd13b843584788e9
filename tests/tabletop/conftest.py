import pytest


@pytest.fixture(autouse=True)
def in_a_folder_for_rulesets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
