"""The examples with real-life numbers."""
