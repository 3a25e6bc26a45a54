"""What the benchmarks share: stocked databases, scripted players and timing."""
