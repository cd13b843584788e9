"""The short cuts that make starting up quick must change nothing else."""

import subprocess
import sys

from wcwidth import wcswidth

from cardwright.dsl.base.characters import width


def test_widths_agree_with_wcwidth():
    characters = [chr(code) for code in range(0xA0, 0x3100)]
    assert [c for c in characters if wcswidth(c) >= 0 and width(c) != wcswidth(c)] == []


def test_a_pipe_gets_its_prompt_without_the_slow_imports():
    slow = {"prompt_toolkit", "wcwidth", "tqdm", "matplotlib"}
    script = (
        "import sys; from cardwright.cli.main import main\n"
        f"main(['play', 'youscout'], standalone_mode=False); print(sorted({slow} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "[]"
