"""Facts about the computer, read from files under a root that tests can replace."""

import re
from pathlib import Path

from msgspec import Struct

from companion.pi.paths import AVAHI


class Machine(Struct, frozen=True):
    root: Path

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def has(self, name: str) -> bool:
        try:
            return self.path(name).exists()
        except OSError:
            return False

    def text(self, name: str) -> str:
        """Empty if it cannot be read."""
        try:
            return self.path(name).read_text(errors="replace").strip("\0\n ")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[str]:
        return sorted(f"/{path.relative_to(self.root)}" for path in self.root.glob(pattern.lstrip("/")))

    @property
    def model(self) -> str:
        return self.text("/proc/device-tree/model")

    @property
    def local_name(self) -> str:
        """What Avahi answers to. Empty if it is not installed."""
        name = self.text("/etc/hostname").partition(".")[0]
        return f"{name}.local" if name and self.has(AVAHI) else ""

    @property
    def generation(self) -> int | None:
        """5, 4, or 3 for anything older, the Zero 2 W included. None if it is no Pi."""
        if not self.model.startswith("Raspberry Pi"):
            return None
        newer = re.match(r"Raspberry Pi (?:Compute Module )?([45])", self.model)
        return int(newer[1]) if newer else 3
