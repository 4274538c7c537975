"""`python -m tests.prep` plays many starter voyages, and says how many end well."""

import asyncio
import tempfile
from pathlib import Path

from tests.prep.voyage import in_time_out_of

VOYAGES = 200

for policy, sells_all in (("By the trade book", False), ("All sold at the first port", True)):
    with tempfile.TemporaryDirectory() as folder:
        count = asyncio.run(in_time_out_of(VOYAGES, Path(folder), sells_all))
    print(f"{policy}: {count} of {VOYAGES} bring the refit home in time")
