"""The blend: what its signals read, how its weights are learned, and how rankers are measured."""
