"""The routes of the pages that students and visitors open, and of the API."""
