"""Makes the blend's constants, `stopic/recommenders/datasets/constants.json`."""
