import aiohttp
import pytest

from bot.sandbox import Sandbox
from tests.sandbox.toybot import running


@pytest.fixture
async def sandbox():
    async with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
async def bot(sandbox):
    async with running(sandbox) as bot:
        yield bot


@pytest.fixture
def general(sandbox):
    return sandbox.server.channel("general")


@pytest.fixture
def ada(sandbox):
    return sandbox.server.member("Ada")


@pytest.fixture
def ben(sandbox):
    return sandbox.server.member("Ben")


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def api(sandbox, http):
    """Send a raw request with the bot's token, and return the status and Discord's error code."""

    async def call(method, path, body=None):
        headers = {"Authorization": f"Bot {sandbox.token}"}
        async with http.request(method, sandbox.api_url + path, json=body, headers=headers) as response:
            answer = await response.json()
            return response.status, None if response.ok else answer["code"]

    return call
