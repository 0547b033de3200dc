"""Find the papers that entries name. What is near or ambiguous is offered, and never chosen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from stopic.asks.entries import Entry
from stopic.asks.links import linked_ids
from stopic.corpus.identifiers import title_key, title_words
from stopic.graph.connection import Graph
from stopic.progress import track

SEARCHES_A_QUERY = 250
HITS_A_SEARCH = 10
MOST_CANDIDATES = 5
# A preprint and its journal version can be years apart, but "Editorial" is anew each year.
YEARS_APART, YEARS_APART_IF_DOUBTFUL = 10, 2
PREPRINT_DOIS = ("10.48550/", "10.1101/", "10.2139/")


class Candidate(NamedTuple):
    id: str
    title: str | None
    year: int | None


@dataclass(frozen=True)
class Resolved:
    """An entry and its paper. A stub, which the corpus cites but does not hold, has no title."""

    ask: str
    id: str
    title: str | None
    by: str


@dataclass(frozen=True)
class Unresolved:
    """An entry with no paper. `text`, its title and abstract, can still count in a question."""

    ask: str
    reason: str
    candidates: tuple[Candidate, ...]
    title: str | None
    doi: str | None
    text: str


@dataclass(frozen=True)
class Resolution:
    """Every entry, in the order asked. Two entries may name one paper."""

    resolved: list[Resolved]
    unresolved: list[Unresolved]


class Paper(NamedTuple):
    id: str
    title: str | None
    year: int | None
    doi: str | None
    arxiv: str | None


Key = tuple[str, str]
"""A property of papers, and a value to look up in it."""


def resolve(graph: Graph, entries: Iterable[Entry]) -> Resolution:
    """One query finds all that match exactly. Only the rest are searched for."""
    entries = list(entries)
    keys = {entry: _keys(entry) for entry in entries}
    known = _look_up(graph, [key for named in keys.values() for _, key in named])
    outcomes = {entry: _exactly(entry, named, known) for entry, named in keys.items()}
    if left := [entry for entry, outcome in outcomes.items() if outcome is None]:
        outcomes |= _by_url(graph, left)
        outcomes |= _by_near_title(graph, [entry for entry in left if outcomes[entry] is None])
    ordered = [outcomes[entry] or _unresolved(entry, "not in the corpus", []) for entry in entries]
    return Resolution(
        [outcome for outcome in ordered if isinstance(outcome, Resolved)],
        [outcome for outcome in ordered if isinstance(outcome, Unresolved)],
    )


def _keys(entry: Entry) -> list[tuple[str, Key]]:
    """The ways in which the entry may name a paper, surest first."""
    titles = sorted({*entry.possible_titles, entry.title}, key=lambda t: (-len(t), t))
    ways = [
        ("id", "id", entry.id),
        ("doi", "doi", entry.doi),
        ("arxiv", "arxiv", entry.arxiv),
        *(("link", "id", linked) for linked in linked_ids(entry)),
        *(("title", "title_key", title_key(title)) for title in titles),
    ]
    return [(by, (name, value)) for by, name, value in ways if value]


def _look_up(graph: Graph, keys: list[Key]) -> dict[Key, list[Paper]]:
    values: dict[str, list[str]] = {"id": [], "doi": [], "arxiv": [], "title_key": []}
    for name, value in dict.fromkeys(keys):
        values[name].append(value)
    known = defaultdict(list)
    for row in graph.read("resolve/exact", **values) if keys else []:
        known[row["property"], row["value"]].append(Paper(*row["paper"]))
    return dict(known)


def _exactly(
    entry: Entry, keys: list[tuple[str, Key]], known: dict[Key, list[Paper]]
) -> Resolved | Unresolved | None:
    found = [(by, known[key]) for by, key in keys if key in known]
    titled = next((papers for by, papers in found if by == "title"), [])
    named = [(by, paper) for by, papers in found if by != "title" for paper in sorted(papers)]
    held = [(by, paper) for by, paper in named if paper.title or by == "id"]
    if held:
        agreeing = [(by, paper) for by, paper in held if paper in titled or by == "id"]
        by, paper = (agreeing or held)[0]
        if titled and not agreeing and title_key(entry.title) not in title_key(paper.title or ""):
            reason = "its identifier and its title name different papers"
            return _unresolved(entry, reason, [paper, *titled])
        return Resolved(entry.ask, paper.id, paper.title, by)
    outcome = _settled(entry, titled, "title") if titled else None
    if named and not isinstance(outcome, Resolved):
        by, stub = named[0]
        return Resolved(entry.ask, stub.id, None, by)
    return outcome


def _settled(entry: Entry, papers: list[Paper], by: str) -> Resolved | Unresolved:
    """Choose among the papers that have the entry's title, if its DOI and year leave just one."""
    possible = [paper for paper in papers if not _contradicts(entry, paper, by)]
    if not possible:
        return _unresolved(entry, "a paper has this title, but another DOI, id or year", papers)
    if len(possible) > 1 and entry.year:
        possible = [paper for paper in possible if paper.year in (entry.year, None)]
    if len(possible) != 1 or (len(papers) > 1 and entry.year and not possible[0].year):
        reason = f"{len(papers)} papers have this title; add a year or a DOI"
        return _unresolved(entry, reason, sorted(papers))
    return Resolved(entry.ask, possible[0].id, possible[0].title, by)


def _contradicts(entry: Entry, paper: Paper, by: str) -> bool:
    dois = {doi for doi in (entry.doi, paper.doi) if doi and not doi.startswith(PREPRINT_DOIS)}
    if len(dois) > 1 or len({entry.arxiv, paper.arxiv} - {None}) > 1:
        return True
    telling = by == "title" and len(title_words(entry.title)) > 2
    allowed = YEARS_APART if telling else YEARS_APART_IF_DOUBTFUL
    return bool(entry.year and paper.year and abs(entry.year - paper.year) > allowed)


def _by_url(graph: Graph, entries: list[Entry]) -> dict[Entry, Resolved]:
    """Bare links of no known form, against the corpus's own. Papers may share one: a volume's."""
    bare = [e for e in entries if e.url and not (e.title or e.doi or e.arxiv)]
    spellings = {
        f"{scheme}{host}{_address(entry.url or '')}{slash}"
        for entry in bare
        for scheme in ("http://", "https://")
        for host in ("", "www.")
        for slash in ("", "/")
    }
    papers = defaultdict(list)
    for row in graph.read("resolve/urls", urls=sorted(spellings)) if bare else []:
        papers[_address(row["url"])].append(row)
    return {
        entry: Resolved(entry.ask, rows[0]["id"], rows[0]["title"], "link")
        for entry in bare
        if len(rows := papers[_address(entry.url or "")]) == 1
    }


def _address(url: str) -> str:
    return url.split("://", 1)[-1].removeprefix("www.").rstrip("/")


def _by_near_title(graph: Graph, entries: list[Entry]) -> dict[Entry, Resolved | Unresolved]:
    entries = [entry for entry in entries if entry.title]
    # The full-text index exists only once something has been ingested.
    if not entries or not graph.read("resolve/any_paper"):
        return {}
    from stopic.asks.titles import WORTH_OFFERING, Title, is_damaged_copy, nearness, slipped_word

    title = cache(Title)
    hits = _search(graph, [title(entry.title).search() for entry in entries], HITS_A_SEARCH)
    outcomes: dict[Entry, Resolved | Unresolved] = {}
    slips: dict[Entry, dict[Paper, str]] = {}
    for entry, papers in zip(entries, hits, strict=True):
        asked, stored = title(entry.title), {paper: title(paper.title or "") for paper in papers}
        if copies := [paper for paper in papers if is_damaged_copy(asked, stored[paper])]:
            outcomes[entry] = _settled(entry, copies, "near title")
            continue
        slips[entry] = {p: word for p in papers if (word := slipped_word(asked, stored[p]))}
        scored = sorted((-nearness(asked, stored[paper]), paper) for paper in papers)
        if near := [paper for score, paper in scored if -score >= WORTH_OFFERING]:
            outcomes[entry] = _unresolved(entry, "not in the corpus, but a title is near", near)

    # "Macro" is no slip for "micro": a slip is a word that no title has.
    suspects = sorted({word for slipped in slips.values() for word in slipped.values()})
    uses = _search(graph, [f'"{word}"' for word in suspects], 1)
    real = {word for word, papers in zip(suspects, uses, strict=True) if papers}
    for entry, slipped in slips.items():
        if meant := [paper for paper, word in slipped.items() if word not in real]:
            outcomes[entry] = _settled(entry, meant, "near title")
    return outcomes


def _search(graph: Graph, searches: list[str], limit: int) -> list[list[Paper]]:
    distinct = list(dict.fromkeys(filter(None, searches)))
    starts = range(0, len(distinct), SEARCHES_A_QUERY)
    hits = {}
    for start in track(starts, "Searching titles, in batches", len(starts)):
        batch = distinct[start : start + SEARCHES_A_QUERY]
        for row in graph.read("resolve/near", searches=batch, limit=limit):
            hits[row["search"]] = [Paper(*paper) for paper in row["papers"]]
    return [hits.get(search, []) for search in searches]


def _unresolved(entry: Entry, reason: str, papers: Sequence[Paper]) -> Unresolved:
    candidates = tuple(Candidate(*paper[:3]) for paper in papers[:MOST_CANDIDATES])
    return Unresolved(entry.ask, reason, candidates, entry.title or None, entry.doi, entry.text)
