"""Each speed and memory target beside its baseline, from one run. See docs/performance.md."""

import os

# As in the table service, and before numpy is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
