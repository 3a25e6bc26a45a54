"""The database file, its connections and transactions, and the encoding of blobs."""
