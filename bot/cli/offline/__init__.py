"""The commands that need neither Discord nor the database."""
