"""What is kept of the story, the daily challenge and the scenarios that servers add."""
