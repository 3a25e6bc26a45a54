"""A map's geography, and the markers and arrows that go on it."""
