"""The routes of the Decks page that make decks of event cards."""
