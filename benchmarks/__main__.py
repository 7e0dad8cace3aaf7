"""Reruns every comparison: `python -m benchmarks`."""

import subprocess
import sys

TOPICS = "dice plan engine quest storm advise strength accuracy hands table serve"
TOPICS += " heroquest heroquest_quests slohar sortileges sortileges_advice drachen"

for topic in TOPICS.split():
    print(f"\n== {topic}", flush=True)
    # Each gets a process of its own, so that none inherits another's warm caches.
    subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"], check=True)
