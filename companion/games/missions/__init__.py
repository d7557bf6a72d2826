"""The 1979 Star Trek Game: starpaths, star cards and secret missions."""

from companion.games.missions.game import MissionsGame

GAME = MissionsGame()
