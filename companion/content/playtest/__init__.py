"""Playtests: each game becomes a summary, whoever played it, and summaries become a report."""
