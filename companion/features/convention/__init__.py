"""A demo table that runs all day with nobody minding it. It names no game."""
