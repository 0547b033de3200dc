"""Measuring the recommenders on a split in time."""
