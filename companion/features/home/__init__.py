"""Play at home: the host's saved settings, and starting games from the table screen."""
