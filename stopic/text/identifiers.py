"""One spelling for each DOI, arXiv id and title, shared by the corpus and by questions."""

import html
import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

# Neo4j refuses to index a value of more than about 8 kB.
LONGEST_KEY = 500

DOI = re.compile(r"(?<![\w.])(?:doi\.?)?(10\.\d{4,9}(?:\.\d+)*/[^\s\"“”]+)")
# What a publisher's link has after the DOI.
LINK_TAIL = re.compile(r"(/(full|abstract|e?pdf|html|meta|fulltext(\.html)?)|\.full|\.pdf)+/?$")
PREPRINT_VERSION = re.compile(r"(?<=^10\.1101/)([\d.]+)v\d+$")
OPENING = {")": "(", "]": "[", ">": "<"}

# Until 2007 an id began with its archive.
ARCHIVE = r"cs|math|stat|physics|nlin|[a-z]{1,5}-[a-z]{2,4}"
ARXIV_ID = rf"(?:(\d{{4}}\.\d{{4,5}})|({ARCHIVE})(?:\.[a-z]{{2}})?(/\d{{7}}))(?:v\d+)?(?!\d)"
BARE_ARXIV = re.compile(rf"(?:abs/)?{ARXIV_ID}(?:\.pdf| ?\[[\w.-]+\])?[.,;]?")
MARKED_ARXIV = re.compile(
    r"(?:(?:arxiv|alphaxiv)\.org/(?:abs|pdf|html|format|overview)/"
    r"|(?:huggingface|hf)\.co/papers/"
    r"|(?:arxiv|corr)(?:[ -](?:preprint|e-?prints?|id))?[\s:.,/]{0,3}(?:vol\. )?(?:abs/)?"
    rf"){ARXIV_ID}"
)
LINK = re.compile(r"(?:https?://|www\.)[^\s<>{}\"]+", re.IGNORECASE)
# An identifier among words. Without its prefix, an arXiv id must spell a month.
MENTION = re.compile(
    r"(?<![\w./-])(?:"
    r"(?:(?:https?://|www\.|(?:dx\.)?doi\.org/|arxiv\.org/)|(?:doi[:. ]{0,2})?10\.\d{4,9}[./])"
    r"(?:(?![,;](?:10\.\d|\d{4}\.\d|http|doi|arxiv))[^\s\"“”{}])+"
    rf"|{MARKED_ARXIV.pattern}(?: ?\[[\w.-]+\])?"
    r"|(?:\d\d(?:0[1-9]|1[0-2])\.\d{4,5}(?:v\d+)?|(?-i:[A-Z])\d\d-\d{4})(?![\w/-]|\.\d))",
    re.IGNORECASE,
)

# What a terminal's colours leave in piped or pasted text.
COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
MARKUP = re.compile(
    r"</?(?:i|b|u|em|strong|su[bp]|inf|scp?|tt|italic|bold|span|fixed-case|tex-math)\b[^<>]*>"
    r"|\\(?:emph|text(?:bf|it|sc|tt|rm|sf)?|math(?:bf|it|rm|cal|bb|sf))\b"
)
# Letters that Unicode does not split into a plain letter and an accent.
PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "}
    | {
        chr(code): unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
        for code in range(ord("α"), ord("ω") + 1)
    }
)
# Signs that a key drops, and how people type them.
TYPED_SIGNS = str.maketrans(
    {
        "×": "x",
        "⨯": "x",
        "∞": "infinity",
        "√": "sqrt",
        "→": "to",
        "±": "+",
        "°": "degree",
        "➕": "+",
    }
)


def doi(text: str) -> str | None:
    """The first DOI in `text`, in lower case, without the link or the sentence around it."""
    text = _without_latex(text.replace(r"\textunderscore", "_")).lower()
    found = DOI.search(unquote(text))
    if not found:
        return None
    name = found[1]
    if re.search(r"(://|www\.)\S*$", found.string[: found.start()][-200:]):
        name = LINK_TAIL.sub("", re.split(r"[?#&]", _unpunctuated(name))[0])
    name = PREPRINT_VERSION.sub(r"\1", _unpunctuated(name))
    return name if "/" in name and len(name) <= LONGEST_KEY else None


def arxiv(text: str) -> str | None:
    """The arXiv id that `text` is, or names as one, without its version."""
    text = _without_latex(unquote(text)).strip().lower()
    found = BARE_ARXIV.fullmatch(text) or MARKED_ARXIV.search(text)
    return (found[1] or found[2] + found[3]) if found else None


def mentions(text: str) -> Iterator[tuple[int, int]]:
    """Where each DOI, link, arXiv id and ACL Anthology id stands in `text`."""
    for found in MENTION.finditer(text):
        yield found.start(), found.start() + len(_unpunctuated(found[0]))


def around_mentions(text: str) -> list[str]:
    """The stretches of `text` before, between and after its `mentions`."""
    edges = [0, *(edge for span in mentions(text) for edge in span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def unescaped(text: str) -> str:
    """`text` without HTML's entities. Python would refuse the number in a very long one."""
    return html.unescape(re.sub(r"&#(?=\d{10})", "&amp;#", text))


def title_words(title: str) -> list[str]:
    """A title's words, without letter case, accents, markup or punctuation."""
    text = unicodedata.normalize("NFKD", MARKUP.sub("", unescaped(title))).casefold()
    text = re.sub(r"[\u0300-\u036f{}]", "", text).translate(PLAIN)
    # A plus sign stays, since it is all that tells PointNet++ from PointNet.
    return re.findall(r"[^\W_]+|\++", text)


def title_key(title: str) -> str:
    """What two spellings of one title share. Spaces go too: "pre-training" is "pretraining"."""
    return "".join(title_words(title))[:LONGEST_KEY]


def title_keys(title: str) -> list[str]:
    """The title's key, then those that it has where its signs are spelled in another way."""
    if title.isascii() and not re.search(r"\d ?x|\^", title):
        return [title_key(title)]
    spelled = (
        title,
        title.translate(TYPED_SIGNS),
        re.sub(r"(?<=\d)( ?)x\b|(?<=\d)x(?=\d)", " ", title),
        re.sub(r"[²³]|\^\{?\d\}?", "", title) if len(title.split()) > 3 else title,
    )
    return list(dict.fromkeys(map(title_key, spelled)))


def _without_latex(text: str) -> str:
    return re.sub(r"\\(?i:url|href|path|texttt)(?=\{)|[\\{}]", "", text)


def _unpunctuated(name: str) -> str:
    """Drop what ends a sentence, but keep a bracket that the DOI itself opened."""
    name = name[: 2 * LONGEST_KEY]
    while name[-1] in ".,;:'’`/" or (
        name[-1] in OPENING and name.count(name[-1]) > name.count(OPENING[name[-1]])
    ):
        name = name[:-1]
    return name
