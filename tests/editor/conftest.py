import pytest

from tests.editor.client import Editor


@pytest.fixture(scope="package")
def running():
    editor = Editor()
    yield editor
    editor.stop()
    assert editor.status == 0


@pytest.fixture
def editor(running):
    yield running
    running.close_all()
    assert running.messages == []


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.yaml"
