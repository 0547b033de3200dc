"""Finding in a full text the datasets that it uses and those that it introduces."""
