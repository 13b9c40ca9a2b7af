import pytest


@pytest.fixture(autouse=True)
def learners_folder(tmp_path, monkeypatch):
    """So that no test reads or writes anybody's real progress."""
    monkeypatch.setenv("OHHELL_HOME", str(tmp_path / "ohhell_home"))
    return tmp_path / "ohhell_home"
