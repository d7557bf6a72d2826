import argparse
import configparser
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli import main, serve
from companion.cli.install import check_may_change
from companion.errors import UserError
from companion.pi import boot, hotspot
from companion.pi.contents import InstallOptions
from companion.pi.needs import RigNeeds
from companion.pi.paths import ACCOUNTS, CMDLINE_TXT, CONFIG_TXT, DATA, RECORD
from companion.pi.plan import apply_plan, plan_install, plan_undo
from companion.pi.units import Program
from companion.store.keys import read_keys, settle_keys
from tests.pi import scratch
from tests.pi.scratch import BUTTONS, HEADER_READER, HUB, PWM_LIGHTS, SPI_LIGHTS, ScratchPi

UNIT = "/etc/systemd/system/tabletop-companion.service"
SCREEN_UNIT = "/etc/systemd/system/tabletop-screen.service"
EVERYTHING = ("--kiosk", "--hotspot", "Ten Forward", "--country", "gb", "--convention")


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


def install(pi, *flags):
    return main(["install", "--root", str(pi.root), "--yes", *map(str, flags)])


def service(pi):
    parser = configparser.ConfigParser(strict=False, interpolation=None)
    parser.read_string(pi.read(UNIT))
    return parser["Service"]


def apart_from_saves(pi):
    return {path: content for path, content in pi.everything().items() if not path.startswith(DATA)}


def tool(name):
    assert shutil.which(name), f"These tests need {name}. Run tests/get_tools.sh."
    return name


def test_the_plan_changes_nothing(pi, capsys):
    before = pi.everything()
    assert install(pi, "--plan", "--verbose", "--rig", pi.rig(SPI_LIGHTS), *EVERYTHING) == 0
    plan = capsys.readouterr().out
    assert pi.everything() == before
    packages = "cage xwayland chromium speech-dispatcher speech-dispatcher-espeak-ng pulseaudio dnsmasq-base"
    for step in (UNIT, "WatchdogSec", f"apt-get install --yes {packages}", "dtparam=spi=on"):
        assert step in plan
    assert "psk=" not in plan


def test_saying_no_changes_nothing(pi, monkeypatch):
    before = pi.everything()
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "n")
    assert main(["install", "--root", str(pi.root)]) == 1
    assert pi.everything() == before


def test_installing_again_changes_nothing_and_keeps_the_keys_and_password(pi, capsys):
    flags = ("--rig", pi.rig(SPI_LIGHTS, HEADER_READER), *EVERYTHING)
    install(pi, *flags)
    for program in ("/usr/bin/cage", "/usr/bin/chromium", "/usr/sbin/dnsmasq", "/usr/bin/Xwayland"):
        pi.put(program)
    for program in ("/usr/bin/speech-dispatcher", "/usr/lib/speech-dispatcher-modules/sd_espeak-ng"):
        pi.put(program)
    pi.put("/usr/bin/pipewire-pulse")
    once = pi.everything()
    assert install(pi, *flags) == 0
    assert pi.everything() == once
    assert "just so already" in capsys.readouterr().out


@pytest.mark.parametrize("model", scratch.MODELS)
@pytest.mark.parametrize("lights", [SPI_LIGHTS, PWM_LIGHTS])
def test_undoing_leaves_only_the_saved_games(tmp_path, model, lights):
    pi = ScratchPi(tmp_path, model)
    before = pi.everything()
    install(pi, "--rig", pi.rig(lights, HEADER_READER, BUTTONS), *EVERYTHING)
    assert install(pi, "--undo") == install(pi, "--undo") == 0
    assert apart_from_saves(pi) == before
    assert read_keys(pi.machine.path(DATA))


def test_a_smaller_installation_takes_back_what_the_larger_added(pi, tmp_path):
    install(pi, "--rig", pi.rig(SPI_LIGHTS, HEADER_READER), *EVERYTHING)
    install(pi)
    plain = ScratchPi(tmp_path / "other")
    install(plain)

    def files(pi):
        return {path: held for path, held in apart_from_saves(pi).items() if held and path != RECORD}

    assert files(pi) == files(plain)


def test_the_owners_later_edits_to_the_boot_files_survive_an_undo(pi):
    install(pi, "--rig", pi.rig(SPI_LIGHTS, HEADER_READER))
    pi.put(CONFIG_TXT, pi.read(CONFIG_TXT) + "gpu_mem=64\n")
    pi.put(CMDLINE_TXT, pi.read(CMDLINE_TXT).strip() + " quiet\n")
    install(pi, "--undo")
    assert pi.read(CONFIG_TXT) == scratch.CONFIG + "gpu_mem=64\n"
    assert pi.read(CMDLINE_TXT) == scratch.CMDLINE.strip() + " quiet\n"


WORDS = ["console=serial0,115200", "console=tty1", "rootwait", "spidev.bufsiz=4096", "spidev.bufsiz=65536"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), unique=True, min_size=1), st.text("a=[]#\r\n ", max_size=20))
def test_boot_edits_are_repeatable_and_exactly_reversible(words, config):
    needs, line = RigNeeds(header_uart="pad", spi_frame=6000), " ".join(["root=/dev/sda2", *words]) + "\n"
    changed, changes = boot.with_cmdline(line, boot.CmdlineChanges(), needs, "GB")
    assert changed.count("\n") == 1
    assert boot.with_cmdline(changed, changes, needs, "GB") == (changed, changes)
    assert boot.with_cmdline(changed, changes, RigNeeds(), None)[0] == line
    changed = boot.with_config(config, ["dtparam=spi=on"])
    assert boot.with_config(changed, ["dtparam=spi=on"]) == changed
    assert boot.with_config(changed, []) == config


@pytest.mark.parametrize("failing", ["systemd-sysusers", "systemctl"])
def test_an_installation_that_fails_can_be_finished_or_undone(pi, failing):
    before = pi.everything()
    options = InstallOptions(Program.running(), 4, 8000, pi.rig(SPI_LIGHTS, HEADER_READER))
    with pytest.raises(UserError, match=failing):
        apply_plan(plan_install(pi.machine, options), pi.machine, lambda words: words[0] == failing, print)
    assert "systemctl restart" in str(plan_install(pi.machine, options).steps[-1])
    commands = []
    apply_plan(plan_undo(pi.machine), pi.machine, lambda words: commands.append(" ".join(words)) or 0, print)
    assert commands == [
        "systemctl stop tabletop-companion",
        "userdel --force tabletop",
        "systemctl daemon-reload",
    ]
    assert apart_from_saves(pi) == before


def test_an_account_that_was_there_before_is_not_deleted(pi):
    pi.put("/etc/passwd", "tabletop:x:1001:1001::/home/tabletop:/bin/sh\n")
    install(pi)
    assert "userdel" not in " ".join(map(str, plan_undo(pi.machine).steps))


def test_the_first_installation_brings_the_owners_tags_and_key_along(pi, tmp_path):
    keys = settle_keys(own := tmp_path / "own")
    (own / "learned").mkdir()
    (own / "learned" / "my table.toml").write_text("version = 1\n")
    options = InstallOptions(Program.running(), 4, 8000, pi.rig(HUB), earlier_data=own)
    apply_plan(plan_install(pi.machine, options), pi.machine, lambda words: 0, print)
    assert read_keys(pi.machine.path(DATA)) == keys
    assert pi.machine.has(f"{DATA}/learned/my table.toml")
    assert service(pi)["ExecStart"].endswith('--rig "/etc/tabletop-companion/my table.toml"')


@pytest.mark.parametrize(
    ("model", "devices", "user", "groups", "capabilities"),
    [
        ("4", [], "tabletop", "", ""),
        ("4", [HUB], "tabletop", "dialout", ""),
        ("4", [scratch.KEYBOARD, scratch.PIXELS], "tabletop", "bluetooth input", ""),
        ("zero2", [SPI_LIGHTS, BUTTONS], "tabletop", "gpio spi", ""),
        ("4", [PWM_LIGHTS], "root", "gpio", "CAP_SYS_RAWIO"),
        ("5", [PWM_LIGHTS], "tabletop", "gpio", ""),
    ],
)
def test_the_service_has_the_least_privilege_that_the_rig_allows(
    tmp_path, model, devices, user, groups, capabilities
):
    pi = ScratchPi(tmp_path, model)
    install(pi, "--rig", pi.rig(*devices))
    unit = service(pi)
    assert (unit["User"], unit["SupplementaryGroups"], unit["CapabilityBoundingSet"]) == (
        user,
        groups,
        capabilities,
    )
    assert unit["PrivateDevices"] == ("no" if devices else "yes")
    assert pi.machine.has("/etc/modprobe.d/tabletop-companion.conf") == (user == "root")


def test_serve_takes_the_flags_that_the_service_gives_it(pi):
    install(pi, "--rig", pi.rig(HUB), *EVERYTHING)
    words = shlex.split(service(pi)["ExecStart"])
    serve.configure(parser := argparse.ArgumentParser())
    flags = parser.parse_args(words[words.index("serve") + 1 :])
    assert (flags.convention, flags.port, flags.data) == (True, 80, Path(DATA))
    assert pi.read(str(flags.rig)) == pi.rig(HUB).read_text()


def test_gpio_gets_a_writable_working_directory(pi):
    install(pi, "--rig", pi.rig(BUTTONS))
    assert service(pi)["WorkingDirectory"] == f"/run/{service(pi)['RuntimeDirectory']}"


def test_a_checkout_in_a_private_home_is_the_only_part_of_it_that_shows(pi):
    home = Path("/home/captain/table top")
    options = InstallOptions(
        Program(f"{home}/.venv/bin/python", (home / ".venv", Path("/usr"), home)), 4, 8000
    )
    apply_plan(plan_install(pi.machine, options), pi.machine, lambda words: 0, print)
    assert [line for line in pi.read(UNIT).splitlines() if "Bind" in line] == [f'BindReadOnlyPaths="{home}"']
    assert service(pi)["ProtectHome"] == "tmpfs"


@pytest.mark.parametrize(
    ("model", "lines"),
    [
        ("zero2", "dtparam=spi=on\ncore_freq=250\ncore_freq_min=250\nenable_uart=1"),
        ("4", "dtparam=spi=on\ncore_freq=500\ncore_freq_min=500\nenable_uart=1"),
        ("5", "dtparam=spi=on\ndtparam=uart0=on"),
    ],
)
def test_each_pi_gets_its_own_boot_settings(tmp_path, model, lines, capsys):
    pi = ScratchPi(tmp_path, model)
    install(pi, "--rig", pi.rig(SPI_LIGHTS, HEADER_READER))
    assert f"[all]\n{lines}\n#" in pi.read(CONFIG_TXT)
    assert pi.read(CMDLINE_TXT).split() == [*scratch.CMDLINE.split()[1:], "spidev.bufsiz=32768"]
    assert "Reboot" in capsys.readouterr().out


def test_a_hotspot_serves_on_port_80_and_its_links_can_be_shown_again(pi, capsys):
    install(pi, *EVERYTHING, "--password", r"make it\so")
    unit, keys = service(pi), read_keys(pi.machine.path(DATA))
    assert unit["ExecStart"].endswith("--port 80 --convention")
    assert unit["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"
    assert "address=/#/10.42.0.1" in pi.read(hotspot.CATCH_ALL_PATH)
    assert r"psk=make\sit\\so" in pi.read(hotspot.PROFILE_PATH)
    assert "cfg80211.ieee80211_regdom=GB" in pi.read(CMDLINE_TXT)
    assert f"http://10.42.0.1/host#key={keys.host}" in capsys.readouterr().out
    assert main(["link", "--root", str(pi.root)]) == 0
    shown = capsys.readouterr().out
    for text in (f"10.42.0.1/host#key={keys.host}", f"#screen={keys.screen}", r"make it\so", "Ten Forward"):
        assert text in shown


def test_no_secret_is_in_a_file_that_others_can_read(pi):
    install(pi, *EVERYTHING, "--password", "engage-1701")
    keys = read_keys(pi.machine.path(DATA))
    holders = [
        path
        for path, content in pi.everything().items()
        if isinstance(content, bytes)
        and any(s.encode() in content for s in (keys.host, keys.screen, "engage"))
    ]
    assert {pi.machine.path(path).stat().st_mode & 0o777 for path in holders} == {0o600}
    assert service(pi)["StandardOutput"] == "null"


def test_link_works_with_no_installation(pi, tmp_path, capsys):
    flags = ["link", "--root", str(pi.root), "--data", str(tmp_path / "data"), "--port", "8123"]
    assert main(flags) == 2
    keys = settle_keys(tmp_path / "data")
    assert main(flags) == 0
    assert f":8123/host#key={keys.host}" in capsys.readouterr().out


@pytest.mark.parametrize("lights", [SPI_LIGHTS, PWM_LIGHTS])
def test_systemd_accepts_the_units_and_makes_the_accounts(pi, lights):
    install(pi, "--rig", pi.rig(lights, HUB, BUTTONS), *EVERYTHING)
    for program in (sys.executable, "/usr/bin/cage", "/usr/bin/chvt"):
        pi.put(program).chmod(0o755)
    for target in ("sysinit", "basic", "multi-user", "network-online"):
        pi.put(f"/usr/lib/systemd/system/{target}.target", "[Unit]\n")

    def run(name, *words):
        done = subprocess.run([tool(name), f"--root={pi.root}", *words], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def verify():
        return run("systemd-analyze", "verify", "--man=no", *map(pi.machine.path, (UNIT, SCREEN_UNIT)))

    assert verify() == (0, "")
    assert run("systemctl", "is-enabled", "tabletop-companion", "tabletop-screen") == (0, "enabled\n" * 2)
    status, made = run("systemd-sysusers", "--dry-run", pi.machine.path(ACCOUNTS))
    assert status == 0
    assert "'tabletop-screen'" in made
    assert "'gpio'" in made
    pi.put(UNIT, pi.read(UNIT).replace("WatchdogSec", "WatchdogSeconds"))
    assert "WatchdogSeconds" in verify()[1]


def test_the_service_may_power_off_and_nothing_else(pi):
    install(pi)
    asked = [("tabletop", "power-off"), ("tabletop", "power-off-multiple-sessions")]
    asked += [
        ("tabletop", "reboot"),
        ("tabletop", "power-off-ignore-inhibit"),
        ("tabletop-screen", "power-off"),
    ]
    script = f"""
        let rule; const polkit = {{addRule: (added) => rule = added, Result: {{YES: "yes"}}}};
        {pi.read("/etc/polkit-1/rules.d/60-tabletop-companion.rules")}
        for (const [user, act] of {json.dumps(asked)})
          console.log(rule({{id: "org.freedesktop.login1." + act}}, {{user}}) ?? "no");
    """
    answers = subprocess.run([tool("node"), "-e", script], capture_output=True, text=True, check=True).stdout
    assert answers.split() == ["yes", "yes", "no", "no", "no"]


@pytest.mark.parametrize(
    ("flags", "fix"),
    [
        (["--hotspot", "Bridge"], "--country"),
        (["--hotspot", "Bridge", "--country", "G B"], "two letters"),
        (["--hotspot", "two\nlines", "--country", "GB"], "1 to 32"),
        (["--hotspot", "x" * 33, "--country", "GB"], "1 to 32"),
        (["--hotspot", "--country", "GB", "--password", "short"], "8 to 63"),
        (["--password", "long enough"], "--hotspot"),
        (["--port", "0"], "65535"),
        (["--rig", "no such rig.toml"], "cannot be read"),
    ],
)
def test_a_mistake_is_named_before_anything_changes(pi, capsys, flags, fix):
    before = pi.everything()
    assert install(pi, *flags) == 2
    assert fix in capsys.readouterr().err
    assert pi.everything() == before


@pytest.mark.parametrize("content", ["", "{", '{"version": 2}', "\0" * 50, '{"files": 3}'])
def test_a_damaged_record_is_named(pi, capsys, content):
    pi.put(RECORD, content)
    assert install(pi, "--undo") == 2
    assert "damaged" in capsys.readouterr().err


def test_only_root_on_a_recent_pi_may_install(pi):
    check_may_change(pi.machine, 0)
    with pytest.raises(UserError, match="sudo"):
        check_may_change(pi.machine, 1000)
    pi.machine.path(CONFIG_TXT).unlink()
    with pytest.raises(UserError, match="Bookworm"):
        check_may_change(pi.machine, 0)
    pi.put("/proc/device-tree/model", "Some other board")
    with pytest.raises(UserError, match="not a Raspberry Pi"):
        check_may_change(pi.machine, 0)
