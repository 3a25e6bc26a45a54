"""The screens of the story and the daily challenge."""
