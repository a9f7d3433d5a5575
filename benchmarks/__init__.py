import os

# One core, as in the program and for both sides of a comparison. NumPy reads this on import.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
