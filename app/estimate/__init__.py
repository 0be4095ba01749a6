"""The estimate from one's own data."""
