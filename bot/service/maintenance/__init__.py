"""The operator's care of the database: backing it up and restoring it."""
