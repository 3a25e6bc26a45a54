"""Running campaigns: locks, transactions, the scheduler and the workers. It knows nothing of Discord."""
