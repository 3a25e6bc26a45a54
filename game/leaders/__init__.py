"""AI leaders and the governor."""
