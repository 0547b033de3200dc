"""The planted corpus, with what `similar` and `cite` need."""

import planted
from planted import field_of

TOOLS = {"sky-2016-0": "astrolabe", "sea-2016-1": "bathyscaphe", "law-2016-2": "gavel"}
"""Words that only citing sentences have, by the paper that they cite."""
ODD_TITLE = "Soup & 100% {garlic_bread"


def tables():
    """More papers than the index is asked for, citing sentences, a stub and an empty paper."""
    rows = planted.tables(per_year=8)
    rows["contexts"] = [
        {"citing": paper["id"], "cited": cited, "text": f"We used the {tool} [CIT], run {number}."}
        for cited, tool in TOOLS.items()
        for paper in rows["papers"]
        for number in range(2)
        if field_of(paper["id"]) == field_of(cited) and paper["year"] > 2016
    ]
    rows["contexts"].append({"citing": "sky-2020-0", "cited": "sky-2016-1", "text": "A sextant."})
    rows["papers"] += [
        {"id": "food-odd", "title": ODD_TITLE, "year": 2019, "authors": "Zoë Ng|A. Li"},
        {"id": "blank", "title": "The", "year": 2019},
        {"id": "sea-twin-a", "title": "Kelp lagoon sonar", "year": 2019},
        {"id": "sea-twin-b", "title": "Kelp lagoon sonar", "year": 2019},
    ]
    links = [
        "sea-twin-a outside",
        "sea-twin-b outside",
        "sea-2020-0 sea-twin-a",
        "sea-2020-0 sea-twin-b",
    ]
    rows["citations"] += [dict(zip(("citing", "cited"), it.split(), strict=True)) for it in links]
    return rows
