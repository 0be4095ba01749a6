"""A class at work: pacing, votes, the dashboard and the projector."""
