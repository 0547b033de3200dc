from hypothesis import given
from hypothesis import strategies as st

from stopic.text.runs import count_texts
from stopic.text.words import spellings, word_of


def count_words(text):
    words, counts = count_texts([text])
    return dict(zip(words, counts.toarray()[0], strict=True))


def test_words_are_lemmas_without_stop_words_numbers_or_case():
    counts = count_words("The NETWORKS were trained on 50,000 images; a network's data.")
    assert counts == {"network": 2, "train": 1, "image": 1, "data": 1}


def test_ligatures_and_combining_accents_do_not_make_another_word():
    assert count_words("classi\ufb01er Poincare\u0301") == {"classifier": 1, "poincaré": 1}


def test_a_word_has_spellings_that_no_paper_used():
    assert spellings(["segment"]).keys() >= {"segment", "segments", "segmented", "segmenting"}


@given(st.lists(st.sampled_from(["mice", "ran", "graphs", "better", "gcn", "leaves", "saw"])))
def test_the_stored_spellings_read_a_text_as_ingestion_does(tokens):
    stored = spellings(count_words(" ".join(tokens)))
    assert [stored.get(token) for token in tokens] == [word_of(token) for token in tokens]
