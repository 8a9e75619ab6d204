import pytest

from myerror import Memory


@pytest.fixture
def memory(project):
    """It shares its store with `plugin`."""
    return Memory(project)


@pytest.fixture
def money():
    return {"title": "Money kept as floats", "cause": "Rounding", "rule": "Use cents", "verified": "It added up"}


@pytest.fixture
def lesson(memory, money):
    return memory.learn(**money)
