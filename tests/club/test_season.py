import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.cli import main
from ohhell_lab.club.spellings import Spellings
from ohhell_lab.odds.intervals import wilson

SHEETS = Path(__file__).parent / "sheets"


@pytest.fixture
def season(tmp_path):
    pad = oh.ScorePad(["ADA", "Bo"], oh.CLASSIC.replace(shape=[1, 1, 2]), file=tmp_path / "z.json")
    pad.enter([1, 1], [1, 0])  # Bo deals, and misses
    pad.enter([0, 0], [1, 0])  # Ada deals, and misses
    pad.join("Eve")
    pad.bid("Eve", 1)
    for name in ("names-across.csv", "eight-tricks-of-three.csv"):
        shutil.copy(SHEETS / name, tmp_path)
    (tmp_path / "~$lock.xlsx").write_text("Excel leaves these")
    return oh.season(tmp_path)


def test_standings_follow_the_person_across_pads_and_sheets(season):
    table = season.standings()
    assert table.points.to_dict() == {"Bo": 53, "Ada": 43, "Cy": 21, "Dee": 0, "Eve": 0}
    assert table.wins.tolist() == [1, 0, 0, 0, 0]
    assert table.place.isna().tolist() == [False] * 4 + [True]


def test_a_file_that_cannot_be_read_is_named_first(season):
    assert "eight-tricks-of-three.csv: line 11" in season.remarks[0]
    assert len(season.pads) == 2


def test_rates_and_habits(season):
    assert season.exact_rates("bid").loc[("Ada", 1)][["bids", "made"]].tolist() == [4, 0.75]
    assert season.exact_rates("cards").loc[("Dee", 2)].high == pytest.approx(0.658, abs=0.001)
    assert season.overbidding().loc["Cy"][["too_high", "too_low", "lean"]].tolist() == [0.6, 0, 0.6]
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=0.0001)


def test_only_rounds_with_a_known_dealer_count_towards_dealing(season):
    assert season.dealing().loc["all"].tolist() == [2, 0, 1, 10.5, 0.5]


@pytest.mark.parametrize("pads", [[], [oh.ScorePad(["Ada", "Bo"])]])
def test_a_season_with_no_finished_round_does_not_break(pads):
    season = oh.Season(pads)
    assert len(season.standings()) == 2 * len(pads)
    for table in (
        season.exact_rates("bid"),
        season.overbidding(),
        season.dealing(),
        season.against_bots(),
    ):
        assert table.empty
    assert "No round" in repr(oh.season_chart(season))


def test_the_sample_says_that_it_is_simulated_and_shows_its_players_habits():
    season = oh.season()
    assert "simulated" in repr(season)
    assert list(season.overbidding().index[[0, -1]]) == ["Bo", "Cy"]
    made = season.against_bots(deals=200, seed=1).made
    assert made["random bots"] < made["this club"] < made["club bots"]


def test_a_night_that_is_there_twice_counts_once_and_that_is_never_cut_off(tmp_path):
    (pad,) = oh.read_scores(SHEETS / "names-across.csv")
    pad.save(tmp_path / "z.json")
    for number in range(12):
        (tmp_path / f"a{number}.txt~").write_text("notes")
        pad.to_csv(tmp_path / f"b{number}.csv")
    season = oh.season(tmp_path)
    assert season.standings().points.to_dict() == pad.totals
    assert repr(season).count("is in z.json already. It is counted once") == 12
    assert len(oh.season(tmp_path, repeats=True).pads) == 13


def test_a_mistyped_folder_is_one_line_with_a_suggestion(tmp_path):
    (tmp_path / "club-nights").mkdir()
    with pytest.raises(oh.FileError, match=r"not a folder\. Did you mean .*club-nights") as refused:
        oh.season(tmp_path / "club-night")
    assert refused.value._render_traceback_() == [str(refused.value)]


def test_misses_with_no_count_are_rated_but_give_no_lean(tmp_path):
    shutil.copy(SHEETS / "made-or-missed.csv", tmp_path)
    season = oh.season(tmp_path)
    assert season.exact_rates().made.to_dict() == {"Ada": 1, "Bo": 0.5, "Cy": 0}
    assert season.overbidding().empty


def one_round(folder, name, names, **more):
    pad = oh.ScorePad(names, oh.CLASSIC.replace(shape=[1]), file=folder / name, **more)
    pad.enter([1] * len(names), [1] + [0] * (len(names) - 1))
    return pad


def test_merged_spellings_count_as_one_unless_they_played_each_other(tmp_path):
    shutil.copy(SHEETS.parent.parent / "saved" / "spellings-1.json", tmp_path / ".spellings")
    for number, names in enumerate((["Kat", "Bo"], ["KATH", "Cy"], ["Katherine", "Di"])):
        one_round(tmp_path, f"{number}.json", names).adjust(names[0], 1)
    assert oh.season(tmp_path).standings().loc["Katherine", "games":"wins"].tolist() == [
        3,
        3,
        36,
        3,
    ]
    one_round(tmp_path, "both.json", ["Kath", "Katherine"])
    points = oh.season(tmp_path).standings().points
    assert (points["Katherine"], points["KATH"]) == (36, 11)


def test_a_merge_shows_that_two_copies_are_one_game(tmp_path):
    for name in ("Kath", "Katherine"):
        one_round(tmp_path, f"{name}.json", [name, "Bo"])
    assert len(oh.season(tmp_path).pads) == 2
    Spellings(tmp_path).merge("Kath", "Katherine")
    assert oh.season(tmp_path).standings().points.to_dict() == {"Katherine": 11, "Bo": 0}


def test_spellings_that_were_merged_into_each_other_are_one_member():
    pads = [oh.ScorePad([name, "Bo"]) for name in ("Al", "Alan")]
    assert oh.Season(pads, merged={"Al": "Alan", "Alan": "Al"}).players == ["Al", "Bo"]


def test_damaged_spellings_are_named_and_left_alone(tmp_path):
    one_round(tmp_path, "a.json", ["Ada", "Bo"])
    (tmp_path / ".spellings").write_text("{")
    assert ".spellings is damaged" in oh.season(tmp_path).remarks[0]
    with pytest.raises(oh.FileError, match="damaged"):
        Spellings(tmp_path).merge("Al", "Ada")
    assert (tmp_path / ".spellings").read_text() == "{"


def test_short_games_with_the_same_entries_are_told_apart_by_title_or_date(tmp_path):
    one_round(tmp_path, "a.json", ["Ada", "Bo"], date="2026-01-02").to_csv(tmp_path / "copy.csv")
    one_round(tmp_path, "b.json", ["Ada", "Bo"], date="2026-01-09", title="Heat")
    one_round(tmp_path, "c.json", ["Ada", "Bo"], date="2026-01-09", title="Final")
    assert [file for file, _ in oh.season(tmp_path).files] == ["a.json", "b.json", "c.json"]


def test_the_sample_stands_in_only_until_there_is_a_night(tmp_path):
    assert "simulated" in repr(oh.season(tmp_path / "nights", or_sample=True))
    one_round(tmp_path / "nights", "a.json", ["Kim", "Lee"])
    assert oh.season(tmp_path / "nights", or_sample=True).players == ["Kim", "Lee"]


def test_the_command_prints_a_folder_s_standings(season, tmp_path, capsys):
    before = (tmp_path / "z.json").read_bytes()
    assert main(["score", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert "  1st  Bo       53       2     1      7.6        71%\n  2nd  Ada      43" in said
    assert "Left out: eight-tricks-of-three.csv: line 11" in said
    assert main(["score", str(tmp_path), "--scoring", "bonus=100 per_bid=0"]) == 0
    assert "1st  Bo      500" in capsys.readouterr().out
    assert (tmp_path / "z.json").read_bytes() == before


def test_the_command_refuses_a_folder_with_no_nights(tmp_path, capsys):
    assert main(["score", str(tmp_path)]) == 1
    assert "has no pad or sheet with a finished round" in capsys.readouterr().err


def test_a_chart_is_titled_with_what_it_finds():
    pad = oh.ScorePad(["Ada", "Bo"], oh.Rules(players=2, shape=[1] * 19 + [2], hook=False))
    pad.enter([0, 0], [0, 1])
    assert "share of bids, but every" in repr(oh.season_chart(oh.Season([pad])))
    for _ in range(18):
        pad.enter([0, 0], [0, 1])
    pad.enter([1, 1], [1, 1])
    season = oh.Season([pad])
    overall, by_bid, by_cards = (oh.season_chart(season, by) for by in (None, "bid", "cards"))
    assert "Ada made the largest share of bids, clearly more than Bo." in repr(overall)
    assert "50% of its bids of zero and 100% of its bids above zero." in repr(by_bid)
    assert "50% of its bids with 1 card and 100% of its bids with 2 cards." in repr(by_cards)
