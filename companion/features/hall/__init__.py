"""`companion hall`: many tables on one screen. It is a program of its own, and runs no table."""
