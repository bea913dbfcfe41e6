"""Sampling with perf, and what is drawn from the samples."""
