"""How long one part takes by itself."""
