"""A paper as a PDF: its title, its abstract and its list of references."""

import re
from contextlib import closing
from itertools import groupby
from typing import Any

import pypdfium2

from stopic.asks.drafts import own_text
from stopic.asks.entries import Reading, parse_ask
from stopic.asks.file import File
from stopic.asks.references import DATE, is_only_authors, possible_titles, starts_with_authors
from stopic.errors import InputError

MOST_PAGES = 1_000
LONGEST_REFERENCE = 1_500
LONGEST_ABSTRACT = 2_500

ACCENT = "[´`¨ˇ˜ˆ˘¸˚˝¯˙]"
ABSTRACT = re.compile(r"(?im)^a ?bstract\b[\s.:—–-]*")
AFTER_ABSTRACT = re.compile(
    r"(?im)^(?:(?:[1I]\.? +)?i ?ntroduction$|key ?words\b|index terms\b|ccs concepts\b|1\.? \w+$)"
)
REFERENCES = re.compile(r"(?im)^[\dIVX. ]*(?:r ?eferences|bibliography|literature cited) *$")
AFTER_REFERENCES = re.compile(
    r"(?m)^(?:(?i:appendi(?:x|ces)|supplementary material|checklist)\b.{0,60}"
    r"|A\.? [A-Z][^.,\d\n]{3,60}\n(?=A\.1|[A-Z][a-z]* [a-z]+ [a-z]+))$"
)


def read(file: File) -> Reading:
    try:
        with closing(pypdfium2.PdfDocument(file.data)) as document:
            if len(document) > MOST_PAGES:
                raise InputError(
                    f"{file.name} has more than {MOST_PAGES:,} pages. Ask with its .bib instead."
                )
            pages = [_text(page.get_textpage().get_text_range()) for page in document]
            title = _title(document[0].get_textpage())
    except pypdfium2.PdfiumError as error:
        raise InputError(
            f"{file.name} cannot be opened: {error} Save it again, whole and without a password."
        ) from error
    if not "".join(pages).strip():
        raise InputError(f"{file.name} holds no text, as a scan does. Run OCR on it first.")

    reading = Reading(text=own_text(title, _abstract("\n".join(pages[:2]))))
    for reference in _references("\n".join(_without_margins(pages))):
        reading.add(parse_ask(reference), file.name)
    if not reading.entries:
        reading.problems.append(
            f"{file.name}: no list of references was found. Give its .bib or .bbl file too."
        )
    return reading


def _text(printed: str) -> str:
    """Without PDFium's codes for a hyphen at a line's end, and the accents that TeX sets apart."""
    unseen = rf"[\x02\ufffe]| {ACCENT} (?=[a-z]\b)| ?{ACCENT}(?= [A-Z]|\r)|{ACCENT}(?: (?=[a-z]))?"
    return re.sub(unseen, "", printed).replace("\r\n", "\n")


def _title(page: Any) -> str:
    """The first long run of the largest upright type. arXiv's stamp is larger, but on its side."""
    letters, size = [], 0.0
    for at in range(min(page.count_chars(), 1_500)):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(page, at))
        if letter.isalnum():
            matrix = pypdfium2.raw.FS_MATRIX()
            pypdfium2.raw.FPDFText_GetMatrix(page, at, matrix)
            size = pypdfium2.raw.FPDFText_GetFontSize(page, at) * abs(matrix.d)
        letters.append((letter, size))
    # By the line, since small capitals change size within one.
    lines = [list(line) for ends, line in groupby(letters, lambda it: it[0] in "\r\n") if not ends]
    sized = [(round(max(s for _, s in line), 1), "".join(c for c, _ in line)) for line in lines]
    runs = [(s, " ".join(text for _, text in run)) for s, run in groupby(sized, lambda it: it[0])]
    _, title = max((run for run in runs if len(run[1]) > 8), key=lambda r: r[0], default=(0, ""))
    return _text(title)[:300].rstrip("*∗†")


def _abstract(text: str) -> str:
    start = ABSTRACT.search(text)
    return AFTER_ABSTRACT.split(text[start.end() :][:LONGEST_ABSTRACT])[0] if start else ""


def _without_margins(pages: list[str]) -> list[str]:
    """The lines, without page numbers and the head that most pages repeat."""
    heads = [page.partition("\n")[0] for page in pages]
    running = {head for head in heads if heads.count(head) > 2}
    lines = []
    for page in pages:
        body = page.strip().split("\n")
        for edge in (0, -1):
            if body and (body[edge] in running or re.fullmatch(r"\d{1,3}", body[edge])):
                del body[edge]
        lines += body
    return lines


def _references(text: str) -> list[str]:
    headings = list(REFERENCES.finditer(text))
    if not headings:
        return []
    # A table of contents has the heading too, and a supplement may have a list of its own.
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    references = []
    for heading, end in zip(headings, ends, strict=True):
        listed = AFTER_REFERENCES.split(text[heading.end() : end])[0].strip()
        if listed.startswith("["):
            items = re.split(r"(?m)^\[[^\]\s]{1,12}\]\s*", listed)
        elif re.match(r"1\.? ", listed):
            items = re.split(r"(?m)^\d{1,3}\.? (?=[^\W\d])", listed)
        else:
            items = _unnumbered(listed.split("\n"))
        references += [_rejoined(item) for item in items if DATE.search(item[:LONGEST_REFERENCE])]
    return references


def _unnumbered(lines: list[str]) -> list[str]:
    """A reference begins with names, once the one before it has a year and has ended."""
    items = [""]
    for at, line in enumerate(lines):
        last = items[-1].replace("\n", " ").strip()
        # In the ACL's and the APA's styles a line may end with the year, before the title.
        ended = DATE.search(last) and re.search(r"(?:\.|/\S*|\d)$", last[-200:])
        if (
            ended
            and not is_only_authors(last)
            and starts_with_authors(" ".join(lines[at : at + 12]))
        ):
            items.append("")
        if len(items[-1]) < LONGEST_REFERENCE:
            items[-1] += f"{line}\n"
    return [item for item in items if possible_titles(" ".join(item.split()))]


def _rejoined(reference: str) -> str:
    return re.sub(
        r"(?<=[/_-])\n|(?<=https:)\n|(?<=\d\.)\n(?=\d)", "", reference[:LONGEST_REFERENCE]
    )
