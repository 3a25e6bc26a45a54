"""Makes a map of the areas that were read from a file."""
