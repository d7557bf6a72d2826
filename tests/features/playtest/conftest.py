import pytest

from companion.features.playtest import routes
from tests.support.full_table import FullTable


@pytest.fixture
def table(tmp_path):
    opened = FullTable(tmp_path / "table")
    yield opened
    opened.close()


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    """A process for each report would be slow. The browser's test has the real one."""
    monkeypatch.setattr(routes, "run_heavy_job", lambda job, *arguments: job(*arguments))
