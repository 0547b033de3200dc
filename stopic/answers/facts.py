"""A card's facts in words. A fact that is not known is shown as unknown, and never left out."""

from stopic.answers.blocks import Cell, Line
from stopic.answers.cards import Card, DatasetCount
from stopic.answers.papers import Citation, Paper, PaperName, Related

UNKNOWN = "unknown"
DETAILS = ("Modality", "Languages", "Size", "Licence", "Hub id")
MOST_NAMED = 3
"""Of each list on the card of a recommended dataset. Its profile has the whole lists."""


def facts(card: Card, most: int | None = None) -> dict[str, Cell]:
    """Every fact but the warning, with at most `most` items of each list of names."""
    found: dict[str, Cell | None] = {
        "About": card.summary,
        "Tasks": ", ".join(card.tasks),
        "Modality": card.modality,
        "Languages": ", ".join(card.languages),
        "Size": card.size,
        "Licence": card.license,
        "Hub id": card.hub,
        "Link": link(card.link),
        "Paper": paper(card.paper) if card.paper else None,
        "Year": year(card),
        "Use": use(card),
        "Lately used by": [titled(it) for it in card.recent_users[:most]],
        "Used with": ", ".join(map(counted, card.used_with[:most])) or "none known",
        "Successors": ", ".join(map(counted, card.successors[:most])) or "none known",
    }
    return {label: value or UNKNOWN for label, value in found.items()}


def brief_facts(card: Card) -> dict[str, Cell]:
    """The facts in fewer lines, for a list of datasets."""
    every = facts(card, MOST_NAMED)
    details = "; ".join(f"{label}: {every.pop(label)}" for label in (*DETAILS, "Year"))
    if not card.successors:
        del every["Successors"]
    return {"About": every.pop("About"), "Tasks": every.pop("Tasks"), "Details": details, **every}


def warning(text: str | None) -> dict[str, Cell]:
    return {"WARNING": Line(text, alert=True)} if text else {}


def link(address: str | None) -> Cell:
    return Line(address, address) if address else UNKNOWN


def paper(it: Paper) -> Line:
    address = it.link
    return Line(f"{it.title} ({address or it.id})" if it.title else address or it.id, address)


def year(card: Card) -> str | None:
    if card.year is None:
        return None
    return f"first known use in {card.year}" if card.year_is_first_use else str(card.year)


def use(card: Card) -> str:
    trend = f", {card.trend}" if card.trend and card.papers else ""
    as_of = f" (as of {card.as_of})" if card.as_of else ""
    mined = "; found in papers' texts, and in no catalogue" if card.mined else ""
    return f"{papers(card.papers) if card.papers else 'no known paper'}{trend}{as_of}{mined}"


def papers(count: int) -> str:
    return f"{count:,} paper{'' if count == 1 else 's'}"


def titled(it: PaperName | Related | Citation) -> str:
    known = ", ".join(str(part) for part in (it.id, it.year) if part)
    return f"{it.title} ({known})" if it.title else known


def named(name: str, id: str) -> str:
    return name if name == id else f"{name} ({id})"


def counted(it: DatasetCount) -> str:
    return f"{it.name} ({papers(it.papers)})"
