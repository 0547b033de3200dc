"""When two titles that differ still name one work. A wrong match is worse than none."""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from stopic.corpus.identifiers import title_key, title_words

# Of 100. Below it, two titles share little more than their small words.
WORTH_OFFERING = 65
MOST_SEARCH_WORDS = 24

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


def search_words(title: str) -> str:
    """A Lucene query for any of the title's words. Each is quoted, and holds no syntax."""
    words = (w for w in title_words(title) if w.isalnum() and w not in LINKING and len(w) < 100)
    return " ".join(f'"{word}"' for word in list(dict.fromkeys(words))[:MOST_SEARCH_WORDS])


def nearness(asked: str, stored: str) -> float:
    """From 0 to 100, for offering. A title that lacks its subtitle is near."""
    one, other = " ".join(title_words(asked)), " ".join(title_words(stored))
    shorter, longer = sorted((one, other), key=len)
    within = f" {shorter} " in f" {longer} " and (" " in shorter or longer.startswith(shorter))
    return max(fuzz.ratio(one, other), 80 if shorter and within else 0)


def is_damaged_copy(asked: str, stored: str) -> bool:
    """Whether `stored` is `asked` as extraction from a PDF leaves it: doubled, or with junk."""
    key, words = title_key(asked), title_words(stored)
    for start in range(min(len(words), 60)):
        end, spelled = start, ""
        while end < len(words) and key.startswith(spelled + words[end]):
            spelled, end = spelled + words[end], end + 1
        if not key or spelled != key:
            continue
        before, after = words[:start], words[end:]
        if end - start >= 2 and key in "".join(before) + " " + "".join(after):
            return True
        if before and not (end - start >= 3 and PAGE_HEAD.fullmatch(" ".join(before))):
            continue
        if not after or (end - start >= 6 and _is_junk(after, stored)):
            return True
    return False


def slipped_word(asked: str, stored: str) -> str | None:
    """The one word of `asked` that is a keystroke from `stored`, if all the others agree.

    Numbers and names are never slips (YOLOv4, ResNeXt), nor is a first letter (asymmetric).
    """
    typed, meant = title_words(asked), title_words(stored)
    if len(typed) != len(meant) or len(typed) < 3:
        return None
    differing = [pair for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return None
    word, right = differing[0]
    names = title_words(" ".join(re.findall(r"\b\w+[A-Z]\w*", "" if asked.isupper() else asked)))
    plain = (word + right).isalpha() and word not in names and not SEQUEL.match(right)
    if plain and len(right) >= 4 and word[0] == right[0] and OSA.distance(word, right) == 1:
        return word
    return None


def _is_junk(after: list[str], stored: str) -> bool:
    """Authors and captions follow a title after a bare space, and do not continue its sentence."""
    if len(after) < 2 or after[0] in LINKING or SEQUEL.match(after[0]):
        return False
    for gap in re.finditer(r"(?<=\w) (?=[A-Z])", stored[:1000]):
        if title_words(stored[gap.end() :]) == after:
            return True
    return False
