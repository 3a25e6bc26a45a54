"""The Discord bot, the service behind it, the sandbox and the command line."""
