"""Boards, cards and decks: the shipped ones, and the owner's in the data folder."""
