"""Runs programs so that none outlives perflab, and says what each one used."""
