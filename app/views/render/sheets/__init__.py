"""Sheets. A sheet is the part of an activity's page that each edit renders again."""
