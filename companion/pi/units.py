"""The systemd units, and the accounts and rules that they lean on."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.errors import UserError
from companion.pi.needs import RigNeeds
from companion.pi.paths import DATA, RUNTIME, SCREEN, SCREEN_USER, SERVICE, START_PAGE, USER

HEADER = "# Written by `companion install`. To change it, use `systemctl edit`, or install again."
WATCHDOG_SECONDS = 60
HOMES = ("/home", "/root")

POWER_RULE = f"""\
// Lets the host's console shut the table down, and nothing else.
polkit.addRule(function (action, subject) {{
  var allowed = ["org.freedesktop.login1.power-off", "org.freedesktop.login1.power-off-multiple-sessions"];
  if (subject.user === "{USER}" && allowed.indexOf(action.id) >= 0) return polkit.Result.YES;
}});
"""
NO_MODEM_RULE = """\
# ModemManager would otherwise type modem commands at a Pico.
SUBSYSTEMS=="usb", ATTRS{idVendor}=="2e8a", ENV{ID_MM_DEVICE_IGNORE}="1"
"""
PIO_RULE = """\
# A Pi 5 drives LEDs through /dev/pio0.
SUBSYSTEM=="*-pio", GROUP="gpio", MODE="0660"
"""
NO_AUDIO = """\
# The headphone socket uses the PWM that times the LEDs.
blacklist snd_bcm2835
"""


@dataclass(frozen=True, slots=True)
class Program:
    """The interpreter to start, and the folders that it reads its code from."""

    python: str
    folders: tuple[Path, ...]

    @classmethod
    def running(cls) -> "Program":
        checkout_or_site_packages = Path(__file__).resolve().parents[2]
        return cls(sys.executable, (Path(sys.prefix), Path(sys.base_prefix), checkout_or_site_packages))

    def in_homes(self) -> list[Path]:
        found = {folder for folder in self.folders if any(folder.is_relative_to(home) for home in HOMES)}
        return sorted(folder for folder in found if not found.intersection(folder.parents))


def service_unit(program: Program, flags: Sequence[str], needs: RigNeeds, port: int, hotspot: bool) -> str:
    """Homes are hidden from it, but for the program's own folders, which it could not otherwise reach."""
    capabilities = ["CAP_NET_BIND_SERVICE"] if port < 1024 else []
    # rpi_ws281x maps /dev/mem.
    capabilities += ["CAP_SYS_RAWIO"] if needs.root else []
    command = [program.python, "-I", "-m", "companion", "serve", "--data", DATA, "--port", str(port), *flags]
    binds = "".join(f"BindReadOnlyPaths={_quoted(str(folder))}\n" for folder in program.in_homes())
    # The table looks at its address as it starts, to know that it is a hotspot. It needs no other network.
    network = "network-online.target\nWants=network-online.target" if hotspot else "network.target"
    return f"""\
{HEADER}
[Unit]
Description=Tabletop Companion
After={network}
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={_quoted(command[0])} {" ".join(_quoted(word).replace("$", "$$") for word in command[1:])}
Restart=always
RestartSec=2
WatchdogSec={WATCHDOG_SECONDS}
TimeoutStartSec=180
TimeoutStopSec=20
# The greeting holds the host's key, which is not for the journal.
StandardOutput=null
StandardError=journal

User={"root" if needs.root else USER}
SupplementaryGroups={" ".join(sorted(needs.groups))}
CapabilityBoundingSet={" ".join(capabilities)}
AmbientCapabilities={"" if needs.root else " ".join(capabilities)}
StateDirectory={SERVICE}
StateDirectoryMode=0700
RuntimeDirectory={SERVICE}
RuntimeDirectoryMode=0700
# lgpio makes a pipe in the working directory.
WorkingDirectory={RUNTIME}
UMask=0077

NoNewPrivileges=yes
ProtectSystem=strict
ProtectHome=tmpfs
{binds}PrivateTmp=yes
PrivateDevices={"no" if needs.groups - {"bluetooth"} else "yes"}
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictSUIDSGID=yes
LockPersonality=yes
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM

[Install]
WantedBy=multi-user.target
"""


def screen_unit(browser: str, page: str | None = None) -> str:
    """With no `page` it shows the table screen, whose token is in no unit file and on no command line."""
    return f"""\
{HEADER}
[Unit]
Description=Tabletop Companion's full-screen browser
Wants={SERVICE}.service
After={SERVICE}.service systemd-user-sessions.service systemd-logind.service plymouth-quit-wait.service
Conflicts=getty@tty1.service display-manager.service
After=getty@tty1.service display-manager.service
ConditionPathExists=/dev/tty1
StartLimitIntervalSec=0

[Service]
User={SCREEN_USER}
StateDirectory={SCREEN}
StateDirectoryMode=0700
LoadCredential={START_PAGE}:{RUNTIME}/{START_PAGE}
# A login on the first console is what grants the display and the touch screen.
PAMName=login
TTYPath=/dev/tty1
StandardInput=tty-fail
StandardOutput=journal
StandardError=journal
Environment=XDG_SESSION_TYPE=wayland WLR_LIBINPUT_NO_DEVICES=1
ExecStartPre=-+/usr/bin/chvt 1
ExecStart=/usr/bin/cage -s -- {browser} --kiosk --ozone-platform=wayland --no-first-run \\
    --noerrdialogs --hide-crash-restore-bubble --password-store=basic --disable-pinch \\
    --overscroll-history-navigation=0 --autoplay-policy=no-user-gesture-required \\
    --enable-speech-dispatcher {page or f"file://%d/{START_PAGE}"}
Restart=always
RestartSec=5

[Install]
WantedBy=multi-user.target
"""


def accounts(needs: RigNeeds, screen: bool) -> str:
    """For systemd-sysusers. A unit that names a group which does not exist never starts."""
    lines = [f"g {group} -" for group in sorted(needs.groups)]
    lines += [] if needs.root else [f'u {USER} - "Tabletop Companion" {DATA}']
    lines += [f'u {SCREEN_USER} - "Tabletop Companion screen" /var/lib/{SCREEN}'] if screen else []
    return "".join(f"{line}\n" for line in lines)


def _quoted(word: str) -> str:
    if not word.isprintable() or set(word) & set("\"'\\:"):
        raise UserError(
            f"{word!r} cannot go in a systemd unit. Rename it without quotes, colons or backslashes."
        )
    word = word.replace("%", "%%")
    return f'"{word}"' if " " in word else word
