"""The running table: seats, saved actions, undo, pawn tracking and light cues. It names no game.

Routes and features use the names below, and import none of this package's modules.
"""

from companion.table.bots import DEFAULT_PACE
from companion.table.claims import Claim
from companion.table.feature import Feature
from companion.table.history import GameHistory, LastSave, Moment, read_history, read_last_save
from companion.table.input.expected import ExpectedBoard
from companion.table.layout import board_key
from companion.table.lights.animation import LightCue, as_hex, cue
from companion.table.lights.shows import FADE_SECONDS, Effect, LightShow, Wave
from companion.table.log import REMOVED_NAME
from companion.table.notes import Notes
from companion.table.players import Entrant, bot_name, name_key, plain_name, plain_text, same_name
from companion.table.runner import Runner
from companion.table.saved_games import (
    MAX_LISTED,
    GameResult,
    SavedGame,
    read_game_notes,
    read_page,
    read_played,
    work_out_scores,
)
from companion.table.session import Session
from companion.table.snapshot import Parts, Snapshot, encode_part, join_parts
from companion.table.table import Table
from companion.table.view_types import Policy
from companion.table.viewer import Role, Viewer

__all__ = [
    "DEFAULT_PACE",
    "FADE_SECONDS",
    "MAX_LISTED",
    "REMOVED_NAME",
    "Claim",
    "Effect",
    "Entrant",
    "ExpectedBoard",
    "Feature",
    "GameHistory",
    "GameResult",
    "LastSave",
    "LightCue",
    "LightShow",
    "Moment",
    "Notes",
    "Parts",
    "Policy",
    "Role",
    "Runner",
    "SavedGame",
    "Session",
    "Snapshot",
    "Table",
    "Viewer",
    "Wave",
    "as_hex",
    "board_key",
    "bot_name",
    "cue",
    "encode_part",
    "join_parts",
    "name_key",
    "plain_name",
    "plain_text",
    "read_game_notes",
    "read_history",
    "read_last_save",
    "read_page",
    "read_played",
    "same_name",
    "work_out_scores",
]
