"""Speed and strength, each measured beside a peer or a stated baseline."""
