"""The rules, a chapter to a file."""
