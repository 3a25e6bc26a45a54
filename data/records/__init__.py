"""What the store keeps. The stored names of fields and values must not change."""
