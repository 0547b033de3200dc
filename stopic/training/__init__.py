"""What `train` learns and stores in a version: a folder for each component.

A folder's `SETTINGS` is its settings class, which the command line reads without importing torch.
Its `component.py` has its `COMPONENT`, and its `artifact.py` what that stores.
"""

COMPONENTS = (
    "topics",
    "catalogue",
    "sentences",
    "similar",
    "cite",
    "results",
    "encoder",
    "needs",
    "datasets",
    "calibration",
)
"""In the order in which they are fitted. Each may load the artifacts of those before it.

Texts are encoded beside all that come before the encoder, so it comes as late as it can.
"""
