"""The load benchmark of release 0.1.0, on that release's code from the repository's history, and then today's."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.whole_bot import load
from tools.support.opponents.released import COMMIT


def main():
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-xC", folder], input=subprocess.check_output(["git", "archive", COMMIT]), check=True)
        print("Release 0.1.0", flush=True)
        # discord.py takes orjson wherever it is installed, and that release came without it.
        Path(folder, "orjson.py").write_text("raise ModuleNotFoundError")
        environment = os.environ | {"PYTHONPATH": folder}
        subprocess.run([sys.executable, "-m", "bench", "load"], cwd=folder, env=environment, check=True)
    print("Now")
    load.main()
