import csv
import io
import json
import random
import re
import zipfile
from dataclasses import replace
from datetime import date, datetime
from itertools import zip_longest
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohhell_lab as oh
from ohhell_lab.cli import main
from ohhell_lab.club.sheets.preview import columns_in
from ohhell_lab.club.sheets.read import read_content

SHEETS = Path(__file__).parent / "sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_text("utf-8"))
LAYOUTS = ["one-row-a-bid.csv", "names-across.csv", "legal-pad.csv"]
HEAD = "Round,Cards,Player,Bid,Won\n"


def rules_for(name):
    return oh.CLASSIC.replace(scoring=EXPECTED[name]["scoring"])


def rows_of(name):
    return list(csv.reader((SHEETS / name).read_text("utf-8").splitlines()))


def written(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(*sheets, tabs=()):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows, tab in zip_longest(sheets, tabs):
        sheet = book.create_sheet(tab)
        for row in rows:
            sheet.append([int(c) if str(c).lstrip("-").isdigit() else c or None for c in row])
    book.save(content)
    return content.getvalue()


def read(content, rules=oh.CLASSIC):
    return read_content(content.encode() if isinstance(content, str) else content, "s", rules)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_totals_or_its_refusal(name):
    if "refused" in EXPECTED[name]:
        with pytest.raises(oh.FileError, match=EXPECTED[name]["refused"]):
            oh.read_scores(SHEETS / name, rules_for(name))
    else:
        pads, expected = oh.read_scores(SHEETS / name, rules_for(name)), EXPECTED[name]
        assert [pad.totals for pad in pads] == expected.get("games", [expected.get("totals")])
        assert not any("differ" in remark for pad in pads for remark in pad.remarks)


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


SAVED = {
    "semicolons": lambda rows: written(rows, delimiter=";"),
    "tabs in UTF-16": lambda rows: written(rows, "utf-16", delimiter="\t"),
    "UTF-16 with no mark": lambda rows: written(rows, "utf-16-be"),
    "a byte-order mark": lambda rows: written(rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: written(rows, lineterminator="\r"),
    "Excel's sep line": lambda rows: b"sep=;\r\n" + written(rows, delimiter=";"),
    "a title": lambda rows: written([["Friday, at Bo’s"], [], *rows], "cp1252", delimiter=";"),
    "empty rows": lambda rows: written([r for row in rows for r in (row, [""] * len(row), [])]),
    "a margin": lambda rows: written([["", *row, ""] for row in rows]),
    "stray spaces": lambda rows: written(each_cell(rows, lambda cell: f" {cell}\xa0")),
    "2.0": lambda rows: written(each_cell(rows, lambda c: f"{c}.0" if c.isdigit() else c)),
    "2,00": lambda rows: written(each_cell(rows, lambda c: f"{c},00" if c.isdigit() else c)),
    "a note below": lambda rows: written([*rows, [], ["Next week at Cy’s"]]),
    "xlsx": workbook,
    "xlsx with other sheets": lambda rows: workbook([["Rota"]], [["Title"], [], *rows], []),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(name, how):
    (pad,) = read(SAVED[how](rows_of(name)), rules_for(name))
    assert pad.rounds == oh.read_scores(SHEETS / name)[0].rounds
    assert pad.totals == EXPECTED[name]["totals"]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(("name", "top"), list(zip(LAYOUTS, (1, 2, 1), strict=True)))
def test_rows_may_come_in_any_order(name, top, seed):
    rows = rows_of(name)
    shuffled = rows[:top] + random.Random(seed).sample(rows[top:], len(rows) - top)
    (pad,) = read(written(shuffled), rules_for(name))
    assert pad.totals == EXPECTED[name]["totals"]


@pytest.mark.parametrize(
    "names",
    [
        ("=1+1", "<b>Al</b>"),
        ("Total", "Bid"),
        ("Cards", "Round"),
        ("NA", "None"),
        ("007", "Smith, J; Jr"),
        ("Иван", '小明 "👩‍💻"'),
        ("A/B", "Won"),
    ],
)
@pytest.mark.parametrize("name", LAYOUTS)
def test_any_name_at_all(name, names):
    new = dict(zip(("Ada", "Bo"), names, strict=True))
    (pad,) = read(written(each_cell(rows_of(name), lambda c: new.get(c, c))), rules_for(name))
    assert pad.totals == {new.get(n, n): t for n, t in EXPECTED[name]["totals"].items()}


@pytest.mark.parametrize(
    "text",
    [
        "TRICKS,Notes,call,NAME,hand\n1,ok,1,Ada,1\n0,,1,Bo,1\n2,,0,Ada,2\n0,,0,Bo,2",
        "Round,Tricks,PlayerName,Bid,Got\n1,1,Ada,1,1\n,,Bo,1,0\n2,2,ADA,0,2\n,,bo,0,0",
        "Cards,Who,Bid,Taken\n1,Ada,1,1\n1,Bo,1,0\n2,Bo,0,0\n2,Ada,0,2",
        HEAD + "1,1,Ada,1,1\n1,1,Bo,1,0\n" + HEAD + "2,2,Ada,0,2\n2,2,Bo,0,0\nTotal,3,,2,3",
        HEAD + "R1,1,Ada,1,1\nR2,2,Ada,0,2\nR1,1,Bo,1,0\nR2,2,Bo,0,0\n,,Total,2,3",
        "Round,Ada,,Bo,\n,Won,Bid,Won,Bid\n1,1,1,0,1\n2,2,0,0,0\nTotal,3,1,0,1",
        ",,Ada,,,Bo,,Notes\nHand,Bid,Won,Pts,Bid,Won,Pts\n1,1,1,11,1,0,0\n2,0,2,0,0,0,10\n,,,11,,,10",
        "Cards,Ada bid,Ada won,Bo bid,Bo won\n1,1,1,1,0\n2,0,2,0,0",
        "Round,Cards,Ada,Bo,Notes\n1,1,1/1,1/0,wow\n2,2,0/2,0/0,\nTotal,,11,10",
        "Round,1,2,Total\nCards,1,2\nAda,1/1,0 / 2,11\nBo,1/0,0/0,10\nTotal,2/1,0/2",
        ",1,2\nAda,1/1,0/2\nBo,1/0,0/0\nTotal,2,0",
        "Cards,Ada,Bo,Notes\n1,1-1,1-0,\n2,0:2,0:0,final",
        "Tricks,Bid Ada,Won Ada,Bid Bo,Won bo,Total bid,Total won\n1,1,1,1,0,2,1\n2,0,2,0,0,0,2",
        ",Ada,,Bo,,,,\nRound,B,W,B,W,B,W,Bids\n1,1,1,1,0,,,2\n2,0,2,0,0,,,0\n3\nPlace,1,,2",
        "Tricks,1,2\nAda,1/1,0/2\nBo,1/0,0/0\nTotal bids,2,0",
        "Date,Round,Your name,Bid,Tricks,Won?\n"
        "1/2/26 19:01,1,Ada,1,1,1\n1/2/26 19:02,1,Bo,1,0,0\n1/2/26 19:03,2,Ada,0,2,0\n,2,Bo,0,0,1",
        "Round,Dealer,Ada,Bo\n1,B,1/1,1/0,,Ada,11\n2,A,0/2,0/0,,Bo,10",
        "Player,Round 2,Round 1\nCards,2,1\nAda,0/2,1/1\nBo,0/0,1/0",
        "Cards,1,,2,\nName,Bid,Won,Bid,Won\nAda,1,1,0,2\nBo,1,0,0,0\nTotal,2,1,0,2",
        "Round,Tricks,Name,Bid,Made\n1,1,Ada,1,1\n1,1,Bo,1,0\n2,2,Ada,0,2\n2,2,Bo,0,0",
        "Cards,Name,Bid,Made\n1,Ada,1,1\n1,Bo,1,0\n2,Ada,0,0\n2,Bo,0,1",
        "Cards,Name,Bid,Made?\n1,Ada,1,TRUE\n1,Bo,1,FALSE\n2,Ada,0,FALSE\n2,Bo,0,TRUE",
        HEAD + "1,1,Ada.,1,1\n1,1,Bo,1,0\n2,2,Ada,0,2\n2,2,Bo,0,0",
        "Cards,Ada,Bo\n1,1/✓,1/✗\n2,0/✗,0/✓",
        "Cards,Ada,Bo\n1,1/1 (11),1/0* (0)\n2,*0/2 (11),0/0 (10)",
        "Cards,1,2\nAda bid,1,0\nAda won,1,2\nBo bid,1,0\nBo won,0,0",
        "Cards,,1,2\nAda,Bid,1,0\nAda,Tricks,1,2\nAda,Score,11,11\nBo,Bid,1,0\nBo,Tricks,0,0",
        "Cards,,Ada,Bo\n1,Bid,1,1\n,Won,1,0\n2,Bid,0,0\n,Won,2,0",
        "Player,Round,Cards,Bid,Won\nAda,1,1,1,1\n,2,2,0,2\nBo,1,1,1,0\n,2,2,0,0",
        "Manche;Cartes;Joueur;Annonce;Plis\n1;1;Ada;1;1\n1;1;Bo;1;0\n2;2;Ada;0;2\n2;2;Bo;0;0",
        "Ronde;Kaarten;Speler;Bod;Slagen\n1;1;Ada;1;1\n1;1;Bo;1;0\n2;2;Ada;0;2\n2;2;Bo;0;0",
        ",Ada,,Bo\nCartas,Apuesta,Bazas,Apuesta,Bazas\n1,1,1,1,0\n2,0,2,0,0",
        "Cards,Ada,Bo\n1,1/1,1/0\nCards,Ada,Bo\n2,0/2,0/0",
        "Cards,Ada,Bo\n1,1/1,1/0\n2,0/2,0/0\n\nSummary\nAda,11\nBo,10",
        "Cards,1,2\nAda,1/1,0/2\nBo,1/0,0/0\n\nAda,11\nBo,10",
        "Name,Cards,Bid,Won\nAda,1,1,1\nBo,1,1,0\nAda,2,0,2\nBo,2,0,0\nName,Total\nAda,11\nBo,10",
        HEAD + "1,1,Ada,1,1\n1,1,Bo,1,0\n2,2,Ada,0,2\n2,2,Bo,0,0\n1,Ada,11\n2,Bo,10",
        "Cards,Ada,Bo\n1,1/1,1/0\n2,0/2,0/0\nPlayer,Bids,Wins\nAda,1,3\nBo,1,0",
        "Cards,Name,Bid,Won,Bonus\n1,Ada,1,1,10\n1,Bo,1,0,\n2,Ada,0,2,0\n2,Bo,0,0,10",
        ",Ada,,Bo\n,11,,10\nCards,Bid,Won,Bid,Won\n1,1,1,1,0\n2,0,2,0,0",
        ",,Ada,,Bo\n,Total,11,,10\nRound,Cards,Bid,Won,Bid,Won\n1,1,1,1,1,0\n2,2,0,2,0,0",
        ",Ada,,Bo\nTotal,,11,,10\nPlace,1,,2\nCards,Bid,Won,Bid,Won\n1,1,1,1,0\n2,0,2,0,0",
        "Club,night,at,Bo\n,Ada,,Bo\nScores\nCards,Bid,Won,Bid,Won\n1,1,1,1,0\n2,0,2,0,0",
        "Trumps,H,,S\nCards,1,,2,\nName,Bid,Won,Bid,Won\nAda,1,1,0,2\nBo,1,0,0,0",
        ",H,,S\n,1,,2,\n,Bid,Won,Bid,Won\nAda,1,1,0,2\nBo,1,0,0,0",
        ",Ada,,Bo\n,11,,-\nCards,Bid,Won,Bid,Won\n1,1,1,1,0\n2,0,2,0,0",
        ",Ada,,Bo\n,11,,10\n,Bid,Won,Bid,Won\nfirst,1,1,1,0\n2,0,2,0,0",
        ",Cards,1,2\nAda,,1/1,0/2\nBo,,1/0,0/0",
        ",Round,1,2\n,Cards,1,2\nAda,Bid,1,0\n,Won,1,2\nBo,Bid,1,0\n,Won,0,0",
        "Cards,,1,2\nAda,Bid,1,0\n,Won,1,2,wow\nBo,Bid,1,0\n,Won,0,ok",
        "Round,Ada,Bo\nRound 1 (1 card),1/1,1/0\nRound 2 (2 cards),0/2,0/0",
        "Cards,Ada,Bo\n1. 1 carte,1/1,1/0\n2. 2 cartes,0/2,0/0",
        ",Ada (bid/won),Bo (bid/won)\n1,1/1,1/0\n2,0/2,0/0",
        "Runde,1: 1 Karte,2: 2 Karten\nAda,1/1,0/2\nBo,1/0,0/0",
        "Mano,Nombre,Bazas apostadas,Bazas ganadas\n1,Ada,1,1\n1,Bo,1,0\n2,Ada,0,2\n2,Bo,0,0",
    ],
)
def test_other_ways_of_laying_out_one_game(text):
    (pad,) = read(text)
    assert (pad.totals, pad.rules.sizes) == ({"Ada": 11, "Bo": 10}, (1, 2))
    assert not any("differ" in remark for remark in pad.remarks)


@pytest.mark.parametrize("name", LAYOUTS)
def test_several_games_in_a_file(name):
    rows, totals = rows_of(name), EXPECTED[name]["totals"]
    for content in (written([*rows, [], ["Next week"], *rows]), workbook(rows, rows)):
        assert [pad.totals for pad in read(content, rules_for(name))] == [totals] * 2


@pytest.mark.parametrize("change", [{0: "2"}, {1: "2026-03-21"}, {}])
def test_games_are_told_apart_by_number_by_date_or_by_starting_again(change):
    rows = rows_of("one-row-a-bid.csv")
    second = [[change.get(n, cell) for n, cell in enumerate(row)] for row in rows[1:9]]
    assert [pad.night.finished for pad in read(written(rows + second))] == [5, 2]


def test_a_game_may_run_past_midnight():
    rows = rows_of("one-row-a-bid.csv")
    for row in rows[13:]:
        row[1] = "2026-03-15"
    assert [pad.night.finished for pad in read(written(rows))] == [5]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (HEAD + "1,2,Ada,1,1\n1,2,Bo,0,0", "line 2, round 1: The tricks add up to 1"),
        (HEAD + "1,1,Ada,1,1\n\n1,1,Bo,two,0", "line 4: Bo’s bid is 'two'"),
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,0.5,0", "line 3: Bo’s bid is '0.5'"),
        (HEAD + "1,1,Ada,1.000,1\n1,1,Bo,1,0", "line 2: Ada’s bid is '1.000'"),
        (HEAD + "1,1,Ada,-1,1\n1,1,Bo,1,0", "line 2: Ada cannot bid -1"),
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,,0", "line 3: Bo has a result but no bid"),
        (HEAD + "1,1,Ada,1,1\n1,1,,1,0", "line 3: .* no name"),
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,1,0\n1,1,Bo,1,0", "line 4: Bo is in round 1 twice"),
        (HEAD + "1,1,Ada,1,1\n1,2,Bo,1,0", "line 3: round 1 has 2 cards here, and 1 on line 2"),
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,1,\n2,1,Ada,0,\n2,1,Bo,0,", "line 3: Bo has no result"),
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,1,0\n3,1,Ada,0,\n3,1,Bo,0,", "line 4: .* no round 2"),
        (HEAD + "1,1,Ada,1,1", "line 2: Ada is alone in round 1"),
        (HEAD + "1,1,Ada,2,1,1\n1,1,Bo,1,0", "line 2: it has more cells than the header"),
        (HEAD + '1,1,Ada,1,1\n1,1,"Bo,1,0\n1,1,Cy,1,0\n', "line 3: .* quotation mark"),
        (HEAD + "1,27,Ada,1,1\n1,27,Bo,1,26", "line 2: The hand size .* to 26"),
        (HEAD + f"1,1,{'A' * 61},1,1", "line 2: A name must be text of 1 to 60"),
        (HEAD + "".join(f"1,1,P{n},0,0\n" for n in range(21)), "line 22: .* limit of 20"),
        ("Round,Player,Bid,Call,Won\n1,Ada,1,1,1", "line 1: 'Bid' and 'Call' could both be"),
        ("Round,Player,Bid,Won\n1,Ada,1,\n1,Bo,1,", "line 2: .* has no hand size"),
        ("Round,Dealer,Name,Bid,Won\n1,Al,Ada,1,1\n1,Al,Bo,1,0", "line 2: the dealer, 'Al'"),
        ("Cards,1,2\nAda,01-Jan,0/2\nBo,1/0,0/0", "line 2: Ada’s entry .* into dates"),
        ("Cards,,2\nAda,1/1,0/2\nBo,1/0,0/0", "column 2 has no number above it"),
        ("Cards,1\nAda,1/1,0/2\nBo,1/0,0/0", "column 3 has no number above it"),
        (workbook([["Cards", 1], ["Ada", date(2026, 1, 1)], ["Bo", "1/0"]]), "line 2: .* dates"),
        (workbook([HEAD.strip().split(","), [1, 1, "Ada", "=1+0", 1]]), "line 2: .* '=1\\+0'"),
        ("Round,Cards,Ada,Bo\n1,1,1/1,1/0\nFinal,1,1/0,1/1", "line 3: the round is 'Final'"),
        ("Round,Ada,Bo,Cy\n1,01-Jan,0/0,0/1", "line 2: Ada’s entry .* into dates"),
        ("Cards,A bid,A won,B bid,B won,Cy bid,Cy wno\n1,1,1,1,0,0,0", "line 1: Cy has a column"),
        ("Round;Name;Bid;Score\n1;Ada;1;11", "line 1: .* no column is headed Won"),
        ("Cards,,1,2\nAda,Bid,1,0\n,Won,1,q\nBo,Bid,1,0\n,Won,0,0", "line 3: 'q' is not a number"),
        ("Cards,Ada,Bo\n2,2/2/12,1/0/0\n1,1/1,1/0", "line 2: Ada’s entry is '2/2/12', not a bid"),
        ("Round,Ada,Bo\n1. 2 cards,1/1,1/0", "line 2, round 1: The tricks add up to 1"),
        ("Cards,Ada,Bo\n1,1/1,1/0\n2,0/2,0/0\nCards,Ada,Bo\n2,0/2,0/0", "line 5: .* or a new game"),
        ("Cards,Ada,Bo\n" + "1,1/1,1/0\n2,0/2,0/0\n1,0/0,0/1\n" * 2, "line 5: .* or a new game"),
        (HEAD.strip() + ",," + HEAD + "1,1,Ada,1,1,,1,1,Cy,1,1", "side by side"),
        ("Cards,Name,Bid,Made\n1,Ada,1,yes\n1,Bo,0,no", "Bo cannot have missed"),
        ("Cards,Name,Bid,Made\n1,Ada,1,yes\n1,Bo,1,yes", "tricks add up to 2"),
        (b"PK\x03\x04 torn", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (b"", "no scores were found"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_cannot_be_true_is_refused_with_its_line(text, refusal):
    with pytest.raises(oh.FileError, match=refusal):
        read(text)


def test_the_limits_on_size(tmp_path):
    rounds = "".join(f"{n},1,Ada,1,1\n{n},1,Bo,1,0\n" for n in range(1, 1002))
    with pytest.raises(oh.FileError, match=r"line 2002: .* 1,000 rounds"):
        read(HEAD + rounds)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 20_000_001)
    (tmp_path / "big.csv").write_bytes(b" " * 20_000_001)
    for name in ("big.xlsx", "big.csv"):
        with pytest.raises(oh.FileError, match="limit of 20 MB"):
            oh.read_scores(tmp_path / name)


def test_the_sheet_s_own_scores_are_checked():
    (pad,) = oh.read_scores(SHEETS / "one-row-a-bid.csv")
    assert pad.score_column == "by round"
    assert "line 2 has -1 for Ada, not 0" in pad.remarks[0]
    assert "line 6 has -1 for Ada, not 0; and 15 more" in pad.remarks[0]
    assert pad.remarks[1] == "They fit five scoring."


def test_a_slip_in_a_running_total_is_reported_once():
    rows = rows_of("names-across.csv")
    for row in rows[3:]:
        row[7] = str(int(row[7]) + 1)
    (pad,) = read(written(rows))
    assert pad.score_column == "running"
    assert pad.remarks[0].endswith("scoring: line 4 has 23 for Bo, not 22.")
    assert pad.totals["Bo"] == 43


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,0,0", "Round 1 broke the hook"),
        ("Cards,1,Total\nAda,1/1,12\nBo,1/0,0", "line 2 has a total of 12 for Ada, not 11"),
        ("Cards,1,2\nAda,1/1,0/2\nBo,1/0,0/0\nCy,,1/0", "Cy has no entry for round 1,"),
        ("Cards,1,2\nAda,1/1,\nAdda,,0/2\nBo,1/0,0/0", "Ada and Adda never play together"),
        ("Cards,1,2\nAda,1/1,0/\nBo,1/0,0", "Round 2 is pending"),
        ("Round,Tricks,Name,Bid,Made\n1,1,Ada,1,1\n1,0,Bo,1,0", "Passed over 'Made' in column 5"),
        ("Round,Ada,Bo,Cy\n1,1/1,1/0,0", "Passed over 'Cy' in column 4 of line 1, and 1 more"),
        (HEAD + "1,1,Ada,1,1\n1,1,Bo,1,0\nBo dealt twice", "Passed over line 4"),
    ],
)
def test_nothing_is_passed_over_in_silence(text, remark):
    assert remark in " ".join(read(text)[0].remarks)


@pytest.mark.parametrize("marks", [("Bo", "bo"), ("", "x"), ("FALSE", "TRUE"), ("0", "1")])
def test_a_dealer_is_named_or_marked(marks):
    (pad,) = read("Round,Name,Bid,Won,Dealer\n1,Ada,1,1,{}\n1,Bo,1,0,{}".format(*marks))
    assert pad.rounds[0].dealer == "Bo"


def test_another_code_page_can_be_named(tmp_path):
    (tmp_path / "s.csv").write_bytes("Cards;1\nŁukasz;1/1\nBo;1/0".encode("cp1250"))
    assert "Western European" in oh.read_scores(tmp_path / "s.csv")[0].remarks[0]
    assert oh.read_scores(tmp_path / "s.csv", encoding="cp1250")[0].names == ("Łukasz", "Bo")


JUNK = st.sampled_from(
    [
        "",
        "0",
        "1",
        "2",
        "99",
        "-",
        "-1",
        "1/",
        "2/1",
        "Total",
        "Bid",
        "Won",
        "Cards",
        "Round",
        "Ada",
    ]
) | st.text(max_size=4)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.sampled_from(LAYOUTS), st.data())
def test_a_spoilt_sheet_is_refused_or_adds_up(name, data):
    rows = rows_of(name)
    for _ in range(data.draw(st.integers(1, 4))):
        row = data.draw(st.sampled_from(rows))
        at = data.draw(st.integers(0, len(row)))
        row[at : at + data.draw(st.integers(0, 2))] = data.draw(st.lists(JUNK, max_size=2))
    try:
        pads = read(written(rows))
    except oh.FileError:
        return
    for pad in pads:
        assert all(sum(r.won.values()) == r.cards for r in pad.rounds if r.over)
        assert read(pad.to_csv())[0].totals.items() <= pad.totals.items()


@pytest.mark.parametrize("name", LAYOUTS)
def test_no_entry_can_be_lost_in_silence(name):
    rules, rows = rules_for(name), rows_of(name)
    (clean,) = read(written(rows), rules)
    for line, row in enumerate(rows):
        for column in range(len(row)):
            for junk in ("", "?", "99"):
                spoilt = [
                    *rows[:line],
                    [*row[:column], junk, *row[column + 1 :]],
                    *rows[line + 1 :],
                ]
                try:
                    pads = read(written(spoilt), rules)
                except oh.FileError:
                    continue
                same = [sorted(pad.totals.values()) for pad in pads] == [
                    sorted(clean.totals.values())
                ]
                assert same or any(pad.remarks for pad in pads), (line, column, junk)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.binary(max_size=200), st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", HEAD.encode()]))
def test_any_bytes_are_refused_by_name(content, start):
    with pytest.raises(oh.FileError, match=r"^s: "):
        read(start + content)


def test_the_command_prints_places_and_remarks(capsys):
    assert main(["score", str(SHEETS / "legal-pad.csv"), "--scoring", "broad-street"]) == 0
    assert "  6th  Cy      8\n  6th  Dee     8\n  8th  Gus     7" in capsys.readouterr().out
    assert main(["score", str(SHEETS / "one-row-a-bid.csv")]) == 0
    assert "They fit five scoring" in capsys.readouterr().out
    assert main(["score", str(SHEETS / "eight-tricks-of-three.csv")]) == 1
    assert "line 11: Bo cannot win 8 tricks" in capsys.readouterr().err


def test_a_name_may_look_like_a_round():
    assert read("Round,Cards,R2,Bo\n1,1,1/1,1/0")[0].totals == {"R2": 11, "Bo": 0}


def test_a_very_late_arrival_is_not_taken_for_a_column_of_notes():
    (pad,) = read("Cards,Ada,Bo,Cy,Notes\n" + "1,1/1,1/0,,ha\n" * 12 + "1,1/1,1/0,0/0,")
    assert pad.totals == {"Ada": 143, "Bo": 0, "Cy": 10}


@pytest.mark.parametrize(
    "content",
    [
        "Game,Cards,Name,Bid,Won\nSemi,1,Ada,1,1\nSemi,1,Bo,1,0\nFinal,1,Ada,1,0\nFinal,1,Bo,1,1",
        "Date,Cards,Ada,Bo\n2026-01-02,1,1/1,1/0\n2026-01-09,1,1/0,1/1",
        "Week,Table,Cards,Ada,Bo\n1,1,1,1/1,1/0\n1,2,1,1/0,1/1",
        "Cards,Ada,Bo\n1,1/1,1/0\nGame 2\n1,1/0,1/1",
        "Round,Cards,Ada,Bo\n1,1,1/1,1/0\nTotal,,11,0\nRound,Cards,Ada,Bo\n1,1,1/0,1/1",
        "Cards,Ada,Bo\n1,1/1,1/0\nGame 2\nCards,Ada,Bo\n2,0/1,1/1",
        workbook(
            [["Cards", 1], ["Ada", "1/1"], ["Bo", "1/0"]],
            [["Player", "Bids", "Wins"], ["Ada", 3, 2], ["Bo", 3, 1]],
            [["Round", "Player", "Bid", "Won"], [1, "Ada"], [1, "Bo"]],
            [["Cards", 1], ["Ada", "1/0"], ["Bo", "1/1"]],
        ),
    ],
    ids=range(7),
)
def test_two_short_games_stay_two(content):
    assert [pad.totals for pad in read(content)] == [{"Ada": 11, "Bo": 0}, {"Ada": 0, "Bo": 11}]


@pytest.mark.parametrize("sizes", [(3, 2, 1), (1, 2, 3, 2, 1), (2, 1, 1, 2)])
def test_rounds_that_go_by_their_hand_size_keep_their_order(sizes):
    (pad,) = read("Hand,Ada,Bo\n" + "".join(f"{n},0/{n},0/0\n" for n in sizes))
    assert pad.rules.sizes == sizes


def test_a_row_of_totals_parts_two_games_under_one_header():
    game = "1,1/1,1/0\n2,0/2,0/0\n1,0/0,0/1\nTotal,21,10\n"
    assert [pad.totals for pad in read("Cards,Ada,Bo\n" + game * 2)] == [{"Ada": 21, "Bo": 10}] * 2


@pytest.mark.parametrize("name", [n for n in EXPECTED if "totals" in EXPECTED[n] and ".csv" in n])
def test_a_stray_word_anywhere_is_used_named_or_refused(name):
    rows = list(
        csv.reader((SHEETS / name).read_text("utf-8", "replace").replace(";", ",").splitlines())
    )
    for line, row in enumerate(rows):
        for column in (n for n, text in enumerate([*row, "", ""]) if not text):
            spoilt = [*rows[:line], [*(row + [""] * 2)[:column], "Zebra", *row[column + 1 :]]]
            try:
                pads = read(written(spoilt + rows[line + 1 :]), rules_for(name))
            except oh.FileError:
                continue
            said = repr([(pad.remarks, pad.night) for pad in pads])
            assert "Zebra" in said or re.search(rf"Passed over.* line {line + 1}\b", said), line


def test_a_miss_with_no_count_is_refused_only_where_the_scoring_needs_it(tmp_path):
    (pad,) = oh.read_scores(SHEETS / "made-or-missed.csv", oh.Rules(scoring="lose-bid"))
    assert pad.totals == {"Ada": 22, "Bo": 11, "Cy": -1}
    assert (pad.rounds[0].won["Cy"], pad.rounds[1].missed) == (0, ("Bo", "Cy"))
    pad.save(tmp_path / "kept.json")
    assert oh.ScorePad.open(tmp_path / "kept.json").night == pad.night
    assert read(pad.to_csv())[0].rounds == pad.rounds
    with pytest.raises(oh.OhHellError, match="Bo missed a bid of 0, but harsh scoring needs"):
        pad.change_rules(pad.rules.replace(scoring="harsh"))
    pad.correct(2, won={"Bo": 1, "Cy": 1})
    pad.change_rules(pad.rules.replace(scoring="harsh"))
    assert pad.totals == {"Ada": 22, "Bo": 10, "Cy": -2}
    (sizeless,) = read("Round,Name,Bid,Made\n1,Ada,2,yes\n1,Bo,1,no")
    assert sizeless.totals == {"Ada": 12, "Bo": 0}


def test_a_sheet_s_scores_say_whether_a_1_is_a_trick():
    sheet = "Round,Name,Bid,Made,Points\n1,Ada,1,1,11\n1,Bo,1,0,0\n2,Ada,0,1,{}\n2,Bo,1,1,11"
    assert read(sheet.format(0))[0].totals == {"Ada": 11, "Bo": 11}
    with pytest.raises(oh.FileError, match="or yes and no"):
        read(sheet.format(10))


def test_a_penalty_is_taken_off_whatever_its_sign():
    (pad,) = read("Cards,Name,Bid,Won,Penalty\n1,Ada,1,1,3\n1,Bo,1,0,\n2,Ada,0,2,-2\n2,Bo,0,0,")
    assert (pad.totals, pad.adjustments[0].reason) == ({"Ada": 6, "Bo": 10}, "penalty")


@pytest.mark.parametrize("role", ["bonus", "penalty"])
@pytest.mark.parametrize("points", ["5-", "2.5", "5 pts"])
def test_a_bonus_or_penalty_that_cannot_be_read_is_never_left_out_of_a_total(role, points):
    with pytest.raises(oh.FileError, match=f"line 3: the {role} is '{points}': write it as"):
        read(f"Cards,Name,Bid,Won,{role}\n1,Ada,1,1,3\n1,Bo,1,0,{points}")


def test_a_hidden_sheet_is_named():
    remarks = oh.read_scores(SHEETS / "hidden-sheet.xlsx")[0].remarks
    assert "Passed over the hidden sheet 'Example'." in remarks


def test_a_star_marks_the_dealer():
    for name in ("dealer-name-star.csv", "dealer-star-pair.csv"):
        (pad,) = oh.read_scores(SHEETS / name)
        assert [played.dealer for played in pad.rounds] == ["Cy", "Ada", "Bo", "Cy", "Ada"]


def test_a_formula_with_an_empty_result_is_a_blank():
    rows = [HEAD.strip().split(","), [1, 1, "Ada", 1, "=Z1"], [1, 1, "Bo", 1]]
    source, saved = zipfile.ZipFile(io.BytesIO(workbook(rows))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as as_excel_would:
        for part in source.namelist():
            as_excel_would.writestr(part, source.read(part).replace(b'r="E2"', b'r="E2" t="str"'))
    assert read(saved.getvalue())[0].round.bids == {"Ada": 1, "Bo": 1}


def test_an_ods_is_told_what_to_do():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as ods:
        ods.writestr("content.xml", "<office:document-content/>")
    with pytest.raises(oh.FileError, match="save it as xlsx or CSV"):
        read(saved.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Zoë", "Дима", "小明"])
def test_unicode_is_never_taken_for_windows_western(name, encoding):
    (pad,) = read(f"Cards,Name,Bid,Won,Bonus\n1,{name},1,1,−5\n1,Bo,1,0,".encode(encoding))
    assert (pad.totals, pad.remarks) == ({name: 6, "Bo": 0}, [])


def test_columns_can_be_told(tmp_path, capsys):
    (sheet := tmp_path / "s.csv").write_text("Size,Who,Guess,OK,Call\n2,Ada,2,1,9\n2,Bo,1,0,9")
    told = {"guess": "bid", "OK": "made or missed", "Call": "ignore"}
    (pad,) = oh.read_scores(sheet, columns=told)
    assert (pad.totals, "'Call' in column 5" in pad.remarks[0]) == ({"Ada": 12, "Bo": 0}, True)
    assert main(["score", str(sheet), *(f"--column={a}={b}" for a, b in told.items())]) == 0
    assert "1st  Ada    12" in capsys.readouterr().out
    for wrong, why in (
        ({"Gues": "bid"}, "headed 'Gues'"),
        ({"OK": "fish"}, "choose from"),
        (3, "give"),
    ):
        with pytest.raises(oh.FileError, match=why):
            oh.read_scores(sheet, columns=wrong)
    sheet.write_text("1,1,1,1,0")
    headings = ["cards", "Ada bid", "Ada won", "Bo bid", "Bo won"]
    assert oh.read_scores(sheet, columns=headings)[0].totals == {"Ada": 11, "Bo": 0}


@pytest.mark.parametrize(
    ("yes", "no"),
    [("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("WAAR", "ONWAAR"), ("VERDADERO", "FALSO")],
)
def test_excel_s_true_and_false_in_other_languages(yes, no):
    (pad,) = read(f"Cards;Name;Bid;Made;Dealer\n2;Ada;2;{yes};{no}\n2;Bo;1;{no};{yes}")
    assert (pad.totals, pad.rounds[0].dealer) == ({"Ada": 12, "Bo": 0}, "Bo")


@pytest.mark.parametrize(
    "text",
    [
        "Ronda,Ada,Bo\n1. 3 cartas,1/1,1/2\n2. 2 cartas,0/,0/",
        "Cards,R1 - 3 cards,R2 - 2 cards\nAda,1/1,0/\nBo,1/2,0/",
    ],
)
def test_a_round_s_label_gives_its_hand_size(text):
    assert read(text)[0].rules.sizes == (3, 2)


def test_totals_under_the_names_are_checked():
    (pad,) = read(",Ada,,Bo\n,12,,0\nCards,Bid,Won,Bid,Won\n1,1,1,1,0")
    assert pad.remarks[0].endswith("line 2 has a total of 12 for Ada, not 11.")


TWO_PLAYERS = {  # three rounds, headed {n}, for {a} and {b}
    "over Bid and Won": ",{a},,{b},\n{n},Bid,Won,Bid,Won\n1,1,1,1,0\n2,0,2,0,0\n3,1,1,1,2",
    "over pairs": "{n},{a},{b}\n1,1/1,1/0\n2,0/2,0/0\n3,1/1,1/2",
    "in headings": "{n},{a} bid,{a} won,{b} bid,{b} won\n1,1,1,1,0\n2,0,2,0,0\n3,1,1,1,2",
    "over Bid rows": "{n},,{a},{b}\n1,Bid,1,1\n,Won,1,0\n2,Bid,0,0\n,Won,2,0\n3,Bid,1,1\n,Won,1,2",
    "down, by pairs": "{n},1,2,3\n{a},1/1,0/2,1/1\n{b},1/0,0/0,1/2",
    "down, by Bid and Won": "{n},1,,2,\nName,Bid,Won,Bid,Won\n{a},1,1,0,2\n{b},1,0,0,0",
    "down, by Bid rows": "{n},,1,2\n{a},Bid,1,0\n,Won,1,2\n{b},Bid,1,0\n,Won,0,0",
    "a row a bid": "Table,,,\n{n},Name,Bid,Won\n1,{a},1,1\n1,{b},1,0\n2,{a},0,2\n2,{b},0,0",
}


@pytest.mark.parametrize("others", [("Cy", "Dee"), ("Ada", "Bo"), ("Bo", "Cy")], ids="+".join)
@pytest.mark.parametrize("gap", ["", ","], ids=["touching", "apart"])
@pytest.mark.parametrize("second", ["Round", "Cards", "Hand", ""])
@pytest.mark.parametrize("first", ["Round", "Cards"])
@pytest.mark.parametrize("layout", TWO_PLAYERS)
def test_tables_side_by_side_never_merge(layout, first, second, gap, others):
    left = TWO_PLAYERS[layout].format(n=first, a="Ada", b="Bo")
    right = TWO_PLAYERS[layout].format(n=second, a=others[0], b=others[1])
    assert list(read(left)[0].totals) == ["Ada", "Bo"]
    lines = zip(left.splitlines(), right.splitlines(), strict=True)
    with pytest.raises(oh.FileError, match="two tables stand side by side"):
        read("\n".join(f"{one},{gap}{other}" for one, other in lines))


@pytest.mark.parametrize(
    "text",
    [
        "Round,A,B,,C,D\n1,1/1,1/0,,0/0,0/0\n2,0/1,0/0,,0/1,0/0\n3,0/1,0/0,,0/1,0/1",
        "Cards,A,B,C,D\n" + "2,1/1,1/0,0/1,1/0\n" * 3,
        "Round,A,B,C,D,Cards\n1,1/1,1/0,0/0,0/0,1",
        ",A,,,B,,,C,,,D,,\nRound" + ",Bid,Won,Hand" * 4 + "\n1,1,1,11" + ",1,0,0" * 3,
    ],
)
def test_one_wide_table_is_not_taken_for_two(text):
    assert read(text)[0].names == ("A", "B", "C", "D")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Round,Name,Score\n1,Ada,11\n1,Bo,0", "line 1: it holds points, but no bids or tricks"),
        ("Cards,1,2\nAda,11,0\nBo,0,10", "line 1: it holds points, but no bids or tricks"),
        ("Cards,Ada,Bo\n1,6,0\n2,0,5", "line 1: it holds points, but no bids or tricks"),
        ("Cards,Ada,Bo\n1,1,0\n2,0,2", "headings Cards. The first .* is 'Ada', on line 1"),
        ("Round,Who,Guess,Haul,Points\n1,Ada,1,1,11", "Round, Who, Points. The first .* 'Guess'"),
        ("Round,Bid,Won,Bid,Won\n1,1,1,1,0", "Round, Bid, Won. The first .* is '1', on line 2"),
        ("Item,Cost\nCrisps,12", "no known heading. The first .* is 'Item', on line 1"),
        (HEAD, "headings Round, Cards, Player, Bid, Won, with nothing under them"),
        (",,\n,,", "it has no filled cells"),
    ],
)
def test_where_nothing_fits_a_refusal_says_what_was_found(text, found):
    with pytest.raises(oh.FileError, match=found):
        read(text)


GAME = "Cards,Ada,Bo\n1,1/1,1/0\n"
PI_DAY = date(2026, 3, 14)


def dated(*dates):
    return "Date,Cards,Ada,Bo\n" + "".join(f'"{one}",1,1/1,1/0\n' for one in dates)


def names_of(content):
    return [(pad.night.title, pad.night.date) for pad in read(content)]


@pytest.mark.parametrize(
    "day",
    [
        *("2026-03-14", "2026/3/14", "14/03/2026", "3/14/26", "14.3.2026", "14-03-2026"),
        *("14 March 2026", "March 14, 2026", "14th of March 2026", "14-Mar-26", "MAR. 14 2026"),
        *("14. März 2026", "14 mars 2026", "14 mrt 2026", "14 de marzo de 2026"),
        *("2026-03-14T19:30:00", "3/14/2026 7:30 PM"),
    ],
)
def test_a_date_is_read_as_people_write_it_wherever_it_stands(day):
    for text in (
        dated(day),
        f'"{day}"\n{GAME}',
        f'Date:,"{day}"\n{GAME}',
        f'"Date: {day}"\n{GAME}',
    ):
        assert names_of(text) == [("", PI_DAY)]
        assert read(text)[0].remarks == []
    assert names_of(f'"Club, {day}"\n{GAME}') == [(f"Club, {day}", PI_DAY)]
    assert names_of(f'Club\n"Played on {day}"\n{GAME}') == [("Club", PI_DAY)]


@pytest.mark.parametrize(
    "day", ["03/04/2026", "3.4.26", "25-03-01", "14 March", "March 14", "14/3", "31/02/2026"]
)
def test_an_uncertain_date_stays_in_the_title_with_a_remark(day):
    for text in (dated(day), f"Date:,{day}\n{GAME}", f"{'Club ' * 12}\n{day}\n{GAME}"):
        (pad,) = read(text)
        assert (pad.night.date, pad.night.title.endswith(day)) == (None, True)
        assert f"Its date was left unset, since '{day}'" in pad.remarks[0]


@pytest.mark.parametrize(
    ("others", "day"),
    [
        (["14/03/2026"], date(2026, 4, 3)),
        (["3/14/2026"], date(2026, 3, 4)),
        (["14/03/2026", "3/15/2026"], None),
        (["2026-03-14", "15 March 2026", "05/05/2026"], None),
    ],
)
def test_the_sheet_s_other_dates_may_settle_the_order(others, day):
    first, second, *_ = read(dated("03/04/2026", *others))
    assert (first.night.date, second.night.date) == (day, PI_DAY)


ROWS = [["Cards", "Ada", "Bo"], [1, "1/1", "1/0"]]
LATER = date(2026, 3, 21)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (GAME, [("", None)]),
        ("Game 2\n" + GAME, [("Game 2", None)]),
        ("Week 2 March 2026\n" + GAME, [("Week 2 March 2026", None)]),
        ("Total,11,0\n" + GAME, [("", None)]),
        ("# Exported: 2026-12-01\nClub\n" + GAME, [("Club", None)]),
        ("Club,,Date:,14/3/26\n" + GAME, [("Club", PI_DAY)]),
        ("Since 1 May 2020\nDate,14/3/26\n" + GAME, [("Since 1 May 2020", PI_DAY)]),
        ("1 May 2020 to 14 March 2026\n" + GAME, [("1 May 2020 to 14 March 2026", None)]),
        ("Since 1 May 2020\n" + dated("2026-03-14"), [("Since 1 May 2020", PI_DAY)]),
        ("Club\n" + dated("2026-03-14", "2026-03-21"), [("Club", PI_DAY), ("Club", LATER)]),
        (f"Club\n14/3/26\n{GAME}21/3/26\n1,1/1,1/0", [("Club", PI_DAY), ("Club", LATER)]),
        (f"Club,14/3/26\n{GAME}Cup,21/3/26\n{GAME}", [("Club", PI_DAY), ("Cup", LATER)]),
        (f"Club,14/3/26\n{GAME}Total,11,0\nCup\n{GAME}", [("Club", PI_DAY), ("Cup", None)]),
        (
            f"Club\n14/3/26\nGame 1\n{GAME}Game 2\n1,1/1,1/0",
            [("Club, Game 1", PI_DAY), ("Club, Game 2", PI_DAY)],
        ),
        ("Game,Cards,Ada,Bo\n1,1,1/1,1/0\n2,1,1/1,1/0", [("game 1", None), ("game 2", None)]),
        ("Game,Cards,Ada,Bo\n1,1,1/1,1/0", [("", None)]),
        (
            f"{'x' * 60}\n{GAME}Total,11,0\n{GAME}",
            [(f"{'x' * 52}, game 1", None), (f"{'x' * 52}, game 2", None)],
        ),
        (workbook(ROWS, tabs=["Spring cup"]), [("Spring cup", None)]),
        (workbook([["Club"], *ROWS], tabs=["2026-03-14"]), [("Club", PI_DAY)]),
        (workbook([["Date", datetime(2026, 3, 4, 19)], *ROWS]), [("", date(2026, 3, 4))]),
        (
            workbook([["Club"], *ROWS], [["Club"], *ROWS], tabs=["Week 1", "Week 2"]),
            [("Club, Week 1", None), ("Club, Week 2", None)],
        ),
        *(
            (workbook(ROWS, tabs=[tab]), [("", None)])
            for tab in ("Sheet1", "Tabelle1", "Feuil1", "Blad1", "Hoja 2")
        ),
    ],
    ids=lambda value: "",
)
def test_each_game_s_title_and_date(content, names):
    assert names_of(content) == names


@pytest.mark.parametrize("day", [None, date(2026, 3, 4)])
@pytest.mark.parametrize(
    "title",
    [
        "",
        "Club",
        "14 March 2026",
        "3/4/26",
        "Game 2",
        "Date",
        "Total",
        "Bid",
        "7",
        "sep=;x",
        "👩‍💻",
    ],
)
def test_our_export_reads_back_with_its_title_and_date(title, day):
    night = replace(read(GAME)[0].night, title=title, date=day)
    (back,) = read(oh.ScorePad.of(night).to_csv())
    assert (back.night.title, back.night.date, back.remarks) == (title, day, [])


def test_the_limit_on_filled_cells():
    row = "x," * 1_000 + ",,\n"
    assert read(GAME + row * 499 + "x," * 994)[0].totals == {"Ada": 11, "Bo": 0}
    past = (GAME + row * 499 + "x," * 995).encode()
    with pytest.raises(oh.FileError, match="limit of 500,000 filled cells"):
        read(past)
    with pytest.raises(oh.FileError, match="limit of 500,000 filled cells"):
        columns_in(past, "s")


def test_the_limit_on_filled_cells_is_for_all_tabs_together():
    cells = b"<sheetData>" + (b"<row>" + b"<c><v>1</v></c>" * 1_000 + b"</row>") * 251
    source, saved = zipfile.ZipFile(io.BytesIO(workbook(ROWS, ROWS))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as large:
        for part in source.namelist():
            large.writestr(part, source.read(part).replace(b"<sheetData>", cells))
    with pytest.raises(oh.FileError, match="limit of 500,000 filled cells"):
        read(saved.getvalue())


def test_empty_cells_do_not_count_unless_they_are_entries():
    (pad,) = read(GAME + "," * 600_000 + "far")
    assert pad.remarks == ["Passed over line 3, with no entry: 'far'."]
    names = "".join(f",P{n}" for n in range(20))
    with pytest.raises(oh.FileError, match="limit of 500,000 entries, blank or not"):
        read(f"Cards{names}\n1,1/1{',1/0' * 19}\n" + "1\n" * 25_000)
    with pytest.raises(oh.FileError, match=r"line 3: .* 16,384 filled cells in a row"):
        read(GAME + "x," * 16_385)


def test_the_preview_gives_headings_as_written_so_that_they_can_be_told():
    sheet = b"Cards,Ada (bid/won),Bo (bid/won),Cy (bid/won)\n1,1/1,1/0,9/9"
    last = columns_in(sheet, "s")[-1]
    assert last == ("Cy (bid/won)", "a player’s bids and tricks", ["9/9"])
    (pad,) = read_content(sheet, "s", oh.CLASSIC, columns={last.heading: "ignore"})
    assert pad.totals == {"Ada": 11, "Bo": 0}


def test_a_row_of_dealers_stays_with_the_table_above_it():
    table = "Round,1\nAda,1/1\nBo,1/0\nDealer,Bo\n"
    assert [pad.rounds[0].dealer for pad in read(table * 2)] == ["Bo", "Bo"]


def test_a_line_that_names_a_game_parts_players_who_go_down():
    pads = read("Cards,1\nAda,1/1\nBo,1/0\nGame 2\nAda,1/0\nBo,1/1")
    assert [pad.totals for pad in pads] == [{"Ada": 11, "Bo": 0}, {"Ada": 0, "Bo": 11}]
