import pytest

from tests.features.convention.convention_table import ConventionTable


@pytest.fixture
def table(tmp_path):
    opened = ConventionTable(tmp_path / "table")
    opened.configure("race", seats=2)
    yield opened
    opened.close()
