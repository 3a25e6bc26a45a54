"""Runs the named benchmarks, or all. Each module here has a `main()` that prints its table."""

import importlib
import pkgutil
import sys

import bench

if __name__ == "__main__":
    known = [module.name for module in pkgutil.iter_modules(bench.__path__) if not module.name.startswith("_")]
    for name in sys.argv[1:] or known:
        if name not in known:
            sys.exit(f"No benchmark is called {name}. Choose from: {', '.join(known)}.")
        importlib.import_module(f"bench.{name}").main()
