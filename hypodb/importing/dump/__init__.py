"""A whole store, as `hypodb export` writes it."""
