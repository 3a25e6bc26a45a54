from discord import Permissions
from yarl import URL

from bot.cli import doctor
from bot.sandbox import Sandbox
from bot.sandbox.roles import EVERYONE
from bot.service.backups import held
from tests.cli.calling import hegemon
from tests.data.files import execute, opened, overwrite


async def test_it_is_safe_while_the_bot_runs_and_its_link_asks_for_enough(world, tmp_path):
    with held(world.database):
        result = await hegemon(tmp_path, "doctor", sandbox=world.sandbox)
    assert result.exit_code == 0 and "is sound" in result.output and world.sandbox.token not in result.output
    link = URL(result.output.splitlines()[-1])
    assert link.query["client_id"] == str(world.bot.application_id)
    asked = Permissions(int(link.query["permissions"]))
    assert asked < EVERYONE and not asked.mention_everyone
    world.general.deny(*(name for name, given in asked if not given))
    assert (await world.solo()).messages[0].attachments


async def test_on_a_fresh_install_it_makes_nothing(tmp_path):
    async with Sandbox() as sandbox:
        result = await hegemon(tmp_path, "doctor", sandbox=sandbox, HEGEMON_DB="new/hegemon.db")
    assert result.exit_code == 0 and list(tmp_path.iterdir()) == []
    assert "Gateway: It answers" in result.output and sandbox.settings.logins_left == 1000


async def test_it_names_all_that_is_wrong(tmp_path, monkeypatch):
    overwrite(await opened(tmp_path / "hegemon.db"), 16384)
    (tmp_path / "backups").touch()
    monkeypatch.setattr(doctor, "font_file", lambda _: tmp_path / "backups")
    async with Sandbox() as sandbox:
        wrong = {"DISCORD_TOKEN": "an-old-token", "HEGEMON_GATEWAY_URL": f"{sandbox.gateway_url}/typo"}
        result = await hegemon(tmp_path, "doctor", sandbox=sandbox, **wrong)
    causes = "is damaged", "Set HEGEMON_BACKUPS", "Cannot load", "Check HEGEMON_GATEWAY_URL", "rejected DISCORD_TOKEN"
    for line, cause in zip(result.output.splitlines(), causes, strict=True):
        assert line.startswith("WRONG") and cause in line
    assert result.exit_code == 1 and "an-old-token" not in result.output


async def test_it_wants_a_token_and_a_private_database_which_a_start_gives(tmp_path):
    (await opened(tmp_path / "hegemon.db")).chmod(0o644)
    output = (await hegemon(tmp_path, "doctor")).output
    assert "chmod 600" in output and "DISCORD_TOKEN is not set" in output
    await opened(tmp_path / "hegemon.db")
    assert "is sound" in (await hegemon(tmp_path, "doctor")).output


async def test_it_finds_a_damaged_game_and_a_full_disk(world, tmp_path, monkeypatch):
    for name in "general", "tavern":
        await world.campaign(world.ada, world.ben, channel=world.server.channel(name))
    execute(world.database, "UPDATE campaigns SET record = substr(record, 1, 40) WHERE id = 2")
    assert "campaigns [2] are damaged" in (await hegemon(tmp_path, "doctor")).output
    monkeypatch.setattr(doctor, "LEAST_ROOM", float("inf"))
    assert "is full, or nearly" in (await hegemon(tmp_path, "doctor")).output
