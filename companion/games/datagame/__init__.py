"""The interpreter that plays a game described by data files. It runs nothing from them."""
