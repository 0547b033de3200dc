"""When two titles that differ still name one work. A wrong match is worse than none."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from stopic.text.identifiers import title_key, title_words

Owner = TypeVar("Owner")

# Of 100. Titles in one field are often 80 alike, and name different works.
WORTH_OFFERING, ALL_BUT_THE_SAME = 82, 93
# A title that is this much further than the nearest is not offered beside it.
FURTHER = 5
MOST_SEARCH_WORDS = 24
LONGEST_TITLE = 1_000

LINKING = frozenset(
    ["a", "about", "across", "after", "against", "an", "and", "are", "as", "at", "based", "between",
     "beyond", "but", "by", "for", "from", "in", "into", "is", "of", "on", "or", "over", "the",
     "through", "to", "under", "using", "via", "with", "without"]
)  # fmt: skip
SEQUEL = re.compile(r"\d|v\d|(?:part|i+|iv|vi*|revisited|supplement\w*|extended|reply|\++)$")
# What GROBID takes from the top of a page: a journal's name up to the page's number, or a notice.
PAGE_HEAD = re.compile(
    r"(?:.*\b(?:ieee|acm|journal|transactions|proceedings|conference|workshop|published|accepted"
    r"|submitted)\b.* \d+|work in progress|preprint|technical report|under review)"
)


class Title:
    """A title, split once for all the comparisons that it takes part in."""

    def __init__(self, text: str) -> None:
        self.text = text[:LONGEST_TITLE]
        self.words = title_words(self.text)
        self.key = "".join(self.words)
        self.spaced = " ".join(self.words)
        self.stems = _stems(self.words)

    def search(self) -> str:
        """A Lucene query for any of the words. Each is quoted, and holds no syntax."""
        words = dict.fromkeys(w for w in self.words if w.isalnum() and w not in LINKING)
        return " ".join(f'"{word[:50]}"' for word in list(words)[:MOST_SEARCH_WORDS])


def worth_offering(asked: Title, stored: Mapping[Owner, Title]) -> dict[Owner, float]:
    """The few titles that may be meant, the nearest first, each with its nearness.

    `stored` are the corpus's best hits. Words that another of them has too, such as "generative
    adversarial networks", do not single a title out.
    """
    scores = {}
    for owner, title in stored.items():
        if (score := nearness(asked, title)) < WORTH_OFFERING:
            continue
        shared = asked.stems & title.stems
        is_common = any(it.key != title.key and shared <= it.stems for it in stored.values())
        if score >= ALL_BUT_THE_SAME or not is_common:
            scores[owner] = score
    least = max(scores.values(), default=0) - FURTHER
    return {
        it: scores[it] for it in sorted(scores, key=lambda it: -scores[it]) if scores[it] >= least
    }


def nearness(asked: Title, stored: Title) -> float:
    """From 0 to 100. A title that lacks its subtitle, or its method's name, is near."""
    score = max(
        fuzz.ratio(asked.spaced, stored.spaced), fuzz.token_sort_ratio(asked.spaced, stored.spaced)
    )
    shorter, longer = sorted((asked, stored), key=lambda title: len(title.key))
    name, colon, subtitle = longer.text.partition(":")
    if colon and (
        shorter.key == title_key(name)
        or (shorter.key == title_key(subtitle) and len(shorter.words) > 3)
    ):
        return max(score, ALL_BUT_THE_SAME)
    # A stored title may have junk around it. What is asked does not.
    starts = stored.spaced.startswith(f"{asked.spaced} ") and len(asked.words) > 1
    if starts or (len(asked.words) > 5 and f" {asked.spaced} " in f" {stored.spaced} "):
        return max(score, ALL_BUT_THE_SAME if len(asked.words) > 5 else WORTH_OFFERING)
    return score


def may_be_renamed(asked: str, stored: str, abstract: str, same_authors: bool | None) -> bool:
    """Whether a paper with this title and abstract may once have had the title `asked`."""
    ours, theirs = Title(asked).stems, Title(stored).stems
    if not (ours and theirs) or Title(asked).key in Title(stored).key:
        return True
    in_title = len(ours & theirs) / min(len(ours), len(theirs))
    in_text = len(ours & (theirs | _stems(title_words(abstract)))) / len(ours)
    if same_authors:
        return in_title > 0 or in_text >= 0.5
    return in_title >= 0.6 or in_text >= 0.75


def is_damaged_copy(asked: Title, stored: Title) -> bool:
    """Whether `stored` is `asked` as extraction from a PDF leaves it: doubled, or with junk."""
    if len(asked.words) < 2 or asked.key not in stored.key:
        return False
    head, _, tail = stored.key.partition(asked.key)
    before, after = _spelling(head, stored.words), _spelling(tail, stored.words[::-1])
    if before is None or after is None:
        return False
    if tail.startswith(asked.key) or (asked.key in tail and len(asked.words) >= 4):
        return True
    if head and not (len(asked.words) >= 3 and PAGE_HEAD.fullmatch(" ".join(before))):
        return False
    return not tail or (len(asked.words) >= 6 and _is_junk(after[::-1], stored.text))


def slipped_word(asked: Title, stored: Title) -> str | None:
    """The one word of `asked` that is a keystroke from `stored`, if all the others agree.

    Numbers and names are never slips (YOLOv4, ResNeXt), nor is a first letter (asymmetric).
    """
    if len(asked.words) != len(stored.words) or len(asked.words) < 3:
        return None
    differing = [pair for pair in zip(asked.words, stored.words, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return None
    word, right = differing[0]
    cased = " ".join(title.text for title in (asked, stored) if not title.text.isupper())
    names = title_words(" ".join(re.findall(r"\b\w+[A-Z]\w*|^\w+(?=:)", cased)))
    plain = (word + right).isalpha() and not {word, right} & set(names) and not SEQUEL.match(right)
    if plain and len(right) >= 4 and word[0] == right[0] and OSA.distance(word, right) == 1:
        return word
    return None


def _stems(words: list[str]) -> set[str]:
    return {word.removesuffix("s")[:6] for word in words if word not in LINKING}


def _spelling(letters: str, words: list[str]) -> list[str] | None:
    """The first words, as many letters long as `letters`. None if that ends within a word."""
    count = length = 0
    while length < len(letters):
        length += len(words[count])
        count += 1
    return words[:count] if length == len(letters) else None


def _is_junk(after: list[str], stored: str) -> bool:
    """Authors and captions follow a title after a bare space, and do not continue its sentence."""
    if len(after) < 2 or LINKING & set(after[:3]) or SEQUEL.match(after[0]):
        return False
    if after[0].endswith(("ing", "ed", "ly")):
        return False
    gaps = re.finditer(r"(?<=\w) (?=[A-Z])", stored)
    return any(title_words(stored[gap.end() :]) == after for gap in gaps)
