"""Runs one recipe: a module here that remakes committed data or pictures."""

import pkgutil
import runpy
import sys

import bot  # noqa: F401 (it keeps numpy to one thread, as in the running bot)
import tools

if __name__ == "__main__":
    known = [
        module.name
        for module in pkgutil.iter_modules(tools.__path__)
        if not (module.ispkg or module.name == "__main__")
    ]
    if len(sys.argv) < 2 or sys.argv[1] not in known:
        sys.exit(f"Name a recipe: {', '.join(known)}.")
    runpy.run_module(f"tools.{sys.argv.pop(1)}", run_name="__main__", alter_sys=True)
