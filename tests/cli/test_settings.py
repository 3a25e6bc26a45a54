import os

import click
import pytest

from bot.cli.settings import read_settings


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("HEGEMON_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))

    def read(text):
        (tmp_path / ".env").write_text(text)
        return read_settings()

    return read


@pytest.mark.parametrize("home", ["$HOME", "${HOME}", "~", "${MINE}"])
def test_paths_are_expanded(read, tmp_path, home):
    settings = read(
        f'# Ada\'s bot\nMINE=${{HOME}}\nHEGEMON_DB={home}/game.db\nexport HEGEMON_BACKUPS="{home}/copies"\n'
    )
    assert (settings.database, settings.backups) == (tmp_path / "home/game.db", tmp_path / "home/copies")


def test_a_database_that_has_that_very_name_is_not_left_behind(read, tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME/game.db").touch()
    assert read("HEGEMON_DB=$HOME/game.db").database == tmp_path / "$HOME/game.db"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('A=1\n\nHEGEMON_DB="game.db\n', "Line 3 .* unclosed quote"),
        ("DISCORD_TOKEN='s3cret\nHEGEMON_DB='game.db'\n", "Line 1 .* unclosed quote"),
        ('OTHER="a\nHEGEMON_DB=game.db"\n', "Line 1 .* unclosed quote"),
        ("HEGEMON_DB game.db", "Line 1"),
        ("DISCORD_TOKEN:s3cret", "Line 1"),
        ("HEGEMON_DATABASE=game.db", "Line 1 .* HEGEMON_DB"),
        ("HEGEMON_DB=${NO_SUCH}", "NO_SUCH"),
        ("HEGEMON_DB=$NO_SUCH/game.db", "HEGEMON_DB .*NO_SUCH"),
        ("HEGEMON_BACKUPS=~no-such-user/copies", "HEGEMON_BACKUPS .*no-such-user"),
        ("HEGEMON_PRIVACY_URL=my site", "HEGEMON_PRIVACY_URL"),
    ],
)
def test_a_slip_is_named_and_never_selects_a_default(read, text, cause):
    with pytest.raises(click.ClickException, match=cause) as raised:
        read(text)
    assert "s3cret" not in raised.value.message
