"""This module lets a test or a benchmark decide when refits may start."""

import math

from domain.store.catalogue.recommenders import refit_pause_name
from domain.store.db import leases


def hold_refit(connection, key, until):
    """Keeps every process from starting a refit until this time."""
    leases.take(connection, refit_pause_name(key), "nobody", now=math.inf, until=until)
