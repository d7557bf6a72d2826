"""One module for each kind of device. Each reconnects by itself and speaks through a `Reporter`."""
