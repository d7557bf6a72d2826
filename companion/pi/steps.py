"""The steps of a plan. Each can say what it will do, and do it."""

import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import UserError
from companion.files import write_safely
from companion.pi.machine import Machine
from companion.pi.paths import DATA
from companion.store.keys import FILE_NAME, settle_keys

# Runs a command, and returns its exit status.
Shell = Callable[[Sequence[str]], int]


@dataclass(frozen=True, slots=True)
class WriteFile:
    path: str
    content: bytes
    why: str
    private: bool = False

    def __str__(self) -> str:
        return f"write  {self.path}: {self.why}"

    def is_done(self, machine: Machine) -> bool:
        try:
            path = machine.path(self.path)
            exposed = self.private and path.stat().st_mode & 0o077
            return path.read_bytes() == self.content and not exposed
        except OSError:
            return False

    def do(self, machine: Machine, shell: Shell) -> None:
        write_safely(machine.path(self.path), self.content, private=self.private)


@dataclass(frozen=True, slots=True)
class CreateSymlink:
    path: str
    target: str
    why: str

    def __str__(self) -> str:
        return f"link   {self.path}: {self.why}"

    def is_done(self, machine: Machine) -> bool:
        path = machine.path(self.path)
        return path.is_symlink() and os.readlink(path) == self.target

    def do(self, machine: Machine, shell: Shell) -> None:
        path = machine.path(self.path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(self.target)


@dataclass(frozen=True, slots=True)
class RemoveFile:
    path: str

    def __str__(self) -> str:
        return f"remove {self.path}"

    def do(self, machine: Machine, shell: Shell) -> None:
        machine.path(self.path).unlink(missing_ok=True)


@dataclass(frozen=True, slots=True)
class RunCommand:
    command: tuple[str, ...]
    may_fail: bool = False

    def __str__(self) -> str:
        return f"run    {shlex.join(self.command)}"

    def do(self, machine: Machine, shell: Shell) -> None:
        if shell(self.command) != 0 and not self.may_fail:
            raise UserError(
                f"`{shlex.join(self.command)}` failed; its own words are above. "
                "Put that right and install again, or go back with `companion install --undo`."
            )


@dataclass(frozen=True, slots=True)
class MakeDataFolder:
    """systemd hands the folder to the service's user when the service starts."""

    copy_of: Path | None

    def __str__(self) -> str:
        start = f"a copy of {self.copy_of}, with" if self.copy_of else "for saved games and"
        return f"make   {DATA}: {start} the host's key"

    def do(self, machine: Machine, shell: Shell) -> None:
        folder = machine.path(DATA)
        folder.parent.mkdir(parents=True, exist_ok=True)
        if self.copy_of:
            # A copy that is cut short must not pass for the real thing next time.
            draft = folder.with_name(f".{folder.name}.draft")
            shutil.rmtree(draft, ignore_errors=True)
            shutil.copytree(self.copy_of, draft, symlinks=True)
            draft.rename(folder)
        folder.mkdir(exist_ok=True)
        folder.chmod(0o700)
        settle_keys(folder)
        owner = folder.stat()
        os.chown(folder / FILE_NAME, owner.st_uid, owner.st_gid, follow_symlinks=False)


@dataclass(frozen=True, slots=True)
class KeepDataFolder:
    def __str__(self) -> str:
        return f"keep   {DATA}: saved games, decks and boards stay, for root alone"

    def do(self, machine: Machine, shell: Shell) -> None:
        # The service's user number is about to be free for another account.
        with suppress(FileNotFoundError):
            os.chown(machine.path(DATA), os.geteuid(), os.getegid())


InstallStep = WriteFile | CreateSymlink | RemoveFile | RunCommand | MakeDataFolder | KeepDataFolder
