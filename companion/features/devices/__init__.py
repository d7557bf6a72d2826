"""The Devices page: finding devices, adding them to the rig, and changing the rig while the table runs."""
