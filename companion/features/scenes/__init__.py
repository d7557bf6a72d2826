"""Scenes: the lights, picture, sound and words that an event starts."""
