"""Scanning real cards into play, by their printed codes, stickers or tags."""
