import json
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.room import places
from ohhell_lab.table.hall import Hall
from ohhell_lab.table.open_tables import MAX_TABLES
from ohhell_lab.table.shared import Choices
from tests.people import (
    ADA,
    BO,
    CY,
    SEALED,
    SHORT,
    dealt,
    finish,
    finish_the_round,
    full_disk,
    guest,
    step,
)

SAVED = Path(__file__).parent.parent / "saved"


@pytest.fixture
def reopen(tmp_path):
    return lambda: Hall(tmp_path / "tables", tmp_path / "nights")


def test_bots_fill_the_other_seats_under_names_that_are_nobody_s(reopen):
    table = dealt(reopen()).playing
    assert (table.names, table.people) == (["Ada", "Bot Cy", "Bo", "Bot Dee"], [0, 2])


def test_nobody_moves_for_another_and_a_late_move_changes_nothing(reopen):
    shared = dealt(reopen())
    start = shared.position(0)
    for person in (BO, 0, 99):
        with pytest.raises(oh.IllegalMove):
            shared.move(person, start, 0)
    for bid in (1, 2):
        shared.move(ADA, start, bid)
    assert shared.playing.game.round.bids == (1, None, None, None)


def test_sealed_bids_are_made_in_any_order_and_outlast_a_restart(reopen):
    shared = dealt(reopen(), SEALED, (0, 2, 3))
    position = shared.position(3)
    shared.move(CY, position, 2)
    shared.move(BO, position, 1)
    with pytest.raises(oh.IllegalMove, match="sealed"):
        shared.move(BO, position, 0)
    shared = reopen().tables.by_number[1]
    assert shared.to_move == [0]
    assert [shared.view(seat).bids.count(None) for seat in range(4)] == [4, 4, 3, 3]
    assert [bool(shared.view(seat).legal_moves()) for seat in (0, 2, 3)] == [True, False, False]
    shared.move(ADA, position, 0)
    shared.move_bot()
    bids = shared.playing.game.round.bids
    assert (bids[0], bids[2:], shared.playing.sealed) == (0, (1, 2), {})


@pytest.mark.parametrize("rules", [SHORT, SEALED.replace(blind=True)])
def test_a_restart_after_any_move_gives_the_same_game_and_one_night(reopen, tmp_path, rules):
    straight = dealt(Hall(tmp_path / "other", tmp_path / "other nights"), rules)
    finish(straight)
    dealt(reopen(), rules)
    while (shared := reopen().tables.by_number[1]).under_way:
        while shared.playing.bot_to_move:
            shared.move_bot()
        if shared.under_way:
            step(shared)
    assert shared.playing.game == straight.playing.game
    (night,) = (tmp_path / "nights").glob("*.json")
    assert tuple(oh.ScorePad.open(night).totals.values()) == straight.playing.game.totals
    assert (
        oh.load(tmp_path / "tables" / "finished" / f"{shared.playing.name}.json")
        == straight.playing.game
    )


def test_the_showdown_follows_the_night_into_the_season_unless_the_host_has_altered_it(reopen):
    hall = reopen()
    finish(shared := dealt(hall, oh.BROAD_STREET.replace(players=3, shape=[1])))
    shared = reopen().tables.by_number[1]
    shared.playing.pad.show_down()
    shared.changed()
    kept = oh.ScorePad.open(hall.nights.folder / shared.playing.night)
    assert kept.night.showdown == shared.playing.pad.night.showdown is not None
    kept.rename("Ada", "Adah")
    shared.playing.pad.doodle("plane", 0.5, 0.5)
    shared.changed()
    assert (oh.ScorePad.open(kept.file).night, shared.unsaved) == (kept.night, "")


def test_undo_is_off_by_default_and_never_takes_back_another_person_s_move(reopen):
    shared = dealt(reopen())
    step(shared)
    assert not shared.may_undo(0)
    shared.choose(Choices(undo=True))
    step(shared)
    assert [shared.may_undo(seat) for seat in (0, 2)] == [True, False]
    step(shared)
    with pytest.raises(oh.OhHellError, match="only your last move"):
        shared.undo(ADA)
    shared.undo(BO)
    assert len(shared.playing.game.round.moves) == 2


def test_a_sealed_bid_cannot_be_undone_once_the_others_are_seen(reopen):
    shared = dealt(reopen(), SEALED, undo=True)
    while shared.sealing:
        step(shared)
    assert not any(map(shared.may_undo, range(4)))


def test_a_bot_stands_in_and_gives_the_seat_back(reopen):
    dealt(reopen()).stand_in(0)
    shared = reopen().tables.by_number[1]
    with pytest.raises(oh.IllegalMove, match="A bot is playing for you"):
        shared.move(ADA, shared.position(0), 0)
    shared.move_bot()
    shared.stand_in(0, False)
    assert (shared.playing.people, shared.playing.names[0]) == ([0, 2], "Ada")


def test_a_latecomer_takes_a_bot_s_cards_but_nobody_sees_two_hands_in_a_round(reopen):
    hall = reopen()
    shared = dealt(hall)
    hall.tables.sit(guest(hall, "Eve").number, shared, 1)
    assert (shared.playing.names[1], shared.playing.people) == ("Eve", [0, 1, 2])
    shared.leave(ADA)
    shared = (hall := reopen()).tables.by_number[1]
    with pytest.raises(oh.OhHellError, match="seen another seat"):
        hall.tables.sit(ADA, shared, 3)
    finish_the_round(shared)
    hall.tables.sit(ADA, shared, 3)
    assert shared.names == ["", "Eve", "Bo", "Ada"]


def test_a_name_in_use_moves_to_a_new_phone_only_on_the_host_s_word(reopen):
    hall = reopen()
    old, spare = guest(hall, "O'Neil", form="form"), guest(hall, "Zed")
    assert guest(hall, "O'Neil", form="form").browsers == old.browsers
    hall.tables.sit(old.number, hall.open_table(SHORT, Choices()), 0)
    new = guest(hall, "o’neil")
    assert (new.name, bool(new.ticket), hall.register.claims) == ("O'Neil", True, {3: 1})
    assert guest(hall, "zed\u200b").number == spare.number
    with hall.changing_register() as register:
        places.move_to_phone(register, new.number)
    whose = [reopen().register.with_token(*each.browsers) for each in (old, spare, new)]
    assert whose == [None, None, old]


@pytest.mark.parametrize("name", ["you", "Bot Ada", " ", "x" * 61, "\u200b", "\u3164", "Y\u200bou"])
def test_a_name_that_would_confuse_is_refused(reopen, name):
    with pytest.raises(oh.OhHellError):
        guest(reopen(), name)


def test_past_the_limits_a_newcomer_is_told(reopen, monkeypatch):
    hall = reopen()
    for _ in range(MAX_TABLES):
        hall.open_table(SHORT, Choices())
    with pytest.raises(oh.OhHellError, match="50 tables at most"):
        hall.open_table(SHORT, Choices())
    monkeypatch.setattr(places, "MAX_GUESTS", 2)
    for name in ("Last year’s", "Ada", "Bo"):
        guest(hall, name)
    with pytest.raises(oh.OhHellError, match="limit of 2 people"):
        guest(hall, "Cy", here=[2, 3])


def test_a_damaged_table_is_named_and_left_alone_and_the_others_open(reopen):
    hall = reopen()
    dealt(hall)
    hall.open_table(SHORT, Choices())
    path = hall.folder / "table 1.json"
    path.write_text(damaged := json.dumps(json.loads(path.read_bytes()) | {"holders": [1]}))
    hall = reopen()
    assert "table 1.json is damaged" in hall.unreadable[1]
    assert (hall.open_table(SHORT, Choices()).number, path.read_text()) == (3, damaged)


def test_a_game_that_ends_on_a_full_disk_is_saved_once_there_is_room(reopen):
    hall = reopen()
    shared = dealt(hall)
    with full_disk():
        finish(shared)
        for replacing in (shared.deal, lambda: hall.close_table(shared)):
            with pytest.raises(oh.FileError, match="disk is full"):
                replacing()
    assert "cannot be written" in shared.unsaved
    hall.tables.watch((), None)
    assert (shared.unsaved, reopen().tables.by_number[1].playing.game) == ("", shared.playing.game)
    assert len(oh.season(hall.nights.folder).pads) == 1


def test_two_games_that_are_alike_are_both_kept(reopen):
    hall = reopen()
    for _ in range(2):
        finish(shared := dealt(hall))
        hall.close_table(shared)
    assert len(oh.season(hall.nights.folder).pads) == len(reopen().games_of(ADA)) == 2


def test_closing_a_table_sets_its_unfinished_game_aside(reopen):
    hall = reopen()
    step(shared := dealt(hall))
    hall.close_table(shared)
    assert list(reopen().tables) == []
    assert oh.load(hall.folder / "closed" / f"{shared.playing.name}.json") == shared.playing.game


def test_a_night_and_a_saved_game_give_each_person_only_what_they_did(reopen):
    hall = reopen()
    shared = dealt(hall, SHORT.replace(shape=[2, 2, 2]))
    finish_the_round(shared)
    while shared.playing.game.round.bidding:
        step(shared)
    shared.leave(ADA)
    hall.tables.sit(guest(hall, "Eve").number, shared, 0)
    finish(shared)
    first, second, third = (played.points[0] for played in shared.playing.game.rounds)
    (pad,) = oh.season(hall.nights.folder).pads
    lines = [played.players[0] for played in pad.rounds]
    assert (lines[0], lines[1][:4], lines[2]) == ("Ada", "Bot ", "Eve")
    assert [pad.totals[name] for name in lines] == [first, second, third]
    (path,) = (hall.folder / "finished").glob("*.json")
    leaks = oh.leaks(path, seat=0)
    assert leaks["decisions"][leaks.index.str.contains("bid")].sum() == 1


def test_players_keep_their_seats_if_the_register_is_lost(reopen):
    hall = reopen()
    step(dealt(hall))
    (hall.folder / "guests.json").unlink()
    hall = reopen()
    assert (guest(hall, "Zed").number, guest(hall, "Bo").number) == (3, BO)
    assert hall.tables.by_number[1].names == ["Ada", "", "Bo", ""]


def put_back(folder, version, spelt=str):
    folder.mkdir()
    for kept, name in (("table", "table 1"), ("guests", "guests")):
        text = (SAVED / f"{kept}-{version}.json").read_text("utf-8")
        (folder / f"{name}.json").write_text(spelt(text), "utf-8")


@pytest.mark.parametrize("version", [1, 2])
def test_the_kept_files_open_whole(reopen, tmp_path, version):
    put_back(tmp_path / "tables", version)
    for hall in (reopen(), reopen()):
        shared, register = hall.tables.by_number[1], hall.register
        assert (register.names, register.claims) == ({1: "Ada", 2: "Bo", 3: "Cy"}, {4: BO})
        assert register.with_token("d7fa83a2b8559807e9247ac0256f59a1").number == BO
        assert (shared.sitters, shared.standing_in) == ((ADA, 0, BO, CY), {3})
        assert (shared.playing.sealed, shared.choices) == ({2: (1, BO)}, Choices(hints=True))


def test_an_older_club_with_both_spellings_of_a_name_keeps_both_people(reopen, tmp_path):
    def spelt(text):
        return text.replace('"Ada"', '"O\'Neil"').replace('"Cy"', '"O’Neil"')

    put_back(tmp_path / "tables", 1, spelt)
    finish(shared := (hall := reopen()).tables.by_number[1])
    assert (shared.sitters, shared.unsaved) == ((ADA, 0, BO, CY), "")
    assert "O'Neil" in oh.season(hall.nights.folder).standings().index
