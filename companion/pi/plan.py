"""The steps from what is installed to what is wanted. To uninstall, plan for an empty installation."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from msgspec.structs import replace

from companion.devices.rig import Rig
from companion.devices.rig_file import load_rig
from companion.errors import UserError
from companion.pi import boot
from companion.pi.contents import InstallOptions, files_for, missing_packages
from companion.pi.machine import Machine
from companion.pi.needs import DEVICE_GROUPS, RigNeeds, needs_of
from companion.pi.paths import (
    ACCOUNTS,
    CMDLINE_TXT,
    CONFIG_TXT,
    DATA,
    DATA_RIG,
    RECORD,
    SCREEN,
    SCREEN_USER,
    SERVICE,
    UNITS,
    USER,
)
from companion.pi.record import InstallRecord, read_record, write_record
from companion.pi.steps import (
    InstallStep,
    KeepDataFolder,
    MakeDataFolder,
    RemoveFile,
    RunCommand,
    Shell,
    WriteFile,
)
from companion.store.keys import FILE_NAME

RELOAD = RunCommand(("systemctl", "daemon-reload"))
READ_AT_BOOT = (
    "/boot/",
    "/etc/modprobe.d/",
    "/etc/modules-load.d/",
    "/etc/udev/",
    "/etc/NetworkManager/",
    f"{UNITS}/{SCREEN}",
)


@dataclass(frozen=True, slots=True)
class InstallPlan:
    steps: list[InstallStep]
    before: InstallRecord
    after: InstallRecord | None
    """None when nothing is to be left installed."""

    @property
    def needs_reboot(self) -> bool:
        if self.after and SCREEN_USER in self.after.users and self.after.port != self.before.port:
            return True
        return any(
            isinstance(s, WriteFile | RemoveFile) and s.path.startswith(READ_AT_BOOT) for s in self.steps
        )


def plan_install(machine: Machine, options: InstallOptions) -> InstallPlan:
    before = read_record(machine) or InstallRecord()
    needs = _needs(machine, options)
    files = files_for(options, needs, machine)
    paths = tuple(file.path for file in files)
    users = tuple(user for user, used in ((USER, not needs.root), (SCREEN_USER, options.kiosk)) if used)
    edits, words = _boot_edits(machine, before, needs, options.generation, options.country)
    after = InstallRecord(
        finished=True,
        port=options.port,
        rig=options.installed_rig,
        hotspot=options.hotspot,
        country=options.country,
        devices=options.devices,
        projector=options.projector,
        files=paths,
        folders=_merged(before.folders, _missing_folders(machine, (*paths, RECORD))),
        users=tuple(user for user in users if user in before.users or not _has_user(machine, user)),
        words=words,
    )

    steps: list[InstallStep] = []
    if packages := missing_packages(options, needs, machine):
        steps += [
            RunCommand(("apt-get", "update"), may_fail=True),
            RunCommand(("apt-get", "install", "--yes", *packages)),
        ]
    changes: list[InstallStep] = [*_removal_steps(machine, before, after)]
    changes += [*(file for file in files if not file.is_done(machine)), *edits]
    if not machine.has(f"{DATA}/{FILE_NAME}"):
        changes.append(MakeDataFolder(None if machine.has(DATA) else options.earlier_data))
    if changes or before != after or options.restart:
        steps += [*changes, RunCommand(("systemd-sysusers", ACCOUNTS)), RELOAD]
        if options.hotspot:
            steps.append(RunCommand(("nmcli", "radio", "wifi", "on"), may_fail=True))
        steps.append(RunCommand(("systemctl", "restart", SERVICE)))
    return InstallPlan(steps, before, after)


def _needs(machine: Machine, options: InstallOptions) -> RigNeeds:
    if options.rig:
        return needs_of(load_rig(options.rig), options.generation)
    if not options.devices:
        return RigNeeds()
    rig = load_rig(machine.path(DATA_RIG)) if machine.has(DATA_RIG) else Rig("")
    needs = needs_of(rig, options.generation)
    if needs.root:
        # The service can write that file, so it must not be able to make itself root by it.
        raise UserError(
            f'"{needs.root}" in {DATA_RIG} would make the table run as root. '
            "Move it to SPI on the Devices page, "
            "or check the file, copy it, and install with --rig and the copy."
        )
    needs.groups |= DEVICE_GROUPS
    return needs


def plan_undo(machine: Machine) -> InstallPlan:
    before = read_record(machine)
    if before is None:
        return InstallPlan([], InstallRecord(), None)
    edits, _ = _boot_edits(machine, before, RigNeeds(), 0, None)
    return InstallPlan(
        [*_removal_steps(machine, before, InstallRecord()), *edits, KeepDataFolder(), RELOAD], before, None
    )


def apply_plan(
    plan: InstallPlan, machine: Machine, shell: Shell, on_step: Callable[[InstallStep], None]
) -> None:
    """The record runs ahead of the changes, so that a run which is cut short can be repeated or undone."""
    before, after = plan.before, plan.after
    # Whatever the owner's own, the service's user must be able to read what is written.
    umask = os.umask(0o022)
    try:
        if after is None:
            write_record(machine, replace(before, finished=False))
        else:
            words = boot.CmdlineChanges(
                _merged(before.words.added, after.words.added),
                tuple(sorted({*before.words.removed, *after.words.removed})),
            )
            files, users = _merged(before.files, after.files), _merged(before.users, after.users)
            write_record(machine, replace(after, finished=False, files=files, users=users, words=words))
        for step in plan.steps:
            on_step(step)
            step.do(machine, shell)
        if after is not None:
            write_record(machine, after)
            return
        machine.path(RECORD).unlink()
        for folder in sorted(before.folders, reverse=True):
            with suppress(OSError):
                machine.path(folder).rmdir()
    except OSError as error:
        raise UserError(f"The installation stopped: {error}. Put that right, and run it again.") from None
    finally:
        os.umask(umask)


def _removal_steps(machine: Machine, before: InstallRecord, after: InstallRecord) -> Iterable[InstallStep]:
    gone = [path for path in before.files if path not in after.files]
    for unit in (SCREEN, SERVICE):
        if f"{UNITS}/{unit}.service" in gone:
            yield RunCommand(("systemctl", "stop", unit), may_fail=True)
    yield from (RemoveFile(path) for path in gone if os.path.lexists(machine.path(path)))
    for user in before.users:
        if user not in after.users:
            yield RunCommand(("userdel", "--force", user), may_fail=True)


def _boot_edits(
    machine: Machine, before: InstallRecord, needs: RigNeeds, generation: int, country: str | None
) -> tuple[list[WriteFile], boot.CmdlineChanges]:
    edits = []
    lines, old = boot.config_lines(needs, generation), _boot_file(machine, CONFIG_TXT)
    if old is not None and (new := boot.with_config(old, lines)) != old:
        edits.append(WriteFile(CONFIG_TXT, new.encode("latin-1"), ", ".join(lines) or "as it was"))
    words, old = boot.CmdlineChanges(), _boot_file(machine, CMDLINE_TXT)
    if old is not None:
        new, words = boot.with_cmdline(old, before.words, needs, country)
        said = [*(f"add {word}" for word in words.added), *(f"drop {word}" for _, word in words.removed)]
        if new != old:
            edits.append(WriteFile(CMDLINE_TXT, new.encode("latin-1"), ", ".join(said) or "as it was"))
    return edits, words


def _boot_file(machine: Machine, name: str) -> str | None:
    """A missing one is never made: a Pi cannot boot from a command line that holds only these words."""
    try:
        return machine.path(name).read_bytes().decode("latin-1")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(
            f"{machine.path(name)}: cannot be read ({error.strerror}). Run this with sudo."
        ) from None


def _missing_folders(machine: Machine, paths: Iterable[str]) -> list[str]:
    folders = {str(folder) for path in paths for folder in PurePosixPath(path).parents}
    return sorted(folder for folder in folders if not machine.has(folder))


def _has_user(machine: Machine, user: str) -> bool:
    return any(line.startswith(f"{user}:") for line in machine.text("/etc/passwd").splitlines())


def _merged(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))
