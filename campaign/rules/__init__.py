"""The rules as a library: frozen values in, a new state and typed events out."""
