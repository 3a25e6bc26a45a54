"""Installed outside the checkout, on the packages that are already in this environment."""

import subprocess
import sys

import pytest

from bot.sandbox import Sandbox
from tests.meaning import tap
from tests.process import ROOT, hegemon, is_post

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    if request.param == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT], check=True)
        source = next(tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    subprocess.run([*PIP, "install", *OFFLINE, "--no-compile", "--target", tmp_path / "site", source], check=True)
    return tmp_path / "site"


async def test_it_runs_a_campaign(installed, tmp_path):
    assert (installed / "hegemon" / "__init__.py").exists()
    command = [sys.executable, installed / "bin" / "hegemon"]
    async with (
        Sandbox() as sandbox,
        hegemon(tmp_path, sandbox=sandbox, command=command, PYTHONPATH=str(installed)) as bot,
    ):
        await sandbox.wait_for_bot()
        ada = sandbox.server.member("Ada")
        await ada.command(sandbox.server.channel("general"), "play")
        [thread] = sandbox.server.threads
        first = await thread.wait_for(is_post)
        assert (await tap(ada, first, "orders")).attachments
        await tap(ada, await ada.command(thread, "resign"), "resign")
        ending = await thread.wait_for(is_post, after=first)
        bot.terminate()
        assert b"ERROR" not in (await bot.communicate())[0]
    assert "🏆" in ending.text and first.attachments and ending.attachments
