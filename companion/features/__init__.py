"""Optional parts of the table. Each folder has a `Feature` in feature.py, and its HTTP routes."""
