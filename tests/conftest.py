import signal

import pytest

pytest.register_assert_rewrite("tests.course.prose")


@pytest.fixture(autouse=True)
def learners_folder(tmp_path, monkeypatch):
    """So that no test reads or writes anybody's real progress."""
    monkeypatch.setenv("OHHELL_HOME", str(tmp_path / "ohhell_home"))
    return tmp_path / "ohhell_home"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path_factory, monkeypatch):
    """Tables and pads keep their files in the working folder."""
    monkeypatch.chdir(tmp_path_factory.mktemp("working"))


@pytest.fixture(autouse=True)
def interrupts_are_heard():
    """A shell starts a job in the background with them ignored, and a test of one would hang."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
