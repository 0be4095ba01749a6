"""What routes need from a request: identity, edits, errors, limits and static files."""
