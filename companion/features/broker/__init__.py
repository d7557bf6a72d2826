"""Publishing to an MQTT broker, for a hall and for the house. Nothing is taken from it."""
