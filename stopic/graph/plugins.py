"""How to give a server Graph Data Science or our plugin, which depends on the kind of server."""

import re

from stopic.database import maven
from stopic.graph.bolt import Bolt

FIRST_CALENDAR_RELEASE = 2025
_RESTART = "Run `stopic down`, then `stopic up`."
_OWN_SERVER = "unset NEO4J_URI to use stopic's own server."


def server_version(graph: Bolt) -> str:
    return str(graph.read("schema/server")[0]["version"])


def minor(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d{1,9}", version)[:2])


def is_aura(version: str) -> bool:
    return "aura" in version.lower()


def gds_advice(version: str, is_external: bool) -> str:
    if not is_external:
        return _RESTART
    if is_aura(version):
        return f"Nothing can be installed on Aura: use an instance with GDS, or {_OWN_SERVER}"
    release = maven.pinned("gds")
    if minor(version) >= (FIRST_CALENDAR_RELEASE,):
        release = f"in the release made for Neo4j {version} ({release} is for 5.26 only)"
    return f"Install Graph Data Science {release} there and restart Neo4j, or {_OWN_SERVER}"


def plugin_advice(version: str, is_external: bool) -> str:
    if not is_external:
        return _RESTART
    if is_aura(version):
        return f"Aura takes no plugins. For every kind of question, {_OWN_SERVER}"
    advice = "Run `stopic plugin FOLDER` with that server's plugins folder, and restart it."
    if minor(version) >= (FIRST_CALENDAR_RELEASE,):
        advice += f" The plugin is built for 5.26; if Neo4j {version} refuses it, {_OWN_SERVER}"
    return advice
