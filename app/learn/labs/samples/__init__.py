"""Lab 6: estimates from samples, their intervals, unseen drift, and a calculator."""
