import pytest

import ohhell_lab as oh
from tests.people import enrolled


@pytest.fixture
def room(tmp_path):
    return oh.Classroom(tmp_path / "class.sqlite")


@pytest.fixture
def join(room):
    return lambda nickname: enrolled(room, nickname)
