"""What crosses the Wi-Fi, and what is loaded before the first page."""

import gzip
import http.client
import json
import subprocess
import sys
import zlib
from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.server.compression import GzipStream, SharedGzipStream, deflate_after
from companion.server.wsgi import FILE_BLOCK_BYTES
from tests.support.served import Served

PHONE = {"Host": "table.local", "Accept-Encoding": "gzip, deflate"}
PHOTO = "0123456789abcdef.jpg"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("traffic") / "data")
    yield served
    served.stop()
    assert not served.errors


@pytest.mark.parametrize(
    "open_stream", [GzipStream, lambda: SharedGzipStream(deflate_after)], ids=["own", "shared"]
)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.sampled_from([b"", b": ", b"data: "]).flatmap(
            lambda start: st.tuples(
                st.just(start), st.binary(min_size=1, max_size=9), st.sampled_from([1, 50, 9000])
            )
        ),
        max_size=8,
    )
)
def test_each_event_can_be_read_as_it_comes_and_the_whole_is_a_gzip_file(open_stream, parts):
    events = [start + text * times for start, text, times in parts]
    stream, reader = open_stream(), zlib.decompressobj(31)
    packed = [stream.compress(event) for event in events]
    assert [reader.decompress(each) for each in packed] == events
    assert gzip.decompress(b"".join(packed) + stream.finish()) == b"".join(events)


def test_a_player_pays_little_for_a_part_that_was_last_sent_some_events_ago():
    seats, stream = Random(1).randbytes(2000), GzipStream()
    for event in (seats, b"the lights", b"the log"):
        stream.compress(event)
    assert len(stream.compress(seats)) < 50


@pytest.mark.parametrize("seated", [True, False])
def test_a_phone_gets_the_whole_view_for_little_more_than_what_changed(served, seated):
    red = served.new_game()[0]
    token = red if seated else None
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=60)) as connection:
        connection.request("GET", "/api/events", headers=PHONE | {"Authorization": f"Bearer {red}" * seated})
        response, reader = connection.getresponse(), zlib.decompressobj(31)
        assert response.getheader("content-encoding") == "gzip"
        reader.decompress(response.read1())
        version = served.act(red, served.view(red)["prompts"][0], [3]).json["version"]
        view = {}
        while view.get("version") != version:
            event = reader.decompress(packed := response.read1())
            if not event.startswith(b":"):
                view = json.loads(event.removeprefix(b"data: "))
    assert view == served.view(token)
    assert len(packed) < len(event) / 4


@pytest.mark.parametrize("path", ["/api/board", "/static/css/console.css"])
def test_large_texts_are_compressed_only_for_phones_that_ask(served, path):
    served.new_game()
    plain = served.get(path).raw
    assert gzip.decompress(served.request("GET", path, headers=PHONE).raw) == plain
    for headers in (PHONE | {"Accept-Encoding": "gzip;q=0"}, {"Accept-Encoding": "gzip"}):
        assert served.request("GET", path, headers=headers).raw == plain


def test_a_compressed_file_is_not_sent_twice(served):
    tag = served.request("GET", "/static/css/console.css", headers=PHONE).headers["etag"]
    assert (
        served.request("GET", "/static/css/console.css", headers=PHONE | {"If-None-Match": tag}).status == 304
    )


@pytest.mark.parametrize("size", [FILE_BLOCK_BYTES, 3 * FILE_BLOCK_BYTES + 1])
def test_a_long_reply_arrives_whole(served, size):
    photo = bytes(place % 251 for place in range(size))
    (served.folder / "photos").mkdir(exist_ok=True)
    (served.folder / "photos" / PHOTO).write_bytes(photo)
    assert served.get(f"/api/photos/{PHOTO}").raw == photo


def test_an_empty_table_loads_no_game_and_no_heavy_library():
    script = "import sys, companion.cli.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = ("pydantic", "PIL", "fpdf", "openpyxl", "rich", "gpiozero", "busio", "companion.games.")
    assert [name for name in loaded if name.startswith(heavy)] == []
