"""The learning report: what changed for each idea, and which mistakes each student repeats."""
