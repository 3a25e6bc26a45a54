"""Runs the named benchmarks, or all. Each is a module with a `main()` that prints its table."""

import importlib
import pkgutil
import sys

from bench import faults, parts, whole_bot

BENCHMARKS = {
    module.name: f"{group.__name__}.{module.name}"
    for group in (parts, whole_bot, faults)
    for module in pkgutil.iter_modules(group.__path__)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        if name not in BENCHMARKS:
            sys.exit(f"No benchmark is called {name}. Choose from: {', '.join(BENCHMARKS)}.")
        importlib.import_module(BENCHMARKS[name]).main()
