"""The routes that every table has, by who may call them."""
