"""Any page's picture, with its handles, for a frame in a course page."""
