"""Words, titles and identifiers: the one home of each."""
