"""Runs `python -m benchmarks games [community|load|turns]`."""

import sys
from importlib import import_module

import_module(".".join(["benchmarks.games", *sys.argv[1:2]])).main()
