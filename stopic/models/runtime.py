"""Where torch runs, and how it is set while a model trains."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def torch_for_training(seed: int | None) -> Iterator[None]:
    """Seed torch and set it for many small steps; afterwards leave it as it was."""
    threads, deterministic = torch.get_num_threads(), torch.are_deterministic_algorithms_enabled()
    # Threads wait for each other at every operation. With one on each core, any other busy
    # program, Neo4j for one, makes training ten times slower.
    torch.set_num_threads(max(1, threads // 2))
    torch.set_flush_denormal(True)
    try:
        with torch.random.fork_rng():
            if seed is None:
                torch.seed()
            else:
                torch.manual_seed(seed)
                torch.use_deterministic_algorithms(True, warn_only=True)
            yield
    finally:
        torch.use_deterministic_algorithms(deterministic)
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
