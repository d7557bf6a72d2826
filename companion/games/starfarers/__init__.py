"""Starfarers of Catan, for three to six. docs/guides/starfarers.md is the manual."""

from companion.games.starfarers.game import StarfarersGame

GAME = StarfarersGame()
