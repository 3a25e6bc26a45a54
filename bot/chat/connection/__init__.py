"""Staying connected to Discord, and knowing whether players can reach the bot."""
