"""Wrong codes, secrets that are renewed, and the names that the server goes by."""

import re
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from ohhell_lab.server import allowance
from ohhell_lab.server.allowance import Allowance, MustWait
from tests.server.test_class import class_in
from tests.server.test_club import second_start
from tools import players
from tools.browser import COURSE, running
from tools.pupils import ScriptedPupil


def club_in(scratch, *flags):
    return running(scratch, "table", "--port=0", *flags, ready=players.TABLE_READY)


def asked(link, path, source="127.0.0.1", **headers):
    with closing(HTTPConnection(urlsplit(link).netloc, source_address=(source, 0))) as line:
        line.request("GET", path, headers=headers)
        answer = line.getresponse()
        answer.text = answer.read().decode()
        return answer


def test_past_30_wrong_codes_an_address_waits_but_those_who_are_in_do_not(tmp_path):
    with club_in(tmp_path) as server:
        link, code = server.said["link"], server.said["code"]
        (ada := players.guest(link, code, "Ada")).socket.close()
        (television := ScriptedPupil(link)).fetch(f"/screen/1?code={code}")
        (guesser := ScriptedPupil(link)).fetch()
        for number in range(10):  # one count serves every page, and right codes are not in it
            assert guesser.fetch(code="BBBBBB", name="Eve")[0] == 403
            assert guesser.fetch("/season?code=BBBBBB")[0] == 403
            assert guesser.fetch("/screen/1?code=BBBBBB")[0] == 403
            assert guesser.fetch("/host?secret=wrong")[0] == guesser.fetch("/season")[0] == 403
            players.guest(link, code, f"Guest {number}").socket.close()
        for tried in ("BBBBBB", code):
            status, page = guesser.fetch(code=tried, name="Eve")
            assert (status, "Wait a minute, and then try again." in page) == (429, True)
            answer = asked(link, f"/season?code={tried}")
            assert (answer.status, 0 < int(answer.headers["Retry-After"]) <= 60) == (429, True)
            assert "Wait a minute" in guesser.connect(f"/season/socket?code={tried}&")["closed"]
        (host := players.host(link, server.said["host"])).socket.close()
        assert "frame" in host.heard[-1]
        for known in (ada, television, host):
            assert known.fetch(f"/screen/1?code={code}")[0] == 200
        if sys.platform == "linux":  # where all of 127.x is this machine
            assert asked(link, f"/season?code={code}", source="127.0.0.2").status == 302


def test_the_wait_ends_and_slow_mistakes_never_add_up(monkeypatch):
    now = 0
    monkeypatch.setattr(allowance, "monotonic", lambda: now)
    tries = Allowance(3, 60, "Wait.")
    for now in (0, 31, 62, 93, 124):  # noqa: B007
        tries.spend("a")
        tries.check("a")
    now = 125
    tries.spend("a")
    now = 184
    tries.spend("b")
    with pytest.raises(MustWait) as refusal:
        tries.check("a")
    assert refusal.value.seconds == 1
    now = 185
    tries.spend("a")
    tries.check("a")


def test_a_code_cannot_be_tried_as_a_cookie(tmp_path):
    with club_in(tmp_path) as server:
        link, code = server.said["link"], server.said["code"]

        def answer(path, tried):
            names = "guest", "code", "screen", "season", "host"
            found = asked(link, path, Cookie="; ".join(f"{n}-{tried}={tried}" for n in names))
            return found.status, re.sub(r'name="_xsrf" value="[^"]+', "", found.text)

        for path in ("/", "/screen/1", "/season", "/lessons/", "/host"):
            assert answer(path, code) == answer(path, "BBBBBB")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_no_other_user_can_read_a_key_even_from_an_earlier_release(tmp_path):
    (nights := tmp_path / COURSE / "club" / "club-nights").mkdir(parents=True)
    (nights / ".link").write_text(token := "0123456789abcdef" * 2)
    (nights / ".link").chmod(0o644)
    for flags in ([], ["--new-secret"]):
        with club_in(tmp_path, *flags) as server:
            works = ScriptedPupil(server.said["link"]).fetch(f"/?token={token}")[0] == 200
            assert works == (not flags)
            keys = server.said["host"][-32:], (nights / ".link").read_text()
            files = [path for path in server.folder.rglob("*") if path.is_file()]
            holding = [path for path in files if any(key in path.read_text() for key in keys)]
            assert len(holding) == 3
            for path in holding:
                assert not (path.stat().st_mode & 0o077 and path.parent.stat().st_mode & 0o077)


def test_a_new_secret_shuts_out_the_old_link_and_nobody_else(tmp_path):
    with class_in(tmp_path) as school:
        sam, thief, code = school.pupil("Sam"), school.teacher(), school.code
        old = school.server.said["teacher"].removeprefix(school.link)
        refused = second_start(school.server, "class", "--new-secret")
        assert (refused.returncode, "stop that with Ctrl+C" in refused.stderr) == (1, True)
    secrets = set()
    for flags in (["--new-secret"], []):
        with class_in(tmp_path, *flags) as school:
            sam.link = thief.link = school.link
            assert thief.fetch("/teacher")[0] == thief.fetch(old)[0] == 403
            assert "the teacher’s" in thief.connect("/teacher/socket")["closed"]
            assert (school.code, "data-socket" in sam.fetch()[1]) == (code, True)
            school.teacher()
            secrets.add(school.room.keys()[1])
    assert len(secrets) == 1


def test_another_site_s_name_gets_no_page_and_no_socket(tmp_path):
    with club_in(tmp_path) as server:
        link, own_page = server.said["link"], "/host?" + urlsplit(server.said["host"]).query
        for name in ("localhost", "192.168.1.20", socket.gethostname()):
            assert asked(link, "/", Host=f"{name}:8866").status == 200
            assert asked(link, "/missing", Host=name).status == 404
        for path in ("/", "/lessons/", own_page, "/socket", "/missing"):
            answer = asked(link, path, Host="example.org:8866")
            assert (answer.status, "does not go by that name" in answer.text) == (403, True)
            assert "Set-Cookie" not in answer.headers
