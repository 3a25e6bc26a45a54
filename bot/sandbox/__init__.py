"""A small imitation of Discord on 127.0.0.1, with a web page for people and a driver for tests."""

from bot.sandbox.channels import Channel
from bot.sandbox.errors import NoResponse, NotPossible
from bot.sandbox.members import Choice, Member
from bot.sandbox.messages import Message
from bot.sandbox.roles import Role
from bot.sandbox.sandbox import Sandbox
from bot.sandbox.servers import Server

__all__ = ["Channel", "Choice", "Member", "Message", "NoResponse", "NotPossible", "Role", "Sandbox", "Server"]
