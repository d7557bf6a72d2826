import pytest

from tests.features.convention.convention_table import Hall


@pytest.fixture
def hall(tmp_path):
    opened = Hall(tmp_path / "hall")
    opened.arrange("race", seats=2)
    yield opened
    opened.close()
