"""Why something was refused or cannot be read."""
