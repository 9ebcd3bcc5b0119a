"""`python -m tests.benchmarks [core] [page] [classroom] [commands] [memory]`"""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the lab and the baselines alike

libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "panel", "bokeh", "statsmodels"))
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}")
for name in sys.argv[1:] or ("core", "page", "classroom", "commands", "memory"):
    import_module(f"tests.benchmarks.{name}").run()
