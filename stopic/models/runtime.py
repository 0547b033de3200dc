"""Where torch runs, and how it is set while a model trains."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from stopic.errors import InputError

log = logging.getLogger(__name__)


def device_named(name: str) -> torch.device:
    if name == "cpu":
        return torch.device("cpu")
    if not torch.cuda.is_available():
        problem = "torch finds no CUDA device"
    elif problem := _gpu_failure():
        if name != "cuda":
            log.warning("Training on the CPU, since %s", problem)
    else:
        return torch.device("cuda")
    if name == "cuda":
        raise InputError(f"{problem}. Leave `--device` out, to train on the CPU.")
    return torch.device("cpu")


def _gpu_failure() -> str:
    """A GPU counts as available even if this torch has no kernels for it, so one is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            probe = torch.ones(2, 2, device="cuda")
            (probe @ probe).sum().item()
    except RuntimeError as error:
        said = str(error).partition("\n")[0]
        return f"torch {torch.__version__} cannot run on this GPU ({said})"
    return ""


@contextmanager
def torch_for_training(seed: int, repeatable: bool = True) -> Iterator[None]:
    """Seed torch and set it for many small steps; afterwards leave it as it was."""
    threads, deterministic = torch.get_num_threads(), torch.are_deterministic_algorithms_enabled()
    # Threads wait for each other at every operation. With one on each core, any other busy
    # program, Neo4j for one, makes training ten times slower.
    torch.set_num_threads(max(1, threads // 2))
    torch.set_flush_denormal(True)
    torch.use_deterministic_algorithms(repeatable, warn_only=True)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.use_deterministic_algorithms(deterministic)
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
