"""What both kinds of database share: reads, transactions, migrations, and the encoding of blobs."""
