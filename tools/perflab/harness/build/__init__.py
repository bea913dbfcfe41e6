"""From a tree to a program, by the project's own build. `workspace.py` is the place to start."""
