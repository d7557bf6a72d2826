"""Optional parts of the table. Each folder has its own logic and routes, and most have a `Feature`."""
