import os
import subprocess
import sys
import time
import tracemalloc
from _thread import interrupt_main
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Thread, Timer

import psutil
import pytest
import threadpoolctl

import ohhell_lab as oh
from ohhell_lab.odds.chunks import Chunk
from tests.optional import needs


def answers(**how):
    return (
        oh.trick_odds(2, 40_000, play="random", seed=1, **how).to_csv(),
        oh.simulate(2, 40_000, seed=1, **how).won.tobytes(),
        oh.hand_odds("AS 4H", "3H", [1], precision=0.01, seed=1, **how).to_csv(),
        oh.card_odds(2, 40_000, seed=1, **how).to_csv(),
        oh.match("club", "random", 2, precision=0.06, seed=1, **how),
    )


@pytest.fixture(scope="module")
def alone():
    return answers(workers=1)


def test_workers_change_nothing(alone):
    assert answers(workers=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert answers(executor=threads) == alone


@pytest.mark.slow
def test_a_dask_cluster_serves_as_it_is(alone):
    distributed = needs("distributed")
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        with distributed.get_task_stream(client) as stream:
            assert answers(executor=client.get_executor()) == alone
        assert len(stream.data) >= 15


class Interrupted(Executor):
    """Never does the work, and is interrupted while being waited for."""

    def __init__(self):
        self.futures = []

    def submit(self, work):
        if not self.futures:
            Timer(0.3, interrupt_main).start()  # as on Windows, this wakes no wait
        self.futures.append(Future())
        return self.futures[-1]

    def shutdown(self, *args, **kwargs):
        raise AssertionError("The executor is the caller's.")


def test_an_interrupt_cancels_what_is_waiting_and_spares_the_caller_s_executor():
    executor = Interrupted()
    with pytest.raises(KeyboardInterrupt):
        oh.trick_odds(5, 10**7, executor=executor, progress=False)
    assert 0 < len(executor.futures) < 100
    assert all(future.cancelled() for future in executor.futures)


@dataclass
class Stalling:
    """A bot that notes its process in a folder, and takes so long that it must be abandoned."""

    folder: Path
    ballast: bytes = bytes(200_000)  # more than a pipe holds, so that sending it blocks too

    def __call__(self, view):
        (self.folder / str(os.getpid())).touch()
        for _ in range(600):
            time.sleep(0.1)
        (self.folder / "finished").touch()
        raise AssertionError("This work should have been abandoned.")


@pytest.mark.parametrize(
    ("call", "workers"),
    [
        (partial(oh.simulate_games, games=10**5), 1),
        (partial(oh.simulate_games, games=10**5), 2),
        (partial(oh.trick_odds, 5, 10**5), 2),
    ],
)
def test_an_interrupt_abandons_the_work_and_leaves_no_worker(call, workers, tmp_path):
    def interrupt_once_all_are_at_work():
        while len(list(tmp_path.iterdir())) < workers:
            time.sleep(0.05)
        interrupt_main()

    Thread(target=interrupt_once_all_are_at_work, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        call(play=Stalling(tmp_path), workers=workers, progress=False)
    noted = {path.name for path in tmp_path.iterdir()}
    assert "finished" not in noted
    assert len(noted) == workers
    assert not any(psutil.pid_exists(int(pid)) for pid in noted - {str(os.getpid())})


def test_a_notebook_s_bot_and_a_browser_get_one_process(monkeypatch):
    executor = Interrupted()
    oh.simulate(1, 20, play=lambda view: view.legal_moves()[0], executor=executor, workers=2)
    monkeypatch.setattr(sys, "platform", "emscripten")
    oh.simulate(1, 20, executor=executor)
    assert executor.futures == []


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import ohhell_lab as oh\nprint(oh.simulate(1, 40_000, workers=2).deals)")
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["40000"]


def test_memory_is_flat():
    def peak(deals):
        tracemalloc.start()
        oh.trick_odds(3, deals, trumps=1, workers=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(500_000) < 1.2 * peak(50_000)


def test_a_progress_bar_shows_for_long_runs_only(capsys, monkeypatch):
    oh.simulate(1, 1_000)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("ohhell_lab.odds.chunks.LONG", 1_000)
    oh.simulate(1, 1_000, workers=1)
    assert "deals" in capsys.readouterr().err


def test_a_chunk_keeps_numpy_to_one_thread_as_a_worker_does():
    def most_threads(deals, rng):
        return max((pool["num_threads"] for pool in threadpoolctl.threadpool_info()), default=1)

    with threadpoolctl.threadpool_limits(2):
        outside = most_threads(1, None)
        assert Chunk(most_threads, 1, 0, ())() == 1
        assert most_threads(1, None) == outside


def test_likely_hands_are_the_same_whatever_the_threads():
    plays = "5H 7H 10S 2H 7C 2C 5C 8C 5D JC"  # with near ties, which rounding can settle either way
    view = oh.position(f"hand 10S 6S AD QD 2C; turned 7D; seat 2; bids 2 0 2 2; plays {plays}")
    chances = []
    for threads in (1, 2):
        with threadpoolctl.threadpool_limits(threads):
            chances.append(oh.likely_hands(view, seed=1).chance.tolist())
    assert chances[0] == chances[1]
