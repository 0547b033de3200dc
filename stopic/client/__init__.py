"""Ask the graph. Every front end comes through here, and on to the procedures."""

from stopic.client.api import Client
from stopic.client.questions import Ask, Asks

__all__ = ["Ask", "Asks", "Client"]
