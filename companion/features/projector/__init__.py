"""A projector as the lights: where its picture falls on each board, and whether one is there."""
