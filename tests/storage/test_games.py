import json
import random
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.rules import round as rounds
from ohhell_lab.storage.folder import GameFolder
from ohhell_lab.storage.games import opened
from tests.tables import by_the_hand, finished, positions, random_rules

SAVED = Path(__file__).parent.parent / "saved" / "game-1.json"
LATER_RULES = oh.Rules(
    players=3,
    peak=3,
    scoring=by_the_hand,
    trump="dealer",
    bidding="sealed",
    lead_trump="broken",
    target=12,
    rounds=20,
)


@pytest.mark.parametrize("seed", range(40))
def test_save_then_load_is_the_same_game(seed, tmp_path):
    games = list(positions(random_rules(seed), seed))
    for game in (games[0], random.Random(seed).choice(games), games[-1]):
        game.save(tmp_path / "night.json")
        assert oh.load(tmp_path / "night.json") == game


def test_version_1_still_opens():
    with opened(SAVED, SAVED.read_bytes()) as (game, seats, pad):
        assert pad is None
    assert (game.totals, len(game.rounds), len(game.round.moves)) == ((5, 10, 21), 3, 7)
    assert [(seat.name, seat.bot) for seat in seats] == [
        ("Zoë", None),
        ("Bo", "club"),
        ("Cy", "greedy"),
    ]


def test_version_2_still_opens_with_its_showdown_and_doodles():
    table = oh.play(game=SAVED.with_name("game-2.json"))
    night = table.pad.night
    assert (table.game.over, table.game.totals) == (True, tuple(table.pad.totals.values()))
    assert (night.showdown.winners, night.doodles) == (("Cy",), (("tank", 0.25, 0.5, "green"),))


def test_version_2_keeps_a_scoring_function_s_values_and_the_later_rules():
    game = oh.load(SAVED.with_name("game-2-house-rules.json"))
    assert game.rules == LATER_RULES
    assert (game.totals, game.over) == ((12, 8, 6), True)
    pad = oh.ScorePad.open(SAVED.with_name("pad-2.json"))
    assert (pad.rules, tuple(pad.totals.values()), pad.over) == (LATER_RULES, game.totals, True)
    assert oh.Game.new(SAVED.with_name("rules-1.json")).rules == LATER_RULES


def test_version_3_says_which_moves_and_points_were_a_stand_in_s():
    table, pad = (
        oh.play(game=SAVED.with_name("game-3.json")),
        oh.ScorePad.open(SAVED.with_name("pad-3.json")),
    )
    assert (table.game.totals[0], table.table.not_theirs(0)) == (20, ((2, 3), (2, 7), (2, 9)))
    assert (pad.totals["Ada"], pad.totals["Bot Eli"], bool(pad.night.source)) == (10, 10, True)


def test_a_file_outlives_a_change_of_shuffler(tmp_path, monkeypatch):
    game, shuffled = finished(oh.Rules(peak=3), 1), rounds.shuffled
    game.save(tmp_path / "night.json")
    monkeypatch.setattr(rounds, "shuffled", lambda *how: shuffled(*how)[::-1])
    assert oh.load(tmp_path / "night.json") == game


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_opens(encoding, tmp_path):
    path = tmp_path / "night.json"
    path.write_text(SAVED.read_text("utf-8"), encoding, newline="\r\n")
    assert oh.load(path) == oh.load(SAVED)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda body: body.update(version=4), "newer"),
        (lambda body: body.update(format="recipe"), "not an ohhell-game file"),
        (lambda body: body["rules"].pop("hook"), "'hook' is missing"),
        (lambda body: body["rounds"].pop(0), "round 1"),
        (lambda body: body["rounds"].pop(), "is missing"),
        (lambda body: body["rounds"][0].update(plays=""), "unfinished"),
        (lambda body: body["rounds"][1].update(bids=[9, 0, 0]), "round 2.*not 9"),
        (lambda body: body["rounds"][1].update(trump=None), "round 2.*trump"),
        (lambda body: body["seats"].pop(), "names 2 players"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_left_alone(spoil, cause, tmp_path):
    body, path = json.loads(SAVED.read_bytes()), tmp_path / "night.json"
    spoil(body)
    path.write_text(json.dumps(body))
    with pytest.raises(oh.FileError, match=rf"night\.json.*{cause}"):
        oh.load(path)
    assert json.loads(path.read_text()) == body


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b"\xff\x00\xfe", b"[" * 100_000, b" " * 20_000_001], ids=range(6)
)
def test_what_is_not_a_saved_game_is_refused(content, tmp_path):
    (tmp_path / "night.json").write_bytes(content)
    with pytest.raises(oh.FileError, match=r"night\.json"):
        oh.load(tmp_path / "night.json")


def test_no_wrong_value_anywhere_escapes_as_another_exception(tmp_path):
    def spots(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from spots(node[key])

    body, path, refused = json.loads(SAVED.read_bytes()), tmp_path / "night.json", 0
    for node, key in list(spots(body)):
        kept = node[key]
        for node[key] in (None, -1, 1e99, "x", [], {}, [[]]):
            path.write_text(json.dumps(body))
            try:
                oh.load(path)
            except oh.FileError:
                refused += 1
        node[key] = kept
    assert refused > 400


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path, game = tmp_path / "night.json", oh.Game.new(seed=1)
    game.save(path)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(oh.FileError, match="disk is full"):
        game.after(0).save(path)
    assert (oh.load(path), list(tmp_path.iterdir())) == (game, [path])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(oh.FileError, match=r"nowhere\.json cannot be opened"):
        oh.load(tmp_path / "nowhere.json")


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", "CON", ".hidden", "x" * 61])
def test_a_folder_takes_only_plain_names(name, tmp_path):
    with pytest.raises(oh.FileError, match="Name the game"):
        GameFolder(tmp_path).path_of(name)
