"""`make bench`, or `make bench ARGS="latency cost"`."""

import os
import platform
import sys

from bench import cost, growth, latency, limits, polls, sizes, strangers, tv
from bench.harness import MISSED

OFFLINE = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
}
PARTS = {
    "latency": latency.run,
    "night": sizes.big_night,
    "polls": polls.run,
    "tv": tv.run,
    "strangers": strangers.run,
    "import": sizes.long_import,
    "start": sizes.start,
    "cost": cost.run,
    "growth": growth.run,
    "limits": limits.run,
}

for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]
os.environ.update(OFFLINE, AWS_EC2_METADATA_DISABLED="true")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    print(f"\n{part}")
    PARTS[part]()


if MISSED:
    sys.exit("\nMissed: " + "; ".join(MISSED))
