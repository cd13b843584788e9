"""Local processes, a Dask cluster on loopback, and stopping in mid-run."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from multiprocessing import active_children
from types import SimpleNamespace

import pytest

from cardwright.interpreter import load
from cardwright.playtest.reports.json_figures import as_json
from cardwright.playtest.simulation import cluster, release
from cardwright.playtest.simulation.batches import Plan, play_batch
from cardwright.playtest.simulation.interrupts import uninterrupted
from cardwright.playtest.simulation.jobs import WorkersFailed, batches
from cardwright.playtest.simulation.outcomes import Setup
from cardwright.playtest.simulation.processes import processes
from cardwright.playtest.simulation.results import Results
from cardwright.playtest.simulation.tally import Tally

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def plan_for(path, games):
    return Plan((Setup(path, load(path), ("random", "random")),), games, seed=1)


def local_cluster(**settings):
    from distributed import LocalCluster

    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
    }
    return LocalCluster(host="127.0.0.1", protocol="tcp", threads_per_worker=1, **quiet, **settings)


@pytest.mark.parametrize("format", ["json", "csv"])
def test_jobs_change_nothing(die, cardwright, format):
    arguments = ["compare", die(), "--vary=stuck_on=0,3", "--max-decisions=9", "--games=700", "--seed=5"]
    one, three = (cardwright(*arguments, f"--format={format}", f"--jobs={n}").stdout for n in (1, 3))
    assert one == three


def test_windows_gets_no_more_processes_than_it_takes(die, monkeypatch):
    monkeypatch.setattr("cardwright.playtest.simulation.processes.sys", SimpleNamespace(platform="win32"))
    with processes(plan_for(die(), 100), 100) as workers:
        assert workers.how_many() == 61


@posix_only
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_as_the_workers_start_gives_no_traceback(die, tmp_path, method):
    # A new worker runs the main script before anything of ours. There Ctrl-C reaches it, and then us all.
    (tmp_path / "script.py").write_text(
        "import multiprocessing, os, signal\n"
        "if __name__ != '__main__':\n"
        "    signal.raise_signal(signal.SIGINT)\n"
        "    os.killpg(0, signal.SIGINT)\n"
        "else:\n"
        "    signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"    multiprocessing.set_start_method({method!r})\n"
        "    from cardwright.cli.main import main\n"
        "    main()\n"
    )
    command = [sys.executable, tmp_path / "script.py", "simulate", die(), "--games=1000000000", "--jobs=2"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, start_new_session=True)
    assert (result.returncode, result.stderr.strip()) == (130, "Interrupted.")


@posix_only
def test_a_killed_process_is_reported(die):
    plan, others = plan_for(die(), 10**9), set(active_children())
    with pytest.raises(WorkersFailed, match="was killed"), processes(plan, 2) as workers:
        for batch in batches(plan, workers):
            if batch.games.start == 1:
                (set(active_children()) - others).pop().kill()
    assert set(active_children()) == others


@posix_only
def test_a_cluster_gives_the_same_figures_though_a_worker_is_killed(die, cardwright):
    plan, tally = plan_for(die(), 12_000), Tally()
    with local_cluster(n_workers=2) as local:
        with cluster.cluster(plan, local.scheduler_address) as workers:
            victim = local.workers[0].pid
            for batch in batches(plan, workers):
                tally.add(batch.tally)
                if batch.games.start <= 2000 < batch.games.stop:
                    os.kill(victim, signal.SIGKILL)
        here = play_batch(plan, range(1, plan.games + 1)).tally
        assert as_json(Results(plan, tally)) == as_json(Results(plan, here))
        for setting, status in (("needed=4", 0), ("fails_on=4", 1)):
            arguments = ["simulate", die(), "--set", setting, "--seed=1", "--games=99", "--format=csv"]
            there = cardwright(*arguments, "--cluster", local.scheduler_address, status=status)
            assert there.output == cardwright(*arguments, status=status).output
        arguments = ["balance", die(), "--seed=1", "--games=6", "--format=json"]
        there = cardwright(*arguments, "--cluster", local.scheduler_address)
        assert there.output == cardwright(*arguments).output


@pytest.mark.parametrize("is_there_at_first", [True, False])
def test_a_worker_of_another_release_is_refused(die, monkeypatch, is_there_at_first):
    theirs = cluster.RELEASE
    with local_cluster(n_workers=int(is_there_at_first), processes=False) as local:
        monkeypatch.setattr(cluster, "RELEASE", "9.0.0+0123abcd")
        with pytest.raises(WorkersFailed) as refusal:
            plan = plan_for(die(), 5)
            with cluster.cluster(plan, local.scheduler_address) as workers:
                assert not is_there_at_first
                wait = workers.submit(range(5))
                monkeypatch.setattr(cluster, "RELEASE", theirs)  # this worker shares our modules
                local.scale(1)
                wait()
    assert "9.0.0+0123abcd" in str(refusal.value) and theirs in str(refusal.value)


def test_a_worker_of_the_first_release_is_named_by_its_number(die, cardwright, monkeypatch):
    monkeypatch.setitem(sys.modules, release.__name__, None)
    monkeypatch.delattr(release.__name__)
    monkeypatch.setattr(cluster, "version", lambda name: "1.0.0")
    with local_cluster(n_workers=1, processes=False) as local:
        result = cardwright("simulate", die(), "--cluster", local.scheduler_address, status=1)
    assert f"Cardwright {cluster.RELEASE}, but" in result.stderr and "has 1.0.0," in result.stderr
    assert not result.stdout


def test_a_release_is_told_by_its_code_but_not_by_its_line_endings(tmp_path, monkeypatch):
    def digest(code):
        (tmp_path / "rules.py").write_bytes(code)
        return release._digest()

    monkeypatch.setattr(release, "files", lambda package: tmp_path)
    assert digest(b"a = 1\n") == digest(b"a = 1\r\n") != digest(b"a = 2\n")


def test_a_cluster_with_no_workers_is_not_waited_for_forever(die, cardwright, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0)
    with local_cluster(n_workers=0) as local:
        result = cardwright("simulate", die(), "--cluster", local.scheduler_address, status=1)
    assert "has had no worker" in result.stderr


def test_an_unreachable_scheduler_is_a_plain_error(die, cardwright, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
    result = cardwright("simulate", die(), "--cluster", address, status=1)
    assert result.stderr == f"Error: no Dask scheduler answers at {address}\n"
    misspelt = cardwright("simulate", die(), "--cluster", address.replace("tcp", "tpc"), status=1)
    assert "an address is like" in misspelt.stderr


def test_ctrl_c_waits_for_a_block_that_must_be_whole():
    done = []
    with contextlib.ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        with pytest.raises(KeyboardInterrupt), uninterrupted():
            signal.raise_signal(signal.SIGINT)
            done.append(True)
    assert done


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_long_run_shows_progress_and_ctrl_c_prints_the_results_so_far(die, figures, jobs):
    import pexpect

    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from cardwright.cli.main import main; main()"
    )
    arguments = ["simulate", die(), "--games=1000000000", "--seed=1", "--format=json", f"--jobs={jobs}"]
    with pexpect.spawn(sys.executable, ["-c", program, *arguments], encoding="utf-8", timeout=60) as child:
        child.expect(r"\d+/1000000000")
        child.sendintr()
        text = child.read()
    assert child.exitstatus == 130 and "Traceback" not in text
    found = json.loads(text[text.index("{") : text.rindex("}") + 1])
    assert found == figures("simulate", die(), f"--games={found['games']}") | {"partial": True}
