"""Whether each service of a sync answers, and in the shape that stopic reads."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from types import ModuleType

from stopic.config import Config
from stopic.errors import StopicError
from stopic.sources import arxiv, huggingface, paperswithcode, paperswithcode_co, semanticscholar

SERVICES = (paperswithcode, paperswithcode_co, huggingface, semanticscholar, arxiv)


@dataclass(frozen=True)
class Check:
    service: str
    ok: bool
    detail: str


def check_services(config: Config) -> list[Check]:
    """One small request to each service, which is not tried again."""

    def check(module: ModuleType) -> Check:
        try:
            return Check(module.SOURCE.name, True, module.check(config))
        except StopicError as error:
            return Check(module.SOURCE.name, False, str(error))

    with ThreadPoolExecutor() as pool:
        return list(pool.map(check, SERVICES))
