"""What people do on a server, for the page and the tests alike."""
