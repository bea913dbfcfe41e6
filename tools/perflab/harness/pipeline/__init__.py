"""Takes variants through the stages. `builds.py` and `comparison.py` are the places to start."""
