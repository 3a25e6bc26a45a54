"""Rules, views, AI leaders and map geometry. No Discord, SQL, pictures or files."""
