"""Stopping the machine."""

import subprocess
from collections.abc import Sequence

from msgspec import Struct

from companion.errors import UserError

POWER_OFF_SECONDS = 20


class Power(Struct, frozen=True):
    off_command: Sequence[str]

    def off(self) -> None:
        fix = "Every move is saved, so shut the machine down by hand, or start with another --poweroff."
        try:
            ended = subprocess.run(
                self.off_command, stdin=subprocess.DEVNULL, capture_output=True, timeout=POWER_OFF_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UserError(f"The machine could not be shut down ({error}). {fix}") from None
        if ended.returncode:
            reason = ended.stderr.decode(errors="replace").strip()[:200] or f"status {ended.returncode}"
            raise UserError(f"The machine refused to shut down ({reason}). {fix}")
