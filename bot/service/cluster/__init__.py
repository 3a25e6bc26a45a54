"""Which of Discord's shards this process serves, alone or among others on one PostgreSQL database."""
