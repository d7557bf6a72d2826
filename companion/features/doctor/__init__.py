"""Finding which wire or setting is wrong, from the command line or the host's page."""
