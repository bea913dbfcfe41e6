"""What the samples allow us to say: figures, intervals, when to stop, and the gates."""
