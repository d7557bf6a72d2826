"""Drawing a data game's board from its spaces, its jumps and `art.toml`."""
