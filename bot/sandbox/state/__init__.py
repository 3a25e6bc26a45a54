"""What exists in the sandbox, and the file that keeps it."""
