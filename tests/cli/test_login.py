import logging
import ssl
from unittest.mock import AsyncMock, Mock

import aiohttp
import pytest

from bot.cli.login import log_in, ration_logins, why_unreachable
from bot.cli.logs import TokenFilter
from bot.sandbox import Sandbox
from tests.sandbox.toybot import running


class Stopwatch:
    waited = 0

    def now(self):
        return 0

    async def wait(self, until, alarm):
        self.waited = until


@pytest.mark.parametrize(("left", "seconds"), [(500, 0), (450, 216), (50, 86_400), (0, 86_400)])
async def test_the_last_of_a_days_logins_are_spread_out(left, seconds):
    async with Sandbox() as sandbox, running(sandbox) as bot:
        sandbox.settings.logins_left, clock = left, Stopwatch()
        await ration_logins(bot, clock)
    assert clock.waited == seconds


def test_the_token_is_in_no_message_or_traceback():
    error = OSError("refused Bot s3cret")
    error.__cause__ = ValueError("s3cret")
    record = logging.LogRecord("any", logging.ERROR, "", 0, "Sent %s", ("s3cret",), (OSError, error, None))
    text = TokenFilter("s3cret").format(record) + why_unreachable(error, "s3cret")
    assert "s3cret" not in text and text.count("[token]") == 4


async def test_a_certificate_that_cannot_be_verified_is_no_outage():
    cause = ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")
    error = aiohttp.ClientConnectorCertificateError(Mock(host="example.org"), cause)
    with pytest.raises(type(error)):
        await log_in(AsyncMock(login=AsyncMock(side_effect=[error, None])), "token")
    assert "root certificates" in why_unreachable(error, "token")
