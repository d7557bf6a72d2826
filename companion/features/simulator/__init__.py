"""Working the simulated table from a web page."""
