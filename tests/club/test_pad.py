import csv
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohhell_lab as oh
from ohhell_lab.storage.guarded import Conflict
from tests.damage import spoilt

SAVED = Path(__file__).parent.parent / "saved" / "pad-1.json"
RULES = oh.BROAD_STREET.replace(shape=[3, 2, 1, 2])


@pytest.fixture
def pad(tmp_path):
    pad = oh.ScorePad(["Ada", "Bo", "Cy"], RULES, file=tmp_path / "night.json")
    pad.enter(bids=[2, 1, 1], won=[2, 1, 0])
    return pad


def test_the_deal_moves_left_and_the_bidding_follows(pad):
    assert [played.dealer for played in pad.rounds] == ["Cy", "Ada", "Bo", "Cy"]
    assert (pad.round.bidding_order, pad.round.turn) == (("Bo", "Cy", "Ada"), "Bo")


def test_the_hook_is_kept_but_what_really_happened_can_be_recorded(pad):
    pad.enter(pd.Series({"Cy": 0, "Bo": 1}))
    assert pad.round.barred("Ada", pad.rules) == 1
    with pytest.raises(oh.IllegalMove, match="Ada, dealing, must bid something else"):
        pad.bid("Ada", 1)
    pad.correct(2, {"Ada": 1})
    pad.enter(won=[1, 1, 0])
    assert pad.remarks == ["Round 2 broke the hook: its bids add up to its 2 tricks."]


def test_a_blank_is_never_a_zero(pad):
    pad.enter([0, 0, 0], [2, 0, None])
    assert pad.totals == {"Ada": 12, "Bo": 11, "Cy": -1}
    pad.win("cy", 0)
    assert pad.totals == {"Ada": 2, "Bo": 21, "Cy": 9}


@pytest.mark.parametrize(
    ("slip", "refusal"),
    [
        (lambda pad: pad.enter([0, 0, 0], [1, 0, 0]), "add up to 1, but with 2 cards"),
        (lambda pad: pad.enter([0, 0, 0], [2, 1, None]), "add up to 3"),
        (lambda pad: pad.bid("Bo", 3), "Bo cannot bid 3 tricks with 2 cards"),
        (lambda pad: pad.bid("Bo", True), "whole number"),
        (lambda pad: pad.bid("Al", 0), "Al is not playing"),
        (lambda pad: pad.win("Bo", 0), "no bid"),
        (lambda pad: pad.enter([0, 0]), "one number each"),
        (lambda pad: pad.correct(4, [0, 0, 0]), "Round 2 needs all its bids"),
        (lambda pad: pad.correct(1, cards=2), "add up to 3"),
        (lambda pad: pad.enter({0, 1, 2}), "no order"),
        (lambda pad: pad.to_csv(pad.file), "could be a saved night"),
        (lambda pad: pad.show_down("AS KS QS JS 10S"), "by name"),
        (lambda pad: oh.Season([[pad]]), "one list"),
        (lambda pad: oh.season_chart(pad), "Give a season"),
        (lambda pad: pad.join("ADA"), "at the table already"),
        (lambda pad: pad.rename("Bo", "ada"), "Two players are called"),
        (lambda pad: pad.doodle("boat", 0, 0), "plane, tank"),
        (lambda pad: pad.doodle("tank", 2, 0), "from 0 to 1"),
        (lambda pad: pad.show_down({"Ada": "AS KS"}), "Ada has 2 cards"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(pad, slip, refusal):
    before = pad.night, pad.file.read_bytes()
    with pytest.raises(oh.OhHellError, match=refusal):
        slip(pad)
    assert (pad.night, pad.file.read_bytes()) == before


def test_a_correction_moves_the_later_leaders_and_penalties(pad):
    pad.enter([0, 0, 0], [1, 1, 0])
    assert pad.totals == {"Ada": 7, "Bo": 10, "Cy": 9}
    pad.correct(1, won=[1, 1, 1])
    assert pad.totals == {"Ada": -2, "Bo": 6, "Cy": 21}
    pad.undo()
    assert (pad.totals["Ada"], pad.leaders) == (7, ("Bo",))


def test_totals_follow_the_person(pad):
    pad.join("Dee", after="Ada")
    pad.leave("Ada")
    assert (pad.round.players, pad.round.dealer) == (("Dee", "Bo", "Cy"), "Dee")
    assert (pad.leaders, "Dee" in pad.places) == (("Bo",), False)
    pad.enter([2, 1, 0], [2, 0, 0])
    pad.join("Ada")
    pad.rename("Dee", "Di")
    assert pad.totals == {"Ada": 12, "Di": 12, "Bo": 6, "Cy": 9}
    assert pad.places == {"Ada": 1, "Di": 1, "Cy": 3, "Bo": 4}
    assert [played.dealer for played in pad.rounds] == ["Cy", "Di", "Bo", "Cy"]


def test_a_game_may_end_early_and_be_taken_up_again(pad, tmp_path):
    pad.bid("Bo", 1)
    pad.end()
    assert (pad.over, pad.night.winners) == (True, ("Ada",))
    pad.to_csv(tmp_path / "early.csv")
    assert oh.read_scores(tmp_path / "early.csv")[0].night.winners == ("Ada",)
    pad.end(False)
    assert pad.round.bids == {"Bo": 1}


def test_ten_tricks_and_more():
    pad = oh.ScorePad(["Ada", "Bo"], oh.CLASSIC.replace(shape=[26], players=2))
    pad.enter([14, 10], [14, 12])
    assert pad.totals == {"Ada": 24, "Bo": 0}


def test_every_entry_is_saved_at_once_and_can_still_be_undone(pad):
    pad.bid("Bo", 2)
    again = oh.ScorePad.open(pad.file)
    assert again.night == pad.night
    again.undo()
    assert oh.ScorePad.open(pad.file).round.bids == {}


def test_every_kind_of_change_is_undone_after_a_restart(pad):
    nights = []
    for change in (
        lambda: pad.correct(1, won=[1, 1, 1]),
        lambda: pad.join("Dee", after="Ada", score=7),
        lambda: pad.reseat(["Bo", "Ada", "Cy", "Dee"]),
        lambda: pad.adjust("Bo", -5, "side bet"),
        lambda: pad.rename("Bo", "Bob"),
        lambda: pad.add_round(4),
        lambda: pad.change_rules(pad.rules.replace(scoring="five")),
        lambda: pad.end(),
        lambda: pad.show_down(seed=1),
        lambda: pad.doodle("tank", 0.5, 0.5),
    ):
        nights.append(pad.night)
        change()
    for night in reversed(nights):
        (again := oh.ScorePad.open(pad.file)).undo()
        assert again.night == night


def test_a_pad_with_no_history_undoes_an_entry_at_a_time(pad, tmp_path):
    (copy := oh.ScorePad.of(pad.night)).save(tmp_path / "copy.json")
    copy.undo()
    assert copy.round.won == {"Ada": 2, "Bo": 1}


def test_a_bonus_counts_at_once_and_moves_only_later_leaders(pad):
    totals, leaders = pad.totals, pad.leaders
    pad.bid("Bo", 1)
    pad.adjust("cy", 50, "=a run of three")
    assert (pad.totals, pad.leaders) == (totals | {"Cy": totals["Cy"] + 50}, leaders)
    pad.enter([0, 1, 0], [0, 2, 0])
    assert pad.leaders == ("Cy",)
    assert "Round 2: Cy +50 (=a run of three)" in pad.to_svg()
    assert ",'=a run of three" in pad.to_csv()
    pad.rub_out_adjustment(1)
    assert pad.totals["Cy"] == totals["Cy"] + 10
    for points, reason, why in ((0, "", "above zero"), (1.5, "", "whole"), (1, "x" * 61, "reason")):
        with pytest.raises(oh.OhHellError, match=why):
            pad.adjust("Cy", points, reason)


def test_a_latecomer_s_start_new_seats_and_an_extra_round_reach_the_csv(tmp_path):
    pad = oh.ScorePad(["Ada", "Bo", "Cy"], oh.BROAD_STREET.replace(shape=[1, 1]))
    pad.adjust("Bo", 3, "handicap")
    pad.enter([1, 0, 1], [1, 0, 0])
    pad.join("Dee", score=20)
    pad.reseat(["Ada", "Cy", "Bo", "Dee"])
    assert (pad.round.bidding_order, pad.leaders) == (("Dee", "Ada", "Cy", "Bo"), ("Dee",))
    pad.enter({"Ada": 0, "Cy": 0, "Bo": 1, "Dee": 1}, {"Ada": 0, "Cy": 0, "Bo": 1, "Dee": 0})
    assert (pad.over, pad.rounds[0].players) == (True, ("Ada", "Bo", "Cy"))
    pad.add_round(3)
    assert (pad.over, pad.round.cards, pad.round.dealer) == (False, 3, "Dee")
    assert pad.totals == {"Ada": 21, "Bo": 24, "Cy": 9, "Dee": 15}
    pad.to_csv(tmp_path / "out.csv")
    pad.to_csv(tmp_path / "out.csv")
    (back,) = oh.read_scores(tmp_path / "out.csv", oh.BROAD_STREET)
    assert (back.totals, back.adjustments) == (pad.totals, pad.adjustments)
    assert back.remarks == ["Dee has no entry for round 1, and is taken to have sat out."]
    assert oh.Season([pad]).standings().points.to_dict() == pad.totals
    with pytest.raises(oh.OhHellError, match="once, in their new order"):
        pad.reseat(["Ada", "Ada", "Bo", "Cy"])
    pad.end()
    with pytest.raises(oh.OhHellError, match="ended early"):
        pad.add_round()


def test_two_pads_on_one_file_do_not_overwrite_each_other(pad):
    other = oh.ScorePad.open(pad.file)
    pad.bid("Bo", 2)
    with pytest.raises(Conflict, match="changed somewhere else"):
        other.bid("Bo", 0)
    assert other.reload()
    other.bid("Cy", 1)
    assert oh.ScorePad.open(pad.file).round.bids == {"Bo": 2, "Cy": 1}
    with pytest.raises(Conflict, match="there already"):
        oh.ScorePad(["Al", "Di"], file=pad.file)


def test_of_pads_that_write_at_one_moment_just_one_succeeds(pad):
    with ThreadPoolExecutor(8) as pool:
        rivals = [oh.ScorePad.open(pad.file) for _ in range(8)]
        tries = [pool.submit(rival.doodle, "tank", n / 8, 0) for n, rival in enumerate(rivals)]
    assert [attempt.exception() for attempt in tries].count(None) == 1


def test_what_is_exported_reads_back_the_same(pad, tmp_path):
    pad.rename("Ada", "=1+1")
    pad.rename("Bo", "'@Bo")
    pad.join("<b>Zoë</b>", after="=1+1")
    pad.enter([0, 0, 0, 0], [1, 1, 0, 0])
    pad.leave("Cy")
    pad.bid("'@Bo", 1)
    text = pad.to_csv(tmp_path / "out.csv")
    cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
    (back,) = oh.read_scores(tmp_path / "out.csv", RULES)
    assert (back.names, back.rounds, back.totals) == (pad.names, pad.rounds, pad.totals)
    assert back.score_column == "by round and running"


@pytest.mark.parametrize("scoring", oh.SCORINGS)
def test_the_pad_scores_as_the_rule_book_does(scoring):
    game = oh.Game.new(oh.CLASSIC.replace(peak=3, scoring=scoring), seed=3, dealer=1)
    bot = oh.bot("random", seed=1)
    while not game.over:
        game = game.after(bot(game.view()))
    assert tuple(oh.ScorePad.from_game(game, ["A", "B", "C", "D"]).totals.values()) == game.totals


def test_a_pad_of_the_first_format_opens_whole():
    pad = oh.ScorePad.open(SAVED)
    assert pad.totals == {"Ada": 7, "Zoë": 10, "Bo": 10, "Cy": 9}
    assert (pad.round.bids, pad.night.pen, pad.night.title) == ({"Bo": 1}, "green", "Friday")
    assert pad.night.doodles == (("tank", 0.5, 0.25, "green"),)
    assert pad.night.showdown.winners == ("Cy",)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data())
def test_a_damaged_pad_is_refused_or_still_adds_up(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(spoilt(json.loads(SAVED.read_bytes()), data)))
    try:
        pad = oh.ScorePad.open(path)
    except oh.FileError:
        return
    assert all(sum(r.won.values()) == r.cards for r in pad.rounds if r.over)
    assert set(pad.totals) == set(pad.names) >= set(getattr(pad.night.showdown, "hands", ()))


@pytest.mark.parametrize(
    "before",
    [oh.BROAD_STREET, oh.Rules(shape="fixed", rounds=3), oh.Rules(target=90, rounds=30, peak=9)],
)
@pytest.mark.parametrize("after", ["classic", oh.Rules(decks=1, target=50, shape=[2], hook=False)])
def test_other_rules_leave_the_players_and_the_hand_sizes(before, after):
    pad = oh.ScorePad([f"P{n}" for n in range(9)], before)
    pad.change_rules(after)
    assert (pad.rules.players, pad.rules.sizes) == (9, before.sizes)
    assert (pad.rules.scoring.name, pad.rules.hook) == ("classic", after == "classic")


def test_a_title_and_a_date_are_kept_exported_and_undone(tmp_path):
    pad = oh.ScorePad(["Ada", "Bo"], file=tmp_path / "night.json")
    pad.enter([1, 1], [1, 0])
    pad.label(title="Friday", date="2026-03-14")
    pad.label(date=datetime(2026, 3, 13, 23, 30))
    pad.to_csv(tmp_path / "night.csv")
    again = oh.ScorePad.open(pad.file)
    for copy in (again, *oh.read_scores(tmp_path / "night.csv")):
        assert (copy.title, copy.date) == ("Friday", date(2026, 3, 13))
    assert "13 March 2026" in pad.to_svg()
    again.undo()
    assert again.date == date(2026, 3, 14)
    for wrong in ("03/04/2026", "2026-02-30", "0026-03-14", 3):
        with pytest.raises(oh.OhHellError, match="give one like 2026-03-14"):
            again.label(date=wrong)


def test_an_older_pad_has_the_date_in_its_file_s_name(tmp_path):
    shutil.copy(SAVED, tmp_path / "2026-03-14 game 2.json")
    assert oh.ScorePad.open(tmp_path / "2026-03-14 game 2.json").date == date(2026, 3, 14)
    assert oh.ScorePad.open(SAVED).date is None


def test_an_export_replaces_only_the_first_rounds_of_its_own_game(tmp_path):
    path, (friday, monday) = tmp_path / "night.csv", (oh.ScorePad(["Ada", "Bo"]) for _ in "12")
    friday.enter([1, 1], [1, 0])
    monday.enter([1, 1], [0, 1])
    friday.to_csv(path)
    friday.enter([1, 2], [1, 1])
    friday.label(title="Friday", date="2026-03-13")
    exported = friday.to_csv(path)
    with pytest.raises(oh.FileError, match=r"differs from this game in round 1 .*replace=True"):
        monday.to_csv(path)
    friday.undo()
    friday.undo()
    with pytest.raises(oh.FileError, match="in round 2"):  # the file has more than the pad
        friday.to_csv(path)
    assert path.read_bytes() == exported.encode()
    assert monday.to_csv(path, replace=True).encode() == path.read_bytes()


def test_an_export_that_was_edited_by_hand_is_replaced_only_on_request(tmp_path):
    pad = oh.ScorePad(["Ada", "Bo"])
    pad.enter([1, 1], [1, 0])
    for old, new in (("Bo,1,0,0,0", "Bo,0,0,10,10"), (",11,11", ",11,16"), ("\ufeff", "")):
        (path := tmp_path / "night.csv").write_bytes(pad.to_csv().replace(old, new).encode())
        with pytest.raises(oh.FileError, match="was not replaced"):
            pad.to_csv(path)
        assert pad.to_csv(path, replace=True).encode() == path.read_bytes()
    (tmp_path / "class.sqlite").write_text("not a sheet")
    with pytest.raises(oh.FileError, match="was not replaced"):
        pad.to_csv(tmp_path / "class.sqlite", replace=True)


def test_changes_made_before_the_first_save_are_undone_after_a_restart():
    pad = oh.ScorePad(["Ada", "Bo"])
    pad.adjust("Ada", 5)
    pad.save("pad.json")
    (again := oh.ScorePad.open("pad.json")).undo()
    assert again.adjustments == ()
