"""Ratings, and the playtest report of the games that people have played."""
