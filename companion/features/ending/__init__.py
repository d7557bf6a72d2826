"""The ending: a won game's recap, its replay on the lights, each name's record, and the rematch."""
