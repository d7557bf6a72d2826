import pytest

from tests.support.full_table import FullTable


@pytest.fixture
def table(tmp_path):
    opened = FullTable(tmp_path / "table")
    yield opened
    opened.close()
