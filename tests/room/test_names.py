import json
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.table.hall import Hall
from tests.people import enrolled, guest
from tests.tables import finished

SHORT = oh.Rules(players=2, shape=[1])
ALIKE = [("O'Neil", "O’Neil"), ("Ada", "Ada\u200b"), ("Jo-Jo", "JO–JO"), ("Zoë", "Zoe\u0308\ufe0f")]


def night(names, file=None):
    pad = oh.ScorePad(names, SHORT, file=file)
    pad.enter([1, 1], [1, 0])
    return pad


@pytest.mark.parametrize(("name", "again"), ALIKE)
def test_two_spellings_are_one_name_everywhere(name, again, tmp_path):
    hall, room = Hall(tmp_path / "tables", tmp_path / "nights"), oh.Classroom("class.sqlite")
    assert guest(hall, name).number == guest(hall, again).number
    assert enrolled(room, name).number in enrolled(room, again).standing().may_be
    assert oh.Season([night([name, "Bo"]), night([again, "Cy"])]).players == [name, "Bo", "Cy"]
    for seating in (night, lambda names: oh.play(SHORT, names=names)):
        with pytest.raises(oh.OhHellError, match="Two players are called"):
            seating([name, again])


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2060", "\ufe0f", "\u00ad"])
def test_a_name_that_looks_blank_is_refused_everywhere(name, tmp_path):
    hall, room = Hall(tmp_path / "tables", tmp_path / "nights"), oh.Classroom("class.sqlite")
    for naming in (
        lambda: guest(hall, name),
        lambda: enrolled(room, name),
        lambda: night([name, "Bo"]),
    ):
        with pytest.raises(oh.OhHellError, match="blank"):
            naming()


@pytest.mark.parametrize("names", [["O'Neil", "O’Neil"], ["Ada", "Ada\u200b"], ["Ada", "\u200b"]])
def test_an_older_file_with_such_names_opens_with_both_players(names, tmp_path):
    def respelt(path):
        text = path.read_text("utf-8")
        for was, name in zip(("First", "Second"), names, strict=True):
            text = text.replace(f'"{was}"', json.dumps(name))
        path.write_text(text, "utf-8")
        return path

    night(["First", "Second"], tmp_path / "night.json")
    pad = oh.ScorePad.open(respelt(tmp_path / "night.json"))
    assert pad.totals == dict(zip(names, [11, 0], strict=True))
    assert oh.season(tmp_path).players == names
    oh.play(game=finished(SHORT, 1), names=["First", "Second"]).do("save", file="game")
    (saved,) = Path("saved-games").glob("game.json")
    assert oh.play(game=respelt(saved)).table.names == names
