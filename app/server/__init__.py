"""Assemble the application and serve it, with its middleware and background jobs."""
