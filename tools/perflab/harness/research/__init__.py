"""The questions after a verdict: why, which setting is best, and which commit did it."""
