"""Views and events in words."""
