"""Long runs that look for faults: bad input, kills and outages."""
