"""An instructor's own scenario. Its words are only ever values."""
