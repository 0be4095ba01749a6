"""The geometry of charts, and how numbers are written. Labs and views both use it."""
