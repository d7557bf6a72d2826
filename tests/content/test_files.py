import subprocess
import sys

import pytest

from companion.errors import UserError
from companion.files import parse_toml


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Küchentisch") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        ("cp1252", "España"),
        ("cp1252", "Grand-mère’s"),
        ("cp1250", "Stół w dużym pokoju"),
    ],
)
def test_toml_is_read_however_an_editor_saved_it(encoding, name):
    raw = f'version = 1\r\nname = "{name}"\r\n'.encode(encoding)
    assert parse_toml(raw, "rig.toml") == {"version": 1, "name": name}


def test_a_file_that_is_not_text_is_refused_by_name():
    with pytest.raises(UserError, match=r"rig\.toml: not valid TOML: it is not text"):
        parse_toml(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "rig.toml")


def test_utf8_does_not_load_the_detector_and_its_models():
    code = "import sys, companion.files as f; f.parse_toml(b'a = 1', ''); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
