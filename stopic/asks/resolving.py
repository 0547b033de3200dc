"""The released import path of these classes."""

from stopic.bibliography.resolving import Resolution, Resolved, Unresolved

__all__ = ["Resolution", "Resolved", "Unresolved"]
