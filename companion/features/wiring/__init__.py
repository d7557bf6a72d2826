"""Mapping a rig's LEDs and sensors to a board by touch."""
