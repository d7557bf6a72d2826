"""One module for each driver, named as in a rig file. See docs/guides/adding-a-device.md."""
