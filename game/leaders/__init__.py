"""AI leaders."""
