"""The board's pictures, as plain data. Floats here are lengths only."""
