"""How long work runs: its progress, and the workers that share it."""
