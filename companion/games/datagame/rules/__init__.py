"""The rules that every data game shares, one chapter to a file."""
