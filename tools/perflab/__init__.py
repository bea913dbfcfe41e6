"""perflab: the harness in `harness/`, and beside it a module for each study's game."""

__version__ = "0.1.0"
