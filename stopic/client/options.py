"""The procedures' options, from the table that the plugin checks them against."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from stopic.plugin import options_of

Method = TypeVar("Method", bound=Callable[..., Any])

TYPES: dict[str, Any] = {
    "integer": int,
    "year": int,
    "string": str,
    "strings": list[str],
    "boolean": bool,
}
OF_THE_QUESTION = ("text", "entries")
"""The options that a client fills from what it has read."""


@dataclass(frozen=True)
class Option:
    name: str
    type: str
    about: str
    default: Any = None
    least: int | None = None
    most: int | None = None
    choices: list[str] | None = None

    @property
    def unset(self) -> Any:
        """The value that stands for "not given"."""
        return {"strings": (), "boolean": False}.get(self.type)

    @property
    def annotation(self) -> Any:
        return TYPES[self.type] | None if self.unset is None else TYPES[self.type]


@cache
def of(procedure: str) -> dict[str, Option]:
    """The options that an asker chooses, by name."""
    declared = options_of(procedure).items()
    return {name: Option(name, **it) for name, it in declared if name not in OF_THE_QUESTION}


def given(procedure: str, **options: Any) -> dict[str, Any]:
    """The options that were set, as the procedure takes them. The procedure checks their values."""
    known, kept = of(procedure), {}
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"{procedure}() has no option {name!r}. It has: {', '.join(known)}.")
        if known[name].type == "strings":
            value = listed(value or ())
        if value is not None and value is not False and value != []:
            kept[name] = value
    return kept


def listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def takes_options(method: Method) -> Method:
    """Spell out the `**options` of a method named after a procedure, for `help` and editors."""
    signature = inspect.signature(method)
    own = [it for it in signature.parameters.values() if it.kind is not it.VAR_KEYWORD]
    options = [it for name, it in of(method.__name__).items() if name not in signature.parameters]
    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [
        inspect.Parameter(it.name, keyword, default=it.unset, annotation=it.annotation)
        for it in options
    ]
    method.__signature__ = signature.replace(parameters=[*own, *added])  # type: ignore[attr-defined]
    about = [f"{it.name}: {it.about}" for it in options]
    method.__doc__ = "\n".join([inspect.getdoc(method) or "", "", *about])
    return method


MOST_RESULTS = of("recommend")["k"].most or 0
