"""The ten-minute story with which a newcomer starts."""
