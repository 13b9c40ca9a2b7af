import os
import pickle
import random
import subprocess
import sys
import time
from _thread import interrupt_main
from threading import Thread
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import psutil
import pytest
from IPython.core.formatters import DisplayFormatter

import ohhell_lab as oh
from ohhell_lab.odds.league.entrants import Clock, Fault
from ohhell_lab.odds.league.standings import too_close
from tests.tables import random_rules

QUICK = {"cards": 3, "deals": 40, "seed": 1, "progress": False}
LOWEST = "def bot(view):\n    return view.legal_moves()[0]\n"
LUCKY = """
import random
import numpy as np
import ohhell_lab as oh

def bot(view):
    moves = view.legal_moves()
    picks = [random.choice(moves), moves[np.random.randint(len(moves))], oh.bot("random")(view)]
    return random.choice(picks)
"""
LATE_LOOP = """
import os, subprocess, sys
moves = 0

def bot(view):
    global moves
    moves += 1
    if moves == 300:
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open("../stuck", "w", encoding="utf-8") as file:
            print(os.getpid(), helper.pid, view.text, file=file)
        while True:
            pass
    return view.legal_moves()[0]
"""
# However they are written, these all play as LOWEST does.
SOUND = {
    "Plain.py": LOWEST,
    "Zoe\u0308  O'Neil.py": "\ufeff# ♠ é\r\n" + LOWEST.replace("\n", "\r\n"),
    "random.py": "import random\nrandom.random()\n" + LOWEST,
    "numpy.PY": "import numpy as np\ndef bot(v):\n m = v.legal_moves()[0]\n"
    " return np.int64(m) if v.bidding else m",
    "Text.py": "def bot(view):\n    return str(view.legal_moves()[0])",
    "Chatty.py": "import os\nprint('ready')\ndef bot(v):\n print(v.hand, '!' * 999)\n"
    " os.write(1, b'3\\n')\n return v.legal_moves()[0]",
    "Guarded.py": LOWEST + "if __name__ == '__main__':\n    input()\n",
    "Classy.py": "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
    "class Bot:\n n: int\n def __call__(self, v): return v.legal_moves()[self.n]\nbot = Bot(0)",
}
UNLOADABLE = {
    "Syntax": ("x = 1\ndef bot(view)\n", "It crashed on line 2. SyntaxError: expected ':'."),
    "Import": ("\n\nimport Plain", "It crashed on line 3. ModuleNotFoundError"),
    "Empty": ("", "It has no bot"),
    "Star": ("from ohhell_lab import bot", "It has no bot"),
    "Two": ("def bot(view, hand): pass", "does not take one argument"),
    "Asks": ("name = input('Name? ')", "It asked for input() on line 1."),
    "Endless": ("while True: pass", "took more than 2 s to load."),
    "Script": ("import ohhell_lab as oh\noh.tournament('.')", "cannot hold a tournament"),
}
FAULTY = {
    "Crash": (
        "import random\ndef pick(): return random.choice([])\ndef bot(view): return pick()",
        "crashed on line 2. IndexError",
    ),
    "Lines": ("def bot(view): raise ValueError('a\\nb\\0\\ud800')", "ValueError: a b."),
    "Exit": ("import sys\ndef bot(view): sys.exit(0)", "called exit() on line 2."),
    "Gone": ("import os\ndef bot(view): os._exit(0)", "ended its own process"),
    "Nothing": ("def bot(view): pass", "moved illegally. It chose None."),
    "Word": ("def bot(view): return 'pass'", "moved illegally. It chose 'pass'."),
    "Bidder": (
        "def bot(view): return 0 if view.bidding else view.legal_moves()[0]",
        "the dealer may not",
    ),
    "Late": (LATE_LOOP, "ran out of time"),
}


def lowest(view):
    return view.legal_moves()[0]


def function_in(source):
    exec(source, names := {})
    return names["bot"]


def folder_of(parent, files):
    (folder := parent / "class 9é").mkdir()
    for name, source in files.items():
        (folder / name).write_bytes(source.encode())
    return folder


def is_running(pid):
    """A killed process may take a moment to go, and is listed until somebody collects it."""
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return False
        except psutil.NoSuchProcess:
            return False
        time.sleep(0.05)
    return True


def stuck(parent):
    """What LATE_LOOP noted: its own process and its helper's, and the position."""
    while not ((note := parent / "stuck").exists() and note.read_text("utf-8").endswith("\n")):
        time.sleep(0.05)
    own, helper, position = note.read_text("utf-8").strip().split(" ", 2)
    return [int(own), int(helper)], position


def shown(table):
    return DisplayFormatter().format(table)[0]


def words_in(table):
    return list(ElementTree.fromstring(shown(table)["image/svg+xml"]).itertext())


def test_clearly_different_bots_are_told_apart_and_copies_are_not():
    bots = {"Cy": "random", "Bo": "club", "Ada": "strong", "Al": "club"}
    table = oh.tournament(bots, seed=1)
    assert table.place.to_dict() == {"Ada": 1, "Al": 2, "Bo": 2, "Cy": 4}
    assert table.too_close.tolist() == [(), ("Bo",), ("Al",), ()]
    assert not table.faults.any()
    assert words_in(table)[0] == "Ada wins"
    assert words_in(table).count("2nd to 3rd") == 2
    assert "2nd: Bo, +0.00 ± 0.00. Too close to call: 2nd to 3rd." in str(table).splitlines()
    assert f"{table.edge['Ada']:+.2f} ± {1.96 * table.error['Ada']:.2f}" in words_in(table)


@pytest.mark.parametrize("seed", range(6))
def test_an_entrant_s_figures_are_those_of_a_match_under_any_rules(seed, tmp_path):
    rules = random_rules(seed).replace(players=3, blind=True)
    how = QUICK | {"cards": 1 + seed % 3, "rules": rules, "field": "greedy"}
    match = oh.match(lowest, **how)
    for bots in ([lowest], folder_of(tmp_path, {"lowest.py": LOWEST})):
        row = oh.tournament(bots, **how).loc["lowest"]
        assert (row.edge, row.error) == pytest.approx((match.edge, match.error))


def test_every_bot_holds_the_same_hands_from_every_seat():
    held = {"first": [], "any": []}

    def noting(name, play):
        def bid(view):
            held[name].append((view.seat, view.hand, view.upcard))
            return lowest(view)

        return oh.bot(bid=bid, play=play)

    bots = {"first": noting("first", "club"), "any": noting("any", "random"), "fast": "club"}
    oh.tournament(bots, "people", cards=[2, 3], deals=520, progress=False)
    assert held["first"] == held["any"]
    assert sorted(seat for seat, _, _ in held["any"]) == sorted([0, 1, 2, 3] * 2 * 520)


def test_a_small_steady_gap_is_called_though_the_intervals_overlap():
    rng = np.random.default_rng(0)
    cards = rng.normal(0, 3, 500)
    better, apart = cards + rng.normal(0.1, 0.3, 500), rng.permutation(cards) + 0.1
    assert too_close([cards, better, apart])[0].tolist() == [False, False, True]
    assert too_close([cards[:5], cards[:5] + 1])[0, 1]  # too few deals to say


@pytest.mark.parametrize("bots", [2, 12])
def test_equal_bots_are_told_apart_in_about_one_tournament_in_twenty(bots):
    rng = np.random.default_rng(0)
    called = [
        too_close(rng.normal(0, 1, (bots, 200)) + rng.normal(0, 2, 200)).sum() < bots * (bots - 1)
        for _ in range(600)
    ]
    assert 0.02 < np.mean(called) < 0.075


def test_a_seed_fixes_a_bot_s_own_luck_and_leaves_the_caller_s_alone(tmp_path):
    lucky = function_in(LUCKY)
    random.seed(5)
    before = random.getstate(), np.random.get_state()[1].tolist()
    by_name = oh.tournament({"Ada": lucky, "Bo": lucky}, **QUICK)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    assert oh.Game.new().seed != oh.Game.new().seed
    folder = folder_of(tmp_path, {"Ada.py": LUCKY, "Bo.py": LUCKY})
    assert oh.tournament(folder, **QUICK).equals(by_name)
    assert oh.tournament(folder, lucky, **QUICK).equals(oh.tournament(folder, lucky, **QUICK))


def test_files_as_pupils_hand_them_in(tmp_path, capsys, monkeypatch):
    half = "import ohhell_lab as oh\nbot = oh.bot(bid=lambda view: view.legal_moves()[0])"
    strays = {"._Plain.py": "\0\5", "Bo.py.txt": LOWEST, "Half.py": half, "Plain .py": LOWEST}
    folder = folder_of(tmp_path, SOUND | strays)
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend("")  # as in a notebook
    table = oh.tournament(".", **QUICK)
    expected = oh.tournament({"lowest": lowest, "Half": oh.bot(bid=lowest)}, **QUICK).edge
    names = ["Plain", "Plain (2)", "Zoë O'Neil", "random", "numpy", "Text", "Chatty", "Guarded"]
    assert table.edge.to_dict() == dict.fromkeys([*names, "Classy"], expected["lowest"]) | {
        "Half": expected["Half"]
    }
    rights, left_out = capsys.readouterr().out.splitlines()
    assert "Their code runs with your rights" in rights
    assert left_out == "Left out, as not .py files: Bo.py.txt."
    assert len(list(folder.iterdir())) == len(SOUND | strays)


def test_each_fault_is_one_line_and_the_others_finish(tmp_path, capsys):
    sources = {f"{name}.py": source for name, (source, _) in (UNLOADABLE | FAULTY).items()}
    folder = folder_of(tmp_path, sources | {"Plain.py": LOWEST})
    table = oh.tournament(folder, time_limit=2, **QUICK)
    assert table.place.tolist() == [1] + [len(table)] * len(sources)
    assert table.edge.isna().tolist() == [False] + [True] * len(sources)
    assert sorted(capsys.readouterr().out.splitlines()[1:]) == sorted(table.faults.iloc[1:])
    for name, (_, words) in (UNLOADABLE | FAULTY).items():
        assert table.faults[name].startswith(f"{name} ")
        assert words in table.faults[name]
    positions = {name: table.faults[name].split("Position: ")[1] for name in FAULTY}
    assert all(oh.position(text).legal_moves() for text in positions.values())
    assert oh.position(positions["Bidder"]).barred == 0
    processes, position = stuck(tmp_path)
    assert positions["Late"] == position
    assert not any(map(is_running, processes))
    assert words_in(table).count("last") == len(sources)


def test_the_warning_comes_before_any_file_is_run(tmp_path, monkeypatch):
    said, ran = [], tmp_path / "ran"
    monkeypatch.setattr("builtins.print", lambda words, **_: said.append((words, ran.exists())))
    oh.tournament(folder_of(tmp_path, {"Ada.py": "open('../ran', 'w')\n" + LOWEST}), **QUICK)
    assert [("your rights" in words, had_run) for words, had_run in said] == [(True, False)]
    assert ran.exists()


def test_a_function_s_faults_are_caught_too(capsys):
    sources = {name: FAULTY[name] for name in ("Crash", "Exit", "Nothing", "Bidder")}
    sources["Loop"] = "def bot(view):\n while True: pass", "ran out of time"
    sources["Retry"] = (
        "def bot(view):\n while True:\n  try: return view.hand[99]\n  except Exception: print(1)",
        "ran out of time",
    )
    sources["Deep"] = "def bot(view): return bot(view)", "crashed on line 1. RecursionError"
    bots = {name: function_in(source) for name, (source, _) in sources.items()}
    debugger = sys.gettrace()
    table = oh.tournament(bots | {"Ours": "club"}, time_limit=1, **QUICK)
    assert sys.gettrace() is debugger
    assert table.place.tolist() == [1] + [len(table)] * len(sources)
    for name, (_, words) in sources.items():
        assert words in table.faults[name]
        assert oh.position(table.faults[name].split("Position: ")[1])
    assert len(capsys.readouterr().out.splitlines()) == len(sources)


@pytest.mark.parametrize(
    ("moves", "allowed"),
    [([0.019] * 5_000, True), ([0.1] * 200, False), ([9, *[0] * 500, 9], True), ([0, 11], False)],
)
def test_the_clock_allows_a_long_think_but_not_a_long_crawl(moves, allowed, monkeypatch):
    now = [0]
    monkeypatch.setattr("ohhell_lab.odds.league.entrants.monotonic", lambda: now[0])
    clock = Clock(10)
    try:
        for seconds in moves:
            clock.start()
            now[0] += seconds
            clock.stop()
    except Fault:
        assert not allowed
    else:
        assert allowed


def test_a_fault_of_the_field_s_is_not_blamed_on_an_entrant(tmp_path):
    for bots in (["club"], folder_of(tmp_path, {"Ada.py": LOWEST})):
        with pytest.raises(oh.IllegalMove, match="The bot <lambda> chose 99"):
            oh.tournament(bots, lambda view: 99, **QUICK)


def test_an_interrupt_leaves_nothing_running(tmp_path):
    folder = folder_of(tmp_path, {"Ada.py": LATE_LOOP, "Bo.py": "open('../ran', 'w')"})
    Thread(target=lambda: (stuck(tmp_path), interrupt_main()), daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        oh.tournament(folder, time_limit=3_600, workers=1, **QUICK)
    assert not any(map(is_running, stuck(tmp_path)[0]))
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_an_endless_loop_ends_even_if_the_tournament_is_killed(tmp_path):
    folder = folder_of(tmp_path, {"Ada.py": LATE_LOOP})
    code = f"import ohhell_lab as oh; oh.tournament({str(folder)!r}, deals=40, time_limit=3)"
    with subprocess.Popen([sys.executable, "-c", code]) as teacher:
        (own, helper), _ = stuck(tmp_path)
        teacher.kill()
    psutil.Process(helper).kill()
    assert not all(is_running(own) for _ in range(6))


def test_a_script_needs_no_main_guard_and_no_suits_in_its_encoding(tmp_path):
    folder = folder_of(tmp_path, {"Ada.py": LOWEST, "Bo.py": "def bot(view): 1 / 0"})
    script = tmp_path / "script.py"
    call = f"oh.tournament({str(folder)!a}, deals=5, seed=1)"
    script.write_text(f"import ohhell_lab as oh\nprint({call}.place.to_dict())")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([sys.executable, script], env=windows, encoding="cp1252")
    _, fault, places = said.splitlines()
    assert oh.position(fault.split("Position: ")[1]).cards == 5
    assert places == "{'Ada': 1, 'Bo': 2}"


def test_a_browser_takes_bots_by_name_but_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr("threading.Thread.start", None)
    assert len(oh.tournament([lowest, "club"], **QUICK)) == 2
    with pytest.raises(oh.OhHellError, match="in a browser cannot start a process"):
        oh.tournament(folder_of(tmp_path, {"Ada.py": LOWEST}))


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ({}, "from 1 to 200 bots, not 0"),
        ({f"Bot {n}": "club" for n in range(201)}, "from 1 to 200 bots, not 201"),
        ({"Ada": "club", "ada": "club"}, "Two players are called Ada"),
        ({"Ada": "clbu"}, "Ada cannot be entered.*not 'clbu'"),
        ("club", "club is not a folder"),
        (".", "There is no .py file"),
        ("", "must be a list"),
    ],
)
def test_what_is_refused(bots, words):
    with pytest.raises(oh.OhHellError, match=words):
        oh.tournament(bots)


@pytest.mark.filterwarnings("ignore:The inplace keyword")
def test_only_the_table_as_it_was_played_is_drawn():
    def played():
        return oh.tournament(["club", "random", "greedy"], **QUICK)

    table = played()
    assert shown(pickle.loads(pickle.dumps(table))) == shown(table)
    assert shown(table).keys() == {"image/svg+xml", "text/plain"}
    changed = [table.tail(2), table.sort_index(), table[["edge"]], table.T, pd.concat([table] * 2)]
    for change in (
        lambda t: t.sort_values("edge", inplace=True),
        lambda t: t.drop("club", inplace=True),
        lambda t: t.rename({"club": "Ada"}, inplace=True),
        lambda t: t.loc.__setitem__(("random", "edge"), 9.0),
    ):
        change(each := played())
        changed.append(each)
    assert all(shown(each).keys() == {"text/html", "text/plain"} for each in changed)
    assert not any("wins" in repr(each) for each in changed)


@pytest.mark.parametrize("bots", [1, 3, 31])
def test_the_drawing_has_every_name_as_text(bots):
    names = [f"<b>{n} & co" for n in range(bots)]
    table = oh.tournament(dict.fromkeys(names, "club"), cards=1, deals=2, seed=1)
    assert set(names) <= set(words_in(table))


def test_a_table_in_which_nobody_finished():
    assert words_in(oh.tournament({"Ada": lambda view: None}, **QUICK))[0] == "No bot finished"
