"""Running campaigns and tournaments. It knows nothing of Discord; `service.py` is its interface."""
