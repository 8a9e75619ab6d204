import pytest

from support.team import Person


@pytest.fixture
def author(tmp_path):
    return Person(tmp_path / "author's home")


@pytest.fixture
def reader(tmp_path):
    return Person(tmp_path / "reader")
