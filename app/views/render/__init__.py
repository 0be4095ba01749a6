"""View objects, pictures and notation: everything that a template lays out."""
