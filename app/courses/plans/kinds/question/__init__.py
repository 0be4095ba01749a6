"""An instructor's own question."""
