"""The rig file in the data folder, which the Devices page writes."""

from itertools import count
from pathlib import Path
from typing import Any

from companion.devices.rig import Rig
from companion.errors import UserError
from companion.files import read_toml, write_safely

FILE_NAME = "rig.toml"
HEADER = "# Written by the Devices page. You may edit it, but the page's next change drops your comments.\n"


class SavedRig:
    """Loads and saves the rig file of one data folder, and says why if it is damaged."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / FILE_NAME
        self.damage: str | None = None
        """Why the file was ignored when it was last read."""

    def load(self) -> Rig | None:
        """None if there is no file, or it is damaged."""
        return self._read()[1]

    def content(self) -> dict[str, Any]:
        """What the file says now, edits by hand included, for a change to start from."""
        return {"version": 1, "device": []} | self._read()[0]

    def check(self, content: dict[str, Any]) -> Rig:
        from companion.devices.rig_file import parse_rig

        return parse_rig(content, Path(FILE_NAME))

    def save(self, content: dict[str, Any]) -> Rig | None:
        """A file that would hold nothing is removed instead, and the result is then None."""
        import tomli_w

        rig = self.check(content)
        try:
            if self.damage and self.path.exists():
                names = (self.path.with_name(f"damaged-rig-{number}.toml") for number in count(1))
                self.path.rename(next(name for name in names if not name.exists()))
            self.damage = None
            if not (rig.devices or rig.pawns or rig.boards):
                self.path.unlink(missing_ok=True)
                return None
        except OSError as error:
            raise UserError(
                f"{self.path}: cannot be changed ({error.strerror}). Check permissions."
            ) from None
        # tomli_w would put a short device on one line, unlike every example in the manual.
        rest = tomli_w.dumps({key: value for key, value in content.items() if key != "device"})
        devices = "".join(f"\n[[device]]\n{tomli_w.dumps(device)}" for device in content["device"])
        write_safely(self.path, f"{HEADER}{rest}{devices}".encode(errors="replace"))
        return rig

    def _read(self) -> tuple[dict[str, Any], Rig | None]:
        self.damage = None
        try:
            if self.path.exists():
                content = read_toml(self.path)
                return content, self.check(content)
        except (UserError, OSError) as fault:
            self.damage = str(fault)
        return {}, None
