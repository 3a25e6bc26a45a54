"""Close-ups for a phone: which territories go together, and how they are framed and labelled."""
