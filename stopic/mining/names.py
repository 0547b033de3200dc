"""The ways in which papers write a dataset's name, and how much each of them proves."""

import gzip
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from importlib.resources import files

# Letters and digits are tokens apart, so that "CIFAR10" is "CIFAR-10" and "CIFAR 10".
TOKEN = re.compile(r"[^\W\d_]+|\d+|\+")
# No paper writes out a longer one.
LONGEST_NAME = 300
KIND_OF_DATA = r"(?:data ?sets?|data ?bases?|corpus|corpora|benchmarks?|challenge)"
# What a leaderboard adds to a name: "BSD100 - 4x upscaling", "Cora (1%)", "Sintel Clean test".
SETTING = re.compile(r"(?<!\s)(?:\s*\(|\s+-\s+\d).*|,\s.*|\s(?:test|val|validation|dev)\b.*", re.I)
WRAPPING = re.compile(rf"^the |[ -](?:{KIND_OF_DATA}|db)$", re.I)
# What WordNet lacks, and sites that papers name for other reasons than their data.
OTHER_WORDS = (
    "the|of|and|for|to|with|from|that|this|these|their|what|when|where|which|who|how|we|you|via"
    "|multi|intra|inter|meta|semi|dataset|datasets"
    "|arxiv|google|github|wikipedia|youtube|flickr|reddit|pubmed"
)
ACRONYM = re.compile(r"\(([A-Z][A-Z0-9-]{2,11})\)")
# A leaderboard such as "GTA5 to Cityscapes" would hide its second dataset.
TWO_DATASETS = re.compile(r"[ -](?:to|vs\.?)[ -]|->")
# "VOC 2007" is enough for "PASCAL VOC 2007", and "WMT'14" for "WMT 2014".
EDITION = re.compile(r"(?:\w+[ -])?([A-Z][A-Za-z]+[A-Z]\w*?|SemEval)[ -]?(20)(\d\d)\b(?! Task)")
YEAR = re.compile(r"(?:19|20)\d\d")
BOLD = re.compile(r"\*\*([^*]{2,80})\*\*")


@dataclass(frozen=True)
class Listing:
    """What a catalogue has on one dataset. `paper` is each id of the paper that introduced it."""

    id: str
    name: str
    aliases: Sequence[str] = ()
    description: str = ""
    paper: Sequence[str] = ()


class Basis(IntEnum):
    """Why a spelling is taken for a dataset's, the surest first."""

    DEFINED = -1
    """By the paper that is being read."""
    NAME = 0
    ALIAS = 1
    SHORTENED = 2
    DESCRIBED = 3
    ONE_WORD = 4


@dataclass(frozen=True)
class Name:
    """One way to write a dataset."""

    dataset: str
    spelling: str
    basis: Basis

    @cached_property
    def ordinary(self) -> bool:
        """Whether a paper could write it and mean no dataset."""
        if self.basis is Basis.DEFINED:
            return False
        # The "Curation" of "Curation Corpus" may be a word that WordNet lacks.
        guessed = self.basis > Basis.ALIAS and self.spelling.isalpha() and self.spelling.istitle()
        return guessed or self.basis is Basis.ONE_WORD or is_ordinary(self.spelling)

    @cached_property
    def doubtful(self) -> bool:
        """Whether it is plain English and not the dataset's own name either: "Street"."""
        is_phrase = self.spelling[1:].islower() and len(self.spelling.split()) <= 2
        return self.basis > Basis.NAME and is_phrase and is_ordinary(self.spelling)


def key(name: str) -> str:
    """What all spellings of a name share."""
    return "".join(TOKEN.findall(unicodedata.normalize("NFKC", name))).casefold()


def is_ordinary(name: str) -> bool:
    """Whether this is English, or too short to tell: "Places", "SUN", "MR"."""
    words = re.findall(r"[^\W_]+|\+", name.casefold())
    return len(key(name)) <= 3 or " et al" in name or all(word in _english() for word in words)


def abbreviates(short: str, name: str) -> bool:
    letters = iter(key(name))
    return len(key(short)) > 1 and all(letter in letters for letter in key(short))


def names_of(dataset: Listing) -> Iterator[Name]:
    for basis, spelling in _spellings(dataset):
        if basis is Basis.NAME or not re.fullmatch(OTHER_WORDS, spelling, re.I):
            yield Name(dataset.id, spelling, basis)


def _spellings(dataset: Listing) -> Iterator[tuple[Basis, str]]:
    aliases = [name.strip() for name in dataset.aliases if not TWO_DATASETS.search(name)]
    for at, name in enumerate([dataset.name, *aliases]):
        if len(name) > LONGEST_NAME:
            continue
        yield Basis.ALIAS if at else Basis.NAME, name
        for short in sorted(_shortened(name) - {name}):
            yield Basis.SHORTENED, short
        # "Sintel" is "MPI Sintel", but "SemEval" is no year's edition more than another's.
        if len(words := name.split()) <= 3 and not YEAR.search(dataset.name):
            for word in words[:1] if at else [*words, name.partition("-")[0]]:
                if word != name and word.isalpha() and not (word.islower() or is_ordinary(word)):
                    yield Basis.ONE_WORD, word
    if edition := EDITION.match(dataset.name[:LONGEST_NAME]):
        yield Basis.SHORTENED, edition.expand(r"\1 \2\3")
        yield Basis.SHORTENED, edition.expand(r"\1 \3")
    for name in BOLD.findall(dataset.description[:200]):
        for short in *sorted(_shortened(name)), *ACRONYM.findall(name):
            if not short.islower() and len(key(short)) > 2:
                yield Basis.DESCRIBED, short


def _shortened(name: str) -> set[str]:
    short = SETTING.sub("", name)
    return {short, WRAPPING.sub("", short), re.sub(r" ?[/&] ?", " and ", short)}


@cache
def _english() -> frozenset[str]:
    """WordNet's words and their inflections."""
    words = gzip.decompress((files("stopic.mining") / "english.txt.gz").read_bytes()).decode()
    return frozenset({*words.split(), *OTHER_WORDS.split("|")})
