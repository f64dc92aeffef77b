"""`python -m benchmarks [TOPIC...]` runs the `main` of each module here, each in its process."""

import pkgutil
import subprocess
import sys
from pathlib import Path

ONLY_BY_NAME = {"scale"}  # it needs 15 GB of disk, and as long as all the rest

folder = Path(__file__).parent
topics = [
    module.name
    for module in pkgutil.iter_modules([str(folder)])
    if "\ndef main(" in (folder / f"{module.name}.py").read_text()
    and module.name not in ONLY_BY_NAME
]
for topic in sys.argv[1:] or topics:
    print(f"\n## {topic}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"], check=True)
