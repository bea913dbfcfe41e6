"""Measurements on disk: the files under results/, and the journal of a stopped command."""
