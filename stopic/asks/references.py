"""Find the title in a formatted reference, in any of the common styles."""

import re

QUOTED = re.compile(r"[“\"‘]([^“”\"]{8,}?)[,.]?[”\"’](?!\w)")
DATE = re.compile(r"\(?\b(?:1[6-9]\d\d|20\d\d)[a-z]?\b(?:, [\w ]{3,12}(?=\)))?\)?")
SENTENCE_END = re.compile(r"\.:? |(?<=\d\))[:,]? ")
PARTICLES = frozenset(
    ["and", "et", "al", "others", "eds", "van", "von", "de", "del", "della", "den", "der", "di",
     "da", "dos", "du", "el", "la", "le", "ten", "ter", "y"]
)  # fmt: skip
NAME_LIST = re.compile(r",| and | & |\bet al\b|\b[A-Z]{1,2}$")
VENUE = re.compile(r"In:? |Proc\b|Proceedings\b|[aA]r[xX]iv\b|CoRR\b|doi\b|URL\b|pp\b")
NOT_A_NAME = re.compile(
    r"\b(?:Springer|IEEE|ACM|PMLR|Press|Associat\w+|Journal|Conference|Linguistics|USA|Inc)\b"
)


def possible_titles(reference: str) -> tuple[str, ...]:
    """The stretches that may be the title, likeliest first; none if this is no reference."""
    if not DATE.search(reference):
        return ()
    quoted = QUOTED.search(reference)
    if quoted and quoted.start() and _are_names(DATE.sub("", reference[: quoted.start()])):
        return (quoted[1],)
    first, *parts = SENTENCE_END.split(reference)
    if not parts or not _are_names(DATE.sub("", first)):
        return ()
    dated_early = DATE.search(first) or DATE.fullmatch(parts[0])
    if not (dated_early or NAME_LIST.search(first) or len(first.split()) <= 3):
        return ()

    # "Geoffrey Hinton" and "Layer Normalization" look alike, so each such stretch is tried.
    titles: list[str] = []
    for at, part in enumerate(parts):
        if VENUE.match(part) and titles:
            break
        undated = DATE.sub("", part)
        if _are_names(undated) and (NAME_LIST.search(undated.strip()) or " " not in undated):
            titles = [] if NAME_LIST.search(undated.strip()) else titles
            continue
        if titles and re.search(r"\d", part) and _are_names(re.sub(r"\d|\bvol\b", "", part)):
            break
        titles = _endings(part, parts[at + 1 : at + 2]) + titles
        if not _are_names(part) or DATE.search(parts[at - 1] if at else first):
            break
    return tuple(dict.fromkeys(titles))


def starts_with_names(text: str) -> bool:
    """Whether `text` opens as a list of authors does, and not as a title or a venue."""
    opening = re.split(r"(?<=\w\w)\.|\(", text[:50].rpartition(" ")[0] or text[:50])[0]
    if VENUE.match(opening) or NOT_A_NAME.search(opening) or not _are_names(opening):
        return False
    dated_next = DATE.match(text[len(opening) :].lstrip(". "))
    return bool(NAME_LIST.search(opening) or dated_next or 2 <= len(opening.split()) <= 4)


def _are_names(text: str) -> bool:
    words = re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", text)
    return not re.search(r"[\d:?]", text) and all(
        not word.islower() or word in PARTICLES for word in words
    )


def _endings(sentence: str, following: list[str]) -> list[str]:
    """A title may end at a question mark, or go on after a full stop, as in "vs."."""
    title = re.sub(rf"[, ]+{DATE.pattern}\.?$|\.$", "", sentence)
    questions = [title[: mark.end()] for mark in re.finditer(r"[?!](?= )", title)][:2]
    if questions and VENUE.match(title[len(questions[-1]) + 1 :]):
        return questions[::-1]
    longer = [f"{sentence}. {more}" for more in following if not VENUE.match(more)]
    if longer and sentence.lower().endswith(" vs"):
        return longer
    # Without its end, only a question that a dated venue follows is still the whole title.
    return [title, *longer, *(questions if re.search(r"\d", sentence) else [])]
