"""Give the new server at NEO4J_URI the password in NEO4J_PASSWORD. docker-compose.yml runs this.

Neo4j's image would hand the password to `neo4j-admin` as an argument, which a process list shows.
"""

import sys

from neo4j.exceptions import Neo4jError

from stopic.database import server
from stopic.database.home import Home

if __name__ == "__main__":
    address = server.external(Home.find())
    try:
        if not (address and server.log_in(address)):
            sys.exit("The server at NEO4J_URI has another password than NEO4J_PASSWORD.")
    except Neo4jError as error:
        sys.exit(f"Neo4j does not take NEO4J_PASSWORD: {error.message}")
