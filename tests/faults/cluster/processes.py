"""`hegemon run` in processes that are forked with the bot already imported, so that hundreds of starts are cheap."""

import multiprocessing
import os
import pkgutil

from bot.cli import serve
from bot.service.cluster import shared  # noqa: F401 (the bot imports it only when it runs)
from tests.process import environment

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload([__name__])


class Bot:
    """`changes` replaces things of the bot's, by their dotted names. The database knows it by `name`."""

    def __init__(self, name, folder, sandbox, address, changes):
        self.name, self._log = name, folder / f"{name}.log"
        self._log.touch()
        url = f"{address.url}&application_name={name}"
        settings = environment(folder, sandbox, HEGEMON_DB=url, HEGEMON_BACKUPS=str(address.folder))
        self.process = CONTEXT.Process(target=_run, args=(folder, settings, self._log, changes))
        self.process.start()

    def signal(self, number):
        os.kill(self.process.pid, number)

    @property
    def log(self):
        return self._log.read_text().splitlines()


def _run(folder, settings, log, changes):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    with log.open("a") as file:
        for stream in 1, 2:
            os.dup2(file.fileno(), stream)
    for name, value in changes.items():
        owner, _, attribute = name.rpartition(".")
        setattr(pkgutil.resolve_name(owner), attribute, value)
    serve.run([])
