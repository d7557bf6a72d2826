"""What the doctor finds, and who it is finding it for."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct


class SetupProblem(Struct, frozen=True):
    """One that is not `serious` may do no harm."""

    cause: str
    fix: str
    serious: bool = True

    def __str__(self) -> str:
        return f"{self.cause} {self.fix}"


class Account(Struct, frozen=True):
    """What the process that runs the table can do."""

    is_root: bool
    may_write: Callable[[Path], bool]
    has_module: Callable[[str], bool]

    @classmethod
    def current(cls) -> "Account":
        return cls(
            os.geteuid() == 0,
            lambda path: os.access(path, os.R_OK | os.W_OK),
            lambda name: find_spec(name) is not None,
        )
