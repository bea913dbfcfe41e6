"""Which sources and data a variant has, and the copy of them that it is built and run in."""
