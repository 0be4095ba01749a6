"""`baserate serve`: Granian, and how a request reaches the application."""
