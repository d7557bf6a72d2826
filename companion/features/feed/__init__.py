"""The latest public events, for scripts and for the broker."""
