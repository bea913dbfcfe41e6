"""From variants to built programs, and the comparisons that a study calls for."""
