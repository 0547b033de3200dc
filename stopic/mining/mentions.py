"""Whatever looks like a name in a sentence, with the words around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import takewhile

from stopic.mining.catalogue import Catalog, Claim
from stopic.mining.names import KIND_OF_DATA, Basis, abbreviates, bare, is_english
from stopic.mining.text import Part, Sentence
from stopic.text.names import name_key
from stopic.text.words import FUNCTION_WORDS, MARK

MOST_WORDS = 12
"""Of a name."""
SLOT = "@"
"""Stands among a sentence's words for a name, or for a list of names."""

_MARKUP = re.compile(r"https?://\S*[^\s.,;)]|\\[a-z]+ ?(?=\{)|[{}$*\\\"“”`‘]|''")
_TYPED_CITATION = re.compile(r"\([A-Z][^()]{1,120}[ ,](?:19|20)\d\d[a-z]?\)|\[\d[\d,; –-]{0,40}\]")
_PIECE = r"(?=[a-z]*+[A-Z\d])[^\W_]++"
# "KITTI-360" is one word, so it is not KITTI; "ImageNet-pretrained" is three.
_WORD = re.compile(
    rf"[a-z]++(?:-[a-z]++)*+(?![\w-])|\[CIT\]|\d++(?:[,.]\d++)++(?!\w)"
    rf"|(?:(?<!-)[a-z]++-)?{_PIECE}(?:(?:[-–+&_]|['’.](?=\d)){_PIECE})*+\+*+|[^\W_]++|\S"
)
# What may end a name's last word and leave it that dataset: "COCO2017", "ScanNetv2", "COCO-Val".
_EDITION = re.compile(
    r"(?:-?(?:19|20)\d\d|(?<=[a-zA-Z]{4})(?:\d\d|\d\.\d)|-?[vV]\d(?:\.\d)?|-\d\.\d"
    r"|-(?:Val|Test|Dev|Train))$"
)
_LAST_PIECE = re.compile(r"(?:\d+|(?<=-)\w+)$")
_ABOUT_DATA = re.compile(KIND_OF_DATA, re.I)
_ENDS_OF_A_NAME = FUNCTION_WORDS.union(",.;:") - {"of", "by", "from"}
_JOINERS = frozenset([",", "/", "&", "+", "and", "or", "the", "(", ")", MARK])


class Shape(Enum):
    PUNCTUATION = auto()
    NUMBER = auto()
    FUNCTION = auto()
    ENGLISH = auto()
    LOWER = auto()
    """In small letters, and not English: "enwik"."""
    CAPITALISED = auto()
    """English, with a capital."""
    PROPER = auto()
    UPPER = auto()
    COINED = auto()


_NAMING = (Shape.PROPER, Shape.UPPER, Shape.COINED)
_PROSE = (Shape.PUNCTUATION, Shape.FUNCTION, Shape.ENGLISH)


@lru_cache(maxsize=1 << 18)
def shape_of(word: str) -> Shape:
    letters = "".join(filter(str.isalpha, word))
    if word == MARK or not word[0].isalnum():
        return Shape.PUNCTUATION
    if word[0].isdigit() and len(letters) <= 1:
        return Shape.NUMBER
    if word.lower() in FUNCTION_WORDS and (len(word) == 1 or not word.isupper()):
        return Shape.FUNCTION
    if letters.islower():
        return Shape.ENGLISH if is_english(word) else Shape.LOWER
    if word.isalpha() and word.isupper():
        return Shape.UPPER
    if word.istitle() and is_english(word):
        return Shape.CAPITALISED
    return Shape.PROPER if word.isalpha() and word.istitle() else Shape.COINED


_key = lru_cache(maxsize=1 << 18)(name_key)


@dataclass(eq=False)
class Place:
    """Where a name or a list of names stands. What is said of a list is said of each member."""

    sentence: Sentence
    words: list[str]
    """The sentence in small letters, with `SLOT` for each place and without its citations."""
    at: int
    mentions: list["Mention"] = field(default_factory=list)
    is_cited: bool = False


@dataclass(eq=False)
class Mention:
    written: str
    start: int
    end: int
    claims: Sequence[Claim] = ()
    spelled: str = ""
    """The words that the sentence gives for this abbreviation."""
    inside: "Mention | None" = None
    """The longer name of which it is a part."""
    place: Place = field(init=False)


def mentions(sentence: Sentence, catalog: Catalog) -> list[Mention]:
    text = _MARKUP.sub("", _TYPED_CITATION.sub(MARK, sentence.masked))
    words = _WORD.findall(text)
    if sentence.is_titled and text.isupper():
        words = [it.title() if is_english(it) and it != MARK else it for it in words]
    shapes = list(map(shape_of, words))
    listed = list(_listed(words, shapes, catalog))
    found = list(listed)
    for run in _runs(words, shapes, sentence):
        parts = [it for it in listed if it.start < run.end and run.start < it.end]
        if any(it.start <= run.start and it.end >= run.end for it in parts):
            continue
        if len(parts) == 1 and _key(bare(run.written)) == _key(parts[0].written):
            continue
        found.append(run)
        for it in parts:
            it.inside = run
    found = _with_definitions(found, words, shapes, catalog)
    if not any(it.claims for it in found):
        found += _by_citation(sentence, words, catalog)
    found.sort(key=lambda it: (it.start, -it.end))
    _place(found, sentence, words)
    return found


def _text(words: Sequence[str]) -> str:
    return " ".join(words).replace(" - ", "-").replace(" / ", "/")


def _listed(words: list[str], shapes: list[Shape], catalog: Catalog) -> Iterator[Mention]:
    """The longest names of the catalogue that are whole words."""
    after = 0
    for start in (at for at, shape in enumerate(shapes) if shape not in _PROSE):
        if start < after:
            continue
        key, found = "", None
        for end, word in enumerate(words[start : start + MOST_WORDS], start + 1):
            if word in ("-", "/", "&", "'", "’"):
                continue
            if shapes[end - 1] is Shape.PUNCTUATION and word != "+":
                break
            claims = catalog.claims(key + _key(word)) or catalog.claims(key + _unversioned(word))
            written = _text(words[start:end]) if claims else ""
            if fitting := [it for it in claims if _fits(written, it)]:
                found = Mention(written, start, end, fitting)
            key += _key(word)
            if not catalog.begins_a_name(key):
                break
        if found:
            for it in (found, *_siblings(found, words, catalog)):
                yield it
                after = it.end


def _fits(written: str, claim: Claim) -> bool:
    """Whether the case allows it: "mnist" is MNIST, but "Gap" is not GAP, nor "hoc" HoC."""
    if written == claim.spelling:
        return True
    if written.islower():
        is_odd = (len(written) > 3 and not claim.spelling.istitle()) or not written.isalpha()
        return is_odd and claim.basis <= Basis.ALIAS
    first, *more = written.split()
    if more or not is_english(written):
        return not more or more[-1] not in FUNCTION_WORDS
    return shape_of(first) is not Shape.CAPITALISED or not first.isalpha()


@lru_cache(maxsize=1 << 18)
def _unversioned(word: str) -> str:
    return _key(_EDITION.sub("", word) or word)


def _siblings(first: Mention, words: list[str], catalog: Catalog) -> Iterator[Mention]:
    """The names that share the first's beginning: "CIFAR-10/100", "ImageNet-A, -R and -C"."""
    at, beginning = first.end, _LAST_PIECE.sub("", first.written)
    while True:
        joint = at
        while at < len(words) and words[at] in ("/", ",", "&", "and", "-"):
            at += 1
        if at in (joint, len(words)) or words[joint:at] == ["-"]:
            return
        ending = words[at]
        is_ending = words[at - 1] in "/-" or ending.isdigit()
        if not (is_ending and (claims := catalog.claims(_key(beginning + ending)))):
            return
        at += 1
        yield Mention(beginning + ending, joint, at, claims)


def _runs(words: list[str], shapes: list[Shape], sentence: Sentence) -> Iterator[Mention]:
    """Stretches of words with capitals."""
    start = 0
    if sentence.part is Part.TITLE and ":" in words[1:6]:
        start = words.index(":", 1)
        first = int(words[0] == "The" and start > 1)
        yield Mention(_text(words[first:start]), first, start)
    # Where every word has a capital, only an odd word is a name.
    naming = (Shape.UPPER, Shape.COINED) if sentence.is_titled else (*_NAMING, Shape.CAPITALISED)
    marked = [shape in naming for shape in shapes] + [False, False, False]
    if shapes and shapes[0] is Shape.CAPITALISED and shapes[1:2] != [Shape.CAPITALISED]:
        marked[0] = False
    while True in marked[start:]:
        end = start = marked.index(True, start)
        while end < len(words):
            if marked[end] or (_EDITION.fullmatch(words[end]) and words[end - 1] != "al"):
                end += 1
            elif words[end] == "-" and marked[end + 2] and shapes[end - 1] not in _NAMING:
                end += 2  # "Large-scale Bark Dataset"
            elif words[end : end + 2] in (["-", "bench"], ["-", "eval"]):
                end += 2
            else:
                break
        if end - start <= MOST_WORDS and len(_key(written := _text(words[start:end]))) > 1:
            yield Mention(written, start, end)
        start = end


def _with_definitions(
    found: list[Mention], words: list[str], shapes: list[Shape], catalog: Catalog
) -> list[Mention]:
    """ "Natural Questions (NQ)" and "NQ (Natural Questions)" are one mention each."""
    if "(" not in words:
        return found
    for short in [it for it in found if it.end - it.start <= 2 and not it.inside]:
        if not (long := _long_form(short, words, shapes)):
            continue
        short.spelled = _text(words[long.start : long.stop])
        short.claims = catalog.claims(_key(bare(short.spelled))) or short.claims
        if shapes[long.start] not in _PROSE:
            short.start, short.end = min(long.start, short.start), max(long.stop, short.end) + 1
            found = [it for it in found if it is short or it.start not in long]
    return found


def _long_form(short: Mention, words: list[str], shapes: list[Shape]) -> range | None:
    before, after = words[short.start - 1 : short.start], words[short.end : short.end + MOST_WORDS]
    tried = []
    if before == ["("] and after[:1] in ([")"], [","], [";"], [MARK]):
        stop = short.start - 1 - (words[short.start - 2] == MARK)
        most = min(len(short.written) + 4, MOST_WORDS)
        tried = [range(start, stop) for start in range(stop - 1, max(stop - most, -1), -1)]
    elif after[:1] == ["("] and ")" in after[3:]:
        tried = [range(short.end + 1, short.end + after.index(")"))]
    fitting = [
        it
        for it in tried
        if it
        and shapes[it.start] is not Shape.FUNCTION
        and not {"(", ")", ":", ";", MARK}.intersection(words[it.start : it.stop])
        and abbreviates(short.written, "".join(words[it.start : it.stop]))
    ]
    return fitting[0] if fitting else None


def _by_citation(sentence: Sentence, words: list[str], catalog: Catalog) -> list[Mention]:
    """ "We use the corpus of [CIT]", where the cited paper introduced a dataset."""
    if MARK not in words or len(sentence.cited) != 1:
        return []
    at = words.index(MARK)
    claims = list(filter(None, map(catalog.introduced_by, sentence.cited[0].ids)))
    if not (claims and _ABOUT_DATA.search(" ".join(words[max(0, at - 8) : at + 2]))):
        return []
    return [Mention(claims[0].spelling, at, at + 1, claims[:1])]


def _place(found: list[Mention], sentence: Sentence, words: list[str]) -> None:
    """Gives each mention its place. They come in the sentence's order."""
    said: list[str] = []
    place, end = None, 0
    for at, it in enumerate(found):
        if place is None or not _continues(words, end, found[at:], len(place.mentions)):
            said += _plain(words[end : it.start], said)
            place = Place(sentence, said, len(said))
            said.append(SLOT)
        it.place = place
        place.mentions.append(it)
        end = max(end, it.end)
        # "X [CIT]", or "the X test set [CIT]".
        beside = takewhile(lambda word: word not in _ENDS_OF_A_NAME, words[it.end : it.end + 5])
        place.is_cited |= MARK in beside or words[it.start] == MARK
    if found:
        said += _plain(words[end:], said)


def _continues(words: list[str], end: int, rest: list[Mention], members: int) -> bool:
    """Whether `rest` goes on with a list. "On CIFAR-10, ResNet is best" has none."""
    gap = _without_asides(words[end : rest[0].start])
    if not _JOINERS.issuperset(gap):
        return False
    if "," not in gap or members > 1 or "and" in gap:
        return True
    following = [it for it in _without_asides(words[rest[0].end :][:30]) if it != MARK]
    return following[:1] in ([","], ["and"], ["or"], [")"]) and len(rest) > 1


def _without_asides(words: list[str]) -> list[str]:
    """Without the first brackets, if they open the words and are short: "(Ito et al., 2019)"."""
    start = words[:1] == [MARK]
    if words[start : start + 1] == ["("] and ")" in words[:14]:
        return words[words.index(")") + 1 :]
    return words


def _plain(words: list[str], said: list[str]) -> list[str]:
    if said:
        words = _without_asides(words)
        # The bracket that closes a list opened within it.
        if words[:1] == [")"] and said.count("(") <= said.count(")"):
            words = words[1:]
    return [_normal(it) for it in words if it != MARK]


@lru_cache(maxsize=1 << 18)
def _normal(word: str) -> str:
    if shape_of(word) is Shape.NUMBER:
        return "0"
    return word.lower().replace("-", "") or "-"
