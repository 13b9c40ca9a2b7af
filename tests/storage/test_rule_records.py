"""Stored house rules carry their own version, whichever file holds them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.storage import rule_records
from ohhell_lab.storage.rule_records import recorded_rules, rules_record

SAVED = Path(__file__).parent.parent / "saved"


def as_version_2(rules):
    return {k: v for k, v in rules_record(rules).items() if k not in ("version", "showdown")}


@pytest.mark.parametrize(
    ("scoring", "showdown"),
    [("broad-street", True), ("broad-street zero=5", False), ("classic", False)],
)
def test_older_rules_have_a_showdown_if_their_scoring_gave_them_one(scoring, showdown):
    stored = as_version_2(oh.Rules(scoring=scoring))
    assert recorded_rules(stored) == oh.Rules(scoring=scoring, showdown=showdown)


def test_kept_files_open_with_their_showdown_or_without():
    assert oh.load(SAVED / "game-2.json").rules.showdown
    assert not oh.Game.new(SAVED / "rules-1.json").rules.showdown
    kept = oh.Game.new(SAVED / "rules-2.json").rules
    assert kept == oh.Rules(players=5, scoring="harsh", showdown=True)


def test_current_rules_that_lack_a_rule_are_damaged():
    body = json.loads((SAVED / "rules-2.json").read_bytes())
    del body["rules"]["showdown"]
    Path("ours.json").write_text(json.dumps(body))
    with pytest.raises(oh.FileError, match="'showdown' is missing"):
        oh.Game.new("ours.json")


def test_undo_brings_back_older_rules_with_their_showdown():
    pad = oh.ScorePad(["Ada", "Bo"], oh.BROAD_STREET, file="pad.json")
    before = pad.rules
    pad.change_rules(oh.CLASSIC)
    body = json.loads(pad.file.read_bytes())
    body["undo"][-1]["parts"]["rules"] = as_version_2(before)
    pad.file.write_text(json.dumps(body))
    (again := oh.ScorePad.open(pad.file)).undo()
    assert again.rules == before


@pytest.mark.parametrize(
    ("write", "read"),
    [
        (lambda: oh.Game.new().save("it.json") or Path("it.json"), oh.load),
        (lambda: oh.ScorePad(["Ada", "Bo"], file="it.json").file, oh.ScorePad.open),
        (lambda: oh.save_rules("Friday", oh.CLASSIC, replace=True), oh.Game.new),
    ],
    ids=["game", "pad", "named rules"],
)
def test_a_file_with_newer_rules_is_neither_opened_nor_replaced(write, read, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(rule_records, "VERSION", rule_records.VERSION + 1)
        path = write()
    content = path.read_bytes()
    with pytest.raises(oh.FileError, match=rf"{path.name} was saved by a newer"):
        read(path)
    with pytest.raises(oh.FileError):
        write()
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("table", "column", "place"), [("house", "rules", "$"), ("activities", "setup", "$.rules")]
)
def test_a_class_with_newer_rules_is_called_newer_and_not_damaged(table, column, place):
    room = oh.Classroom(shutil.copy(SAVED / "class-3.sqlite", "."))
    room.rules = oh.BROAD_STREET
    room.start(oh.Tables.dealt(seed=1))
    with closing(sqlite3.connect(room.path)) as database, database:
        database.execute(
            f"UPDATE {table} SET {column} = json_replace({column}, ?, 99)", [f"{place}.version"]
        )
    with pytest.raises(oh.FileError, match="was saved by a newer"):
        _ = room.rules, room.activities()
