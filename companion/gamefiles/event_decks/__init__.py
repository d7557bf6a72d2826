"""Decks of event cards that the owner makes from a sheet or from photos, and puts into a game."""
