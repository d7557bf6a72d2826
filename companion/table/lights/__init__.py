"""Choosing what to light, and animating it."""
