"""What a curator should know of a corpus that loads without an error."""

import logging

import pyarrow as pa
import pyarrow.compute as pc

from stopic.corpus.folder import Corpus
from stopic.corpus.schema import SCHEMAS

log = logging.getLogger(__name__)

_UNSPACED_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
# Longer than a name, or than most words of a text that has been split already.
_UNSPLIT = "[" + "".join(rf"\p{{{script}}}" for script in _UNSPACED_SCRIPTS) + "]{6}"


def name_unused_columns(corpus: Corpus) -> None:
    for name, schema in SCHEMAS.items():
        if unused := [it for it in getattr(corpus, name).columns if it not in schema.columns]:
            log.warning(
                "Columns of the %s table that stopic does not use, and %s: %s. It uses %s.",
                name,
                "leaves out" if name == "contexts" else "only stores",
                ", ".join(map(repr, unused)),
                ", ".join(schema.columns),
            )


def count_unsplit_texts(corpus: Corpus) -> int:
    """Count, and warn of, the papers in a script that puts no spaces between its words."""
    texts = (pa.array(corpus.papers[it], pa.large_string()) for it in ("title", "abstract"))
    title, abstract = (pc.match_substring_regex(it, _UNSPLIT).fill_null(False) for it in texts)
    unsplit = corpus.papers["id"][pc.or_(title, abstract).to_numpy(zero_copy_only=False)]
    if len(unsplit):
        log.warning(
            "Papers whose text cannot be split into words: %s, such as %s. Their script (Chinese, "
            "Japanese or Thai, for example) has no spaces, so a whole clause counts as one word. "
            "Put spaces between the words first, with a segmenter for the language.",
            f"{len(unsplit):,}",
            unsplit.iloc[0],
        )
    return len(unsplit)
