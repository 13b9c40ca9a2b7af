from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

import ohhell_lab as oh
from ohhell_lab.coach.positions import last_views
from ohhell_lab.panels.part import Urgency
from ohhell_lab.panels.screen import Screen
from ohhell_lab.panels.shared.guest import GuestPanel
from ohhell_lab.panels.shared.host import HostPanel
from ohhell_lab.panels.shared.screen import SharedScreen
from ohhell_lab.panels.table.commentary import outcome
from ohhell_lab.table.hall import Hall
from ohhell_lab.table.shared import Choices
from tests.panels.page import Page
from tests.people import ADA, BO, CY, SEALED, SHORT, dealt, finish, finish_the_round, guest, step


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path / "tables", tmp_path / "nights")


def page_of(hall, name):
    return Screen(GuestPanel(hall, hall.register.named(name).number))


def frames(hall, name, narrow):
    screens = page_of(hall, name), Screen(SharedScreen(hall, 1, "http://laptop"))
    for screen in screens:
        screen.receive({"do": "catch-up", "narrow": narrow})
    return [screen.frame for screen in screens]


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("players", [4, 9])
def test_not_a_byte_of_a_page_depends_on_others_cards_or_sealed_bids(hall, players, narrow):
    shared = dealt(hall, SEALED.replace(players=players), (0, 1, 3))
    start, pages = shared.playing.game, []
    first, second, *rest, last = start.round.dealt
    for bid, hands in ((0, (first, second, *rest, last)), (2, (last, second, *rest, first))):
        swapped = replace(start.round, dealt=hands, hands=hands)
        shared.playing.game, shared.playing.sealed = replace(start, rounds=(swapped,)), {}
        shared.playing.makers = [[]]
        for person in (CY, ADA):
            shared.move(person, shared.position(0), bid)
        pages.append(frames(hall, "Bo", narrow))
        assert "bid sealed" in pages[-1][0]["html"]
    assert pages[0] == pages[1]


def test_a_finished_round_stays_on_show_and_then_gives_way_by_itself(hall):
    shared, page = dealt(hall), page_of(hall, "Ada")
    while len(shared.playing.game.rounds) == 1:
        step(shared)
    page.look()
    assert "Next round" in page.frame["html"]
    assert page.pause()
    page.pace()
    assert "Round 2 of 2" in page.frame["html"]
    assert page.pause() is None


def test_the_showdown_is_dealt_once_for_everybody(hall):
    finish(dealt(hall, oh.BROAD_STREET.replace(players=3, shape=[1])))
    ada, bo = page_of(hall, "Ada"), page_of(hall, "Bo")
    ada.do("show_down")
    bo.look()
    assert "make-believe" in bo.frame["html"]
    assert "show_down" not in bo.frame["html"] + ada.frame["html"]


def test_a_review_outlasts_the_next_deal_the_table_and_a_restart(hall):
    finish(shared := dealt(hall))
    page, first = Page(GuestPanel(hall, ADA)).click("Review my game").settle(), shared.playing.game
    shared.deal()
    assert "points came from" in page.look().settle().text
    page.click(*page.find("back")).click("Scores").click("Review it").settle()
    hall.close_table(shared)
    later = Page(GuestPanel(Hall(hall.folder, hall.nights.folder), ADA)).click("Review it").settle()
    for each in (page, later):
        assert each.panel.games.review.review.views == last_views(first, 0)


def test_a_latecomer_is_never_told_of_a_bid_that_they_did_not_make(hall):
    shared = dealt(hall, SHORT.replace(shape=[3, 2]), seats=[0])
    while shared.playing.game.round.bids[1] is None:
        step(shared)
    hall.tables.sit(eve := guest(hall, "Eve").number, shared, 1)
    page = Page(GuestPanel(hall, eve))
    assert "Your seat bids" in page.text
    assert "Eve’s seat bids" in Page(GuestPanel(hall, ADA)).text
    finish_the_round(shared)
    assert "its points are not yours" in page.look().text
    assert "You bid" not in page.text
    finish(shared)
    points = shared.playing.game.rounds[1].points[1]
    page = Page(GuestPanel(hall, eve))
    assert f"You played 1 round by yourself, for {points} point" in page.text
    assert f"Where your {points} points came from" in page.click("Review my game").settle().text
    bids = [d.round for d in page.panel.games.review.review.judged if d.view.bidding]
    assert bids == [2]


def test_one_who_made_no_move_has_no_review(hall):
    (shared := dealt(hall)).stand_in(0)
    finish(shared)
    assert "You made no move" in Page(GuestPanel(hall, ADA)).click("Review my game").settle().text


def test_the_host_shows_both_codes_and_changes_a_name(hall):
    step(shared := dealt(hall))
    host, ada = Page(HostPanel(hall, SHORT, "http://laptop", "t0ken")), Page(GuestPanel(hall, ADA))
    assert f"http://laptop/?code={hall.register.code}" in host.panel.frame["html"]
    assert "http://laptop/?token=t0ken" in host.click("Score pad").panel.frame["html"]
    host.click("Names").fill(who=ADA, called="bo")
    assert "Somebody else is called Bo" in host.click("Rename").text
    assert "Ada is now Adah" in host.fill(called="Adah").click("Rename").text
    assert "Table 1 · Adah" in ada.look().text
    assert shared.playing.seats_played() == {(ADA, 0): 1}


def test_a_newcomer_is_told_when_every_seat_is_taken_and_names_stay_text(hall):
    shared = hall.open_table(SHORT.replace(players=2), Choices())
    for seat, name in enumerate(["<img src=x>", "Bo"]):
        hall.tables.sit(guest(hall, name).number, shared, seat)
    guest(hall, "Cy")
    assert "Every seat is taken" in (lobby := page_of(hall, "Cy").frame["html"])
    shared.deal()
    assert "<img" not in lobby + "".join(frame["html"] for frame in frames(hall, "Bo", True))


def hosting(hall):
    return Page(HostPanel(hall, SHORT, "http://laptop", "t0ken"))


def test_the_host_can_seat_any_of_200_who_wait_and_the_page_stays_small(hall):
    tables = [hall.open_table(SHORT, Choices()) for _ in range(10)]
    with hall.changing_register() as register:
        waiting = [register.add(f"Guest {999 - n}").number for n in range(200)]
    hall.tables.present = frozenset(waiting)
    host = hosting(hall)
    assert "Guest 989 and 189 others" in host.text
    host.click(host.find("choose")[6])
    assert host.fields["who"]["options"] == ["", *map(str, reversed(waiting))]
    assert host.panel.frame["html"].count("Guest 800") == 1
    assert "Choose who is to have the seat" in host.click("Give the seat").text
    host.fill(who=waiting[-1]).click("Give the seat")
    assert tables[1].names == ["", "", "Guest 800", ""]
    assert "who" not in host.fields

    host.click(host.find("choose")[0]).fill(who=waiting[100])
    hall.tables.sit(waiting[100], tables[9], 0)
    assert "Choose who is to have the seat" in host.look().click("Give the seat").text
    assert not any(tables[0].sitters)


def test_a_stand_in_stays_through_the_next_deal_and_a_restart_until_the_seat_is_given_back(hall):
    (shared := dealt(hall)).stand_in(0)
    finish(shared)
    assert "A bot has your seat" in Page(GuestPanel(hall, ADA)).text
    assert "a bot will play" in hosting(hall).text
    hosting(hall).click("Deal another game")
    hall = Hall(hall.folder, hall.nights.folder)
    (shared,) = hall.tables
    assert shared.playing.people == [2]
    finish(shared)
    assert shared.playing.main_seat_of(ADA) is None
    hosting(hall).click("Give the seat back").click("Deal another game")
    assert shared.playing.people == [0, 2]


def test_between_games_a_stand_in_ends_when_its_person_takes_this_seat_or_another(hall):
    shared = dealt(hall)
    shared.stand_in(0)
    shared.stand_in(2)
    finish(shared)
    Page(GuestPanel(hall, ADA)).click("Take my seat back")
    hall.tables.sit(BO, shared, 1)
    assert not shared.standing_in


def test_each_game_draws_its_first_dealer_by_lot(hall):
    shared = dealt(hall, SHORT.replace(players=2, shape=[1]), seats=[0])
    dealers = ""
    for _ in range(60):
        finish(shared)
        shared.deal()
        dealers += str(shared.playing.game.round.dealer)
    assert "00" in dealers or "11" in dealers  # as it never is, if the deal only moves left
    assert set(dealers) == {"0", "1"}


@pytest.mark.parametrize("rules", [SHORT, SEALED])
def test_everybody_is_told_the_lot_until_the_first_bids_are_in_and_a_restart_keeps_it(hall, rules):
    shared = hall.open_table(rules, Choices())
    hall.tables.sit(guest(hall, "Ada").number, shared, 0)
    shared.deal()
    dealer = shared.playing.game.round.dealer
    hall = Hall(hall.folder, hall.nights.folder)
    (shared,) = hall.tables
    name = shared.playing.names[dealer]
    while shared.playing.game.round.bidding:
        own, screen = (frame["say"] for frame in frames(hall, "Ada", True))
        assert f"First dealer, by lot: {name if dealer else 'You'}." in own
        assert f"First dealer, by lot: {name}." in screen
        step(shared)
    finish_the_round(shared)
    assert "by lot" not in frames(hall, "Ada", True)[0]["say"]


def test_every_qr_code_says_to_use_the_camera(hall):
    hall.open_table(SHORT, Choices())
    host = hosting(hall)
    pages = [host.text, Page(SharedScreen(hall, 1, "http://laptop")).text]
    pages += [host.click(drawer).text for drawer in ("Score pad", "Host from your phone")]
    assert all("use the Camera" in page for page in pages)
    panels = Path(oh.__file__).parent / "panels"
    drawing = [path.name for path in panels.rglob("*.py") if "qr_code" in path.read_text("utf-8")]
    assert drawing == ["invitation.py"]


def test_in_a_tie_you_are_named_first():
    shown = Mock(game=Mock(leaders=(0, 1), totals=(11, 11, 0)), game_names=("Ada", "You", "Cy"))
    assert outcome(shown) == "Game over. You and Ada tie with 11 points."


def test_a_review_that_cannot_be_opened_says_why_once_and_can_be_asked_for_again(hall):
    finish(shared := dealt(hall))
    hall.close_table(shared)
    page = page_of(hall, "Ada")
    (kept,) = (hall.folder / "finished").glob("*.json")
    content = kept.read_bytes()
    for written, opens in ((b"{", False), (content, True)):
        kept.write_bytes(written)
        page.do("games.earlier")
        page.work(Urgency.FIRST_ANSWER)
        assert ("is damaged" in page.frame["html"]) != opens
        assert "Opening the review" not in page.frame["html"]
        assert bool(page.panel.games.review) == opens
