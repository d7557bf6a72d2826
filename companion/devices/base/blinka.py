"""Blinka is Adafruit's layer that runs CircuitPython libraries on a Pi."""

import os


def disable_blinka_prompt() -> None:
    # With a terminal attached, `import board` may stop to offer a pip install.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")


def first_line(error: Exception) -> str:
    """Blinka's errors run to several paragraphs."""
    return str(error).strip().partition("\n")[0][:120] or type(error).__name__
