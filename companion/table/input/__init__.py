"""Turning what the dice, buttons and sensors report into answers."""
