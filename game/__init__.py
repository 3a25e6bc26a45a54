"""Rules, views, AI leaders, map geometry, tournament formats and ratings. No Discord, SQL, pictures or files."""
