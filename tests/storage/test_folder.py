import pytest

import ohhell_lab as oh
from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.club.keeping import NightFolder
from ohhell_lab.coach.whose import GameList
from ohhell_lab.storage.folder import GameFolder, files_in

APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        "


def copied_by_a_mac(path):
    path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
    return path


def test_only_a_person_s_own_files_are_listed(tmp_path):
    names = "b.py a.py ._a.py ~$a.py c.txt in/d.py .ipynb_checkpoints/a.py folder.py/e.txt"
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert files_in(tmp_path, "*.py") == [tmp_path / "a.py", tmp_path / "b.py"]
    assert files_in(tmp_path, "**/*.py") == [tmp_path / n for n in ("a.py", "b.py", "in/d.py")]
    assert len(files_in(tmp_path / ".ipynb_checkpoints", "*.py")) == 1
    assert files_in(tmp_path / "missing", "*.py") == []


def test_a_mac_s_companion_is_no_game(tmp_path):
    oh.Game.new(oh.CLASSIC, seed=1).save(tmp_path / "Friday.json")
    copied_by_a_mac(tmp_path / "Friday.json")
    assert GameFolder(tmp_path).games() == [tmp_path / "Friday.json"]
    assert GameList(tmp_path).unreadable == []


def test_a_mac_s_companion_is_no_night(tmp_path):
    oh.ScorePad(["Ada", "Bo", "Cy"]).save(tmp_path / "Friday.json")
    copied_by_a_mac(tmp_path / "Friday.json")
    assert NightFolder(tmp_path).in_play == tmp_path / "Friday.json"
    assert not any("._" in line for line in oh.season(tmp_path).left_out)


def test_a_mac_s_companion_is_no_house_rule():
    copied_by_a_mac(oh.save_rules("Friday", oh.BROAD_STREET))
    assert oh.saved_rules() == ["Friday"]


@pytest.mark.parametrize("name", ["00-start.ipynb", "club/pad.ipynb"])
def test_a_mac_s_companion_is_no_lesson(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    copied_by_a_mac(tmp_path / name).write_text("{}")
    assert CourseCopy(tmp_path / "copy", tmp_path).names == [name]
