"""The released import path of an answer's `resolved` and `unresolved`."""
