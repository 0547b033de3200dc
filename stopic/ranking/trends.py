"""When each dataset appeared, and how its use is moving."""

import numpy as np

from stopic.models.snapshot import Snapshot

SPAN = 2
"""The latest so many years are compared with as many before them."""
FEWEST_USES = 4
CHANGE = 1.5


def first_years(snapshot: Snapshot) -> np.ndarray:
    """The catalogue's year for each dataset, else that of its first use, else 0."""
    papers, datasets = snapshot.uses.nonzero()
    first = np.full(len(snapshot.datasets), np.nan)
    np.fmin.at(first, datasets, snapshot.years[papers])
    listed = np.array([entry.year for entry in snapshot.datasets], float)
    return np.nan_to_num(np.where(np.isnan(listed), first, listed)).astype(np.int32)


def trends(snapshot: Snapshot) -> list[str]:
    """One word for each dataset; none where the papers have no years."""
    if snapshot.latest_year is None:
        return [""] * len(snapshot.datasets)
    ages = snapshot.latest_year - snapshot.years
    spans = [ages < SPAN, (ages >= SPAN) & (ages < 2 * SPAN)]
    has_datasets = snapshot.uses.sum(axis=1) > 0
    now, then = (span @ snapshot.uses for span in spans)
    # Shares, since a corpus grows.
    share_now, share_then = (
        count / max(1, (span & has_datasets).sum())
        for count, span in zip((now, then), spans, strict=True)
    )
    ever = snapshot.uses.sum(axis=0)
    rules = {
        "unused": ever == 0,
        "new": (now == ever) & (first_years(snapshot) > snapshot.latest_year - 2 * SPAN),
        "falling": (now == 0) & (ever >= FEWEST_USES),
        "rare": now + then < FEWEST_USES,
    }
    moving = np.select(
        [share_now > CHANGE * share_then, share_then > CHANGE * share_now],
        ["rising", "falling"],
        "steady",
    )
    return [str(word) for word in np.select(list(rules.values()), list(rules), moving)]
