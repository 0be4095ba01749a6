"""What the estimate's pages show."""
