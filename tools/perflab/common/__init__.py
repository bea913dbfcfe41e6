"""What the harness and the games' modules share."""
