"""Measurements of stopic. Not installed with it; see requirements.txt in this folder."""
