"""stopic against other dataset rankers, on the same questions. See docs/rivals.md."""
