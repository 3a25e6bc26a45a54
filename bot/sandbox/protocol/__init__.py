"""The shapes, limits and errors that Discord publishes. Nothing here holds state."""
