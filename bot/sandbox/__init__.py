"""A small imitation of Discord on 127.0.0.1, with a web page for people and a driver for tests."""

from bot.sandbox.driver.members import Choice, Member
from bot.sandbox.driver.servers import Server
from bot.sandbox.protocol.errors import NoResponse, NotPossible
from bot.sandbox.sandbox import Sandbox
from bot.sandbox.state.channels import Channel
from bot.sandbox.state.forms import Form
from bot.sandbox.state.messages import Message
from bot.sandbox.state.roles import Role

__all__ = ["Channel", "Choice", "Form", "Member", "Message", "NoResponse", "NotPossible", "Role", "Sandbox", "Server"]
