"""Connections, the schema and the migrations. A feature's own SQL is in its `queries`."""
