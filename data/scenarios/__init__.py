"""The story's scenarios, and scenario files."""
