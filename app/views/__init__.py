"""The web layer: routes, view objects, and the handling of requests."""
