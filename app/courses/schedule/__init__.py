"""A course's assignments in order: making and copying them, and the two home pages."""
