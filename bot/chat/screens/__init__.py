"""Private messages that are used by tapping."""
