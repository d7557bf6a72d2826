"""A Raspberry Pi under a real board game."""

import os

# Released module names that have since moved, such as `companion.mistakes`, are found in compat/.
__path__.append(os.path.join(os.path.dirname(__file__), "compat"))
