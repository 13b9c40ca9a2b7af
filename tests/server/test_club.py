import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tools import players
from tools.browser import COURSE, running
from tools.pupils import CLASS_READY, ScriptedPupil

SAVED = Path(__file__).parent.parent / "saved"
LINK = r"(http://127.0.0.1:\d+)/\?token=(\w+)\s"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("club"), "club", "--port=0", ready=LINK) as server:
        yield server
        assert "Traceback" not in server.terminal


def test_the_pad_needs_its_link(server):
    phone = ScriptedPupil(server.said[1])
    for path in ("/pad", "/?token=wrong", "/?token=", "/?token=%C3%A9"):
        status, page = phone.fetch(path)
        assert (status, "The link, or its token" in page) == (403, True)
    assert "opens from its link" in phone.connect("/pad/socket")["closed"]
    assert phone.fetch(f"/pad?{urlencode({'token': server.said[0].strip()})}")[0] == 200
    assert "frame" in phone.connect("/pad/socket")
    phone.socket.close()
    assert phone.connect()["closed"]
    assert phone.fetch("/host")[0] == 403


def test_an_entry_on_one_phone_appears_on_the_other(server):
    one, other = phones = ScriptedPupil(server.said[1]), ScriptedPupil(server.said[1])
    names = {f"new/name{n}": name for n, name in enumerate(["Ada", "Bo", "Cy", "Dee"])}
    for phone in phones:
        phone.fetch(f"/?token={server.said[2]}")
    one.connect("/pad/socket")
    one.send(one.taps("start")[0] | {"fields": names})
    other.connect("/pad/socket")
    one.click("key", "1")
    other.reads("What does Bo bid?")
    for phone in phones:
        phone.socket.close()


def second_start(server, *arguments):
    command = [sys.executable, "-m", "ohhell_lab", *arguments, "--no-browser"]
    run = [*command, f"--folder={server.folder}"]
    return subprocess.run(run, capture_output=True, encoding="utf-8", timeout=60)


def test_table_is_the_same_server_and_a_guest_s_code_gives_the_lessons_but_not_the_pad(server):
    started = second_start(server, "table")
    said = re.search(players.TABLE_READY, started.stdout, re.S)
    assert (started.returncode, said["link"]) == (0, server.said[1])
    assert "another terminal" in started.stdout
    assert "Your name" in ScriptedPupil(said["link"]).fetch("/lessons/")[1]
    ada, host = (
        players.guest(said["link"], said["code"], "Ada"),
        players.host(said["link"], said["host"]),
    )
    assert ada.fetch("/pad")[0] == 403
    assert "Back to the tables" in ada.fetch("/lessons/00-start-here")[1]
    waiting = players.guest(said["link"], said["code"], "Ada")  # for the host's word
    waiting.socket.close()
    downloads = [page.fetch("/lessons/00-start-here.ipynb")[1] for page in (ada, waiting)]
    assert ['"nbformat"' in each for each in downloads] == [True, False]
    assert "host’s word" in waiting.connect("/lessons/socket/00-start-here")["closed"]
    waiting.socket.close()
    host.click("open")
    players.sit(ada, 1, 0)
    ada.socket.close()
    ada.connect("/lessons/socket/00-start-here")
    players.tap(host, "table1", "deal")
    ada.until(lambda: ada.heard[-1] == '{"go": "/"}')
    for page in (ada, host):
        page.socket.close()


@pytest.mark.parametrize("flag", ["--room", "--rules=broad-street", "--polite", "--port=1"])
def test_a_second_start_with_other_flags_says_to_stop_the_first(server, flag):
    started = second_start(server, "club", flag)
    assert (started.returncode, started.stdout) == (1, "")
    assert f"a different {flag.partition('=')[0]}: stop that" in started.stderr


def test_one_process_owns_each_class_and_the_others_run_beside_it(tmp_path):
    with running(tmp_path, "class", "--port=0", ready=CLASS_READY) as first:
        again = re.search(CLASS_READY, second_start(first, "class").stdout, re.S)
        assert again.groupdict() == first.said.groupdict()
        assert "different --cap" in second_start(first, "class", "--cap=5").stderr
        for beside in (["class", "--name=other"], ["read"], ["table"]):
            with running(tmp_path, *beside, "--port=0", ready=r"Ctrl\+C here"):
                pass
        first.crash()
        with running(tmp_path, "class", "--port=0", ready=r"Ctrl\+C here"):
            pass


def test_a_player_in_mid_game_comes_back_to_their_seat_after_the_upgrade(tmp_path):
    (tables := tmp_path / COURSE / "club" / "tables").mkdir(parents=True)
    shutil.copy(SAVED / "table-1.json", tables / "table 1.json")
    shutil.copy(SAVED / "guests-1.json", tables / "guests.json")

    class Known(ScriptedPupil):
        cookies = {"guest-RGHDF": "2ab62e41654e963aedba5f16d2b71977"}  # noqa: RUF012

    with running(tmp_path, "table", "--port=0", ready=players.TABLE_READY) as server:
        ada = Known(server.said["link"])
        ada.connect(arriving=False)
        ada.send(ada.taps("move")[0])
        assert "Table 1 · Ada" in ada.frame["html"] or "Your turn" in ada.frame["html"]
        assert "secret=fa84df0a549075bd8afab435dc4f5915" in server.said["host"]
        ada.socket.close()


def test_who_reads_the_season_and_who_may_merge(tmp_path):
    with running(tmp_path, "table", "--port=0", ready=players.TABLE_READY) as server:
        link, code, nights = server.said["link"], server.said["code"], tmp_path / COURSE / "club"
        assert f"{link}/season?code={code}" in server.terminal
        shutil.copy(SAVED / "pad-2.json", nights / "club-nights")
        stranger, reader, scorer = (ScriptedPupil(link) for _ in range(3))
        assert stranger.fetch("/season")[0] == stranger.fetch("/season?code=BBBBBB")[0] == 403
        assert "opens from its link" in stranger.connect("/season/socket")["closed"]
        reader.fetch(f"/season?code={code}")
        assert reader.fetch("/pad")[0] == 403
        scorer.fetch(f"/?token={(nights / 'club-nights' / '.link').read_text()}")
        guest, host = players.guest(link, code, "Kim"), players.host(link, server.said["host"])
        for person in (guest, host):
            person.socket.close()
        for person, may_merge in ((reader, False), (guest, False), (scorer, True), (host, True)):
            person.connect("/season/socket")
            person.reads("1 night")
            drawers = {tap["value"] for tap in person.taps("drawer")}
            assert drawers == ({"share", "merge"} if may_merge else {"share"})
            person.socket.close()
