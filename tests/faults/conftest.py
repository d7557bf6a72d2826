import pytest

from tests.support.forked_server import ForkedServer


@pytest.fixture
def fork(tmp_path):
    """Like `serve`, but quicker to start."""
    started = []

    def start(*flags, folder=None, **settings):
        started.append(ForkedServer(folder or tmp_path / f"data-{len(started)}", *flags, **settings))
        return started[-1]

    yield start
    for server in started:
        server.kill()
    for server in started:
        assert "Traceback" not in server.errors, server.errors
