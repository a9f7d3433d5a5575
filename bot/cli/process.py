"""This sets up the process that a command runs in, and words the command's failure."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable

#: The collector first runs once this many objects have been made. A server sets its own number.
OBJECTS_BEFORE_COLLECTING = 500_000


def run(command: Callable[[], object]) -> None:
    # The arrays are small, so NumPy's worker threads would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that a command makes is modules and models, which last until it ends. Searching
    # them for garbage, as it starts and again as it exits, would take a quarter of its time.
    gc.set_threshold(OBJECTS_BEFORE_COLLECTING)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A locale may lack some of the characters.
        sys.stdout.reconfigure(errors="replace")
    try:
        command()
    except Exception as error:
        if message := _failure_message(error):
            sys.exit(message)
        raise


def _failure_message(error: Exception) -> str | None:
    """Returns what to tell the user, or None for a bug, which needs its traceback."""
    import sqlite3

    from domain.errors import InputError
    from domain.store.db import outages
    from domain.store.db.database import Busy, DatabaseError

    if isinstance(error, DatabaseError | sqlite3.Error):  # Taking the lock uses the bare driver.
        advice = outages.AFTER_DAMAGE if outages.is_damage(error) else "Run crowdpick doctor."
        return f"The database cannot be used: {outages.reason(error)}. {advice}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename} cannot be used: {error.strerror}."
    return str(error) if isinstance(error, InputError | Busy | OSError) else None
