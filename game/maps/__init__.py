"""Makes maps: generated ones, imported ones, and the geometry that they share with the built-in ones."""
