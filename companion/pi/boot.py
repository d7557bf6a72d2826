"""Edits to the Pi's two boot files, each of which can be taken back exactly."""

import re

from msgspec import Struct

from companion.pi.needs import CORE_MHZ, RigNeeds

BEGIN = "# Added by `companion install`, which rewrites everything down to the closing line."
END = "# End of what `companion install` added."
_BLOCK = re.compile(rf"\n{re.escape(BEGIN)}\r?\n.*?{re.escape(END)}(?:\r?\n)?", re.DOTALL)
HEADER_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")
COUNTRY = "cfg80211.ieee80211_regdom"


class CmdlineChanges(Struct, frozen=True):
    """What was done to the kernel's command line. `removed` has each word with its place."""

    added: tuple[str, ...] = ()
    removed: tuple[tuple[int, str], ...] = ()


def config_lines(needs: RigNeeds, generation: int) -> list[str]:
    lines = ["dtparam=spi=on"] if needs.spi else []
    if needs.i2c:
        lines.append("dtparam=i2c_arm=on")
    if needs.steady_clock:
        lines += [f"core_freq={CORE_MHZ[generation]}", f"core_freq_min={CORE_MHZ[generation]}"]
    if needs.header_uart:
        lines.append("dtparam=uart0=on" if generation == 5 else "enable_uart=1")
    return lines


def with_config(text: str, lines: list[str]) -> str:
    """`[all]` ends whichever model's section the owner's own lines stop in."""
    block = "\n".join(["", BEGIN, "[all]", *lines, END, ""]) if lines else ""
    found = _BLOCK.search(text)
    if found is None:
        return text + block
    before, after = text[: found.start()], text[found.end() :]
    if after and not block and not before.endswith("\n"):
        block = "\n"
    return before + block + after


def with_cmdline(
    text: str, earlier: CmdlineChanges, needs: RigNeeds, country: str | None
) -> tuple[str, CmdlineChanges]:
    """The command line with `earlier` taken back and these needs met. It must stay one line."""
    words = [word for word in text.split() if word not in earlier.added]
    for place, word in earlier.removed:
        if word not in words:
            words.insert(place, word)

    wanted = {COUNTRY: country} if country else {}
    if needs.spi_buffer and _number(words, "spidev.bufsiz") < needs.spi_frame:
        wanted["spidev.bufsiz"] = str(needs.spi_buffer)
    added = tuple(word for key, value in wanted.items() if (word := f"{key}={value}") not in words)
    replaced = {word.partition("=")[0] for word in added}
    removed = tuple(
        (place, word)
        for place, word in enumerate(words)
        if word.partition("=")[0] in replaced or (needs.header_uart and HEADER_CONSOLE.fullmatch(word))
    )
    result = [word for place, word in enumerate(words) if (place, word) not in removed] + list(added)
    line = text if result == text.split() else " ".join(result) + text[len(text.rstrip()) :]
    return line, CmdlineChanges(added, removed)


def _number(words: list[str], key: str) -> int:
    values = [word.partition("=")[2] for word in words if word.startswith(f"{key}=")]
    return int(values[-1]) if values and values[-1].isdecimal() else 0
