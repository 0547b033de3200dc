from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and samples, for tests marked `realdata`."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real corpora and samples (../shared) are not here")
    return folder


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """One home, and so one real Neo4j with GDS and the plugin, for the whole run."""
    from stopic.database import server
    from stopic.database.home import Home

    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_DATABASE", "PREFECT_API_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("STOPIC_HOME", str(tmp_path_factory.mktemp("home")))
        yield Home.find()
        server.down(Home.find())


@pytest.fixture
def graph(home):
    """The run's database, emptied."""
    from stopic.graph.connection import Graph

    with Graph.open(home) as graph:
        graph.driver.execute_query("MATCH (n) DETACH DELETE n")
        yield graph
