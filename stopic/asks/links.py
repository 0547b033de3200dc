"""The ids that a link or a DOI spells out."""

import re

from stopic.asks.entries import Entry

ANTHOLOGY = re.compile(
    r"(?:aclanthology\.(?:org|info)/(?:papers/)?|aclweb\.org/anthology/(?:\w/\w\d\d/)?"
    r"|10\.18653/v1/|10\.3115/v1/)([a-z]\d\d-\d{4}|\d{4}\.[a-z0-9]+-[a-z0-9]+\.\d+)(?!\d)"
)
OPENALEX = re.compile(r"openalex\.org/(?:works/)?(w\d+)")


def linked_ids(entry: Entry) -> list[str]:
    """The ids under which a corpus made from the ACL Anthology or OpenAlex has the entry."""
    text = f"{entry.url or ''} {entry.doi or ''}".lower()
    ids = [name if name[0].isdigit() else name.upper() for name in ANTHOLOGY.findall(text)]
    for work in map(str.upper, OPENALEX.findall(text)):
        ids += [work, f"https://openalex.org/{work}"]
    return ids
