"""Assemble the application and serve it, with its cookie and background jobs."""
