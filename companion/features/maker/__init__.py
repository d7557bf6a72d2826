"""Making a data game in the browser."""
