"""Aliases for released names that have moved. Each module here is imported as `companion.NAME`."""
