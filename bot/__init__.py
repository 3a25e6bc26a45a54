"""The Discord bot, the service behind it, the sandbox and the command line."""

__version__ = "0.1.0"
