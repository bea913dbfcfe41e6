"""The kinds of program that can be timed: how to list their cases, run them and read them."""
