"""A small, model-written corpus for trying stopic, and a question to ask of it."""

from pathlib import Path

CORPUS = Path(__file__).with_name("corpus")
QUESTION = ("1810.04805", "1606.05250")
