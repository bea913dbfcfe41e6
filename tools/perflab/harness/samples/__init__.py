"""Decides who runs when and for how long, and keeps the times. See docs/method.md."""
