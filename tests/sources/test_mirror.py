from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from stopic.sources.mirror import Mirror

SOURCES = ["archive", "arxiv", "hub", "site"]


def test_sources_that_start_together_all_open_a_new_mirror(tmp_path):
    start = Barrier(len(SOURCES))

    def store(folder, source):
        start.wait()
        with Mirror(folder) as mirror:
            mirror.put("state", source, True)

    with ThreadPoolExecutor(len(SOURCES)) as pool:
        for turn in range(100):
            folder = tmp_path / str(turn)
            list(pool.map(store, [folder] * len(SOURCES), SOURCES))
            with Mirror(folder) as mirror:
                assert mirror.keys("state") == set(SOURCES)
