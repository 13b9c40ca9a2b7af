import json
import re

import pytest
from websockets.exceptions import InvalidStatus

import ohhell_lab as oh
from ohhell_lab.room.register import Register
from ohhell_lab.table import shared_file
from ohhell_lab.table.shared import Choices
from tests.leaks import cards_in, may_see
from tools import players
from tools.browser import running
from tools.pupils import ScriptedPupil

ONE_ROUND = oh.CLASSIC.replace(shape=[3])
RULES = {
    "open": ONE_ROUND,
    "blind": oh.CLASSIC.replace(shape=[1], blind=True),
    "sealed": ONE_ROUND.replace(bidding="sealed"),
    "blind and sealed": oh.CLASSIC.replace(shape=[1], blind=True, bidding="sealed", players=9),
    "away": ONE_ROUND,
    "guards": ONE_ROUND,
    "secret bids": ONE_ROUND.replace(bidding="sealed"),
    "expert": ONE_ROUND,
}
NUMBERS = {name: number for number, name in enumerate(RULES, 1)}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("tables")
    hall = players.hall_in(scratch)
    for name, rules in RULES.items():
        hall.open_table(rules, Choices("expert" if name == "expert" else "club", "instant"))
    with running(scratch, "table", "--port=0", "--polite", ready=players.TABLE_READY) as server:
        server.link, server.code = server.said["link"], server.said["code"]
        server.host = players.host(server.link, server.said["host"])
        yield server
        assert "Traceback" not in server.terminal


def dealt(server, table, seats=(0, 1, 3)):
    number, phones = NUMBERS[table], {}
    for seat in seats:
        phones[seat] = players.guest(server.link, server.code, f"{table} {seat}")
        players.sit(phones[seat], number, seat)
    players.tap(server.host, f"table{number}", "deal")
    for phone in phones.values():
        phone.reads("oh-felt")
    return phones


def first_two(server, table):
    """The seats that bid first and second, as the lot fell."""
    return stored(server, table).game.round.bidding_order[:2]


def stored(server, table):
    path = server.folder / "club" / "tables" / f"table {NUMBERS[table]}.json"
    return shared_file.game_of(json.loads(path.read_bytes())["game"], path, Register())


def look(page):
    page.send({"do": "catch-up"})


def everything_heard(page):
    """And forgotten, so that each position is judged by what may be seen in it."""
    look(page)
    heard, page.heard[:] = list(page.heard), []
    frames = (json.loads(each).get("frame", {}) for each in heard if each.startswith("{"))
    return " ".join([*heard, *(str(value) for frame in frames for value in frame.values())])


@pytest.mark.parametrize("table", ["open", "blind", "sealed", "blind and sealed"])
def test_a_browser_is_sent_no_card_that_its_player_may_not_see(server, table):
    seats = range(RULES[table].players)  # with no bots, nothing moves while we listen
    phones = dealt(server, table, seats)
    screen = ScriptedPupil(server.link)
    screen.fetch(f"/screen/{NUMBERS[table]}?code={server.code}")
    screen.connect(f"/screen/{NUMBERS[table]}/socket")
    seen = {seat: set() for seat in (*seats, None)}
    while True:
        game = stored(server, table).game
        for seat, page in (*phones.items(), (None, screen), (None, server.host)):
            heard = everything_heard(page)
            assert cards_in(heard) <= may_see(game, seat, len(game.round.moves))
            assert str(game.seed) not in heard
            assert "Oh Hell" not in heard
            seen[seat] |= cards_in(heard)
        if game.over:
            break
        mover = [phone for phone in phones.values() if phone.taps("move")][-1]
        mover.send(mover.taps("move")[0])
    every_card = {card for hand in game.round.dealt for card in hand}
    assert all(cards >= every_card for cards in seen.values())  # so the search can find one


def test_no_sealed_bid_is_sent_to_another_player_until_all_are_in(server):
    phones = dealt(server, "secret bids")
    for seat in (3, 0):
        phones[seat].click("move", "0.sealing 3")
    spoken = r"secret bids [03] bids? 3|>Bid 3|Bids: \d"
    assert not re.search(spoken, heard := everything_heard(phones[1]))
    assert "bid sealed" in heard
    phones[1].click("move", "0.sealing 0")
    phones[1].until(lambda: re.search(spoken, phones[1].frame["html"]))


def test_a_tap_copied_from_another_s_page_moves_nothing(server):
    phones = dealt(server, "guards", range(4))
    mover, other = map(phones.get, first_two(server, "guards"))
    (tap, *_) = mover.taps("move")
    other.send(tap)
    for action in ("undo", "deal", "stand_in"):
        mover.send(tap | {"do": action, "value": "", "for": ""})
    mover.send({"part": "games.table.aids", "do": "hint"})
    assert stored(server, "guards").game.round.moves == ()
    assert mover.taps("hint", "memory", "undo") == []
    assert "oh-headline" not in mover.frame["html"]


def test_the_host_s_page_and_the_screen_need_their_links_and_this_site(server):
    stranger = ScriptedPupil(server.link)
    assert [stranger.fetch(path)[0] for path in ("/host", "/screen/1", "/")] == [403, 403, 200]
    assert stranger.fetch(code="WRONG", name="Eve")[0] == 403
    assert all(
        stranger.connect(path)["closed"] for path in ("/socket", "/host/socket", "/screen/1/socket")
    )
    guest = players.guest(server.link, server.code, "Guest")
    assert guest.connect("/host/socket")["closed"]
    with pytest.raises(InvalidStatus):
        guest.connect(origin="http://elsewhere.invalid")


def test_who_is_away_shows_and_the_host_lets_a_bot_in_or_moves_the_seat(server):
    phones, host, part = dealt(server, "away", range(4)), server.host, f"table{NUMBERS['away']}"
    first, second = first_two(server, "away")
    held = cards_in(phones[first].frame["html"])
    phones[first].socket.close()
    phones[second].reads(f"Waiting for away {first}, who is away.")
    players.tap(host, part, "stand_in", str(first))
    phones[second].until(lambda: phones[second].taps("move"))
    assert "bot plays" in phones[second].frame["html"]
    players.tap(host, part, "give_back")
    new = players.guest(server.link, server.code, f"Away {first}")
    assert not cards_in(new.frame["html"])
    players.tap(host, "phones", "grant")
    assert new.comes_back()
    new.reads("oh-hand")
    assert cards_in(new.frame["html"]) == held
    assert phones[first].connect()["closed"]


def test_a_bot_that_thinks_plays_to_the_end_and_the_person_gets_their_review(server):
    (phone,) = dealt(server, "expert", [0]).values()
    while not phone.taps("review"):
        phone.send(taps[0]) if (taps := phone.taps("move", "next")) else phone.hear()
    phone.click("review")
    phone.reads(f"Where your {stored(server, 'expert').game.totals[0]} points came from")
