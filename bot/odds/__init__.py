"""Exact chances and best play, built on the rules. Callers start at `bot.odds.squire`."""

import os

# The matrices are small, so further BLAS threads would only take cores from the bot. NumPy reads
# these once, as it loads, and a worker process inherits them.
for _setting in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(_setting, "1")
