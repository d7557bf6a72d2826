"""Backing the table up, and restoring it, from the host's page."""
