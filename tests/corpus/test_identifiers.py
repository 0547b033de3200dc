import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stopic.text.identifiers import arxiv, doi, title_key


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("10.1000/ABC.12", "10.1000/abc.12"),
        ("DOI: 10.1000/abc.", "10.1000/abc"),
        ("https://doi.org/10.1000%2Fv1%2Fabc", "10.1000/v1/abc"),
        (r"10.1000/a\_b{\_}c", "10.1000/a_b_c"),
        ("(see doi:10.1000/s0140(97)11096-0).", "10.1000/s0140(97)11096-0"),
        ("10.1000/abc(2)", "10.1000/abc(2)"),
        ("10.1000/(sici)1097<623::aid>3.0.co;2-#", "10.1000/(sici)1097<623::aid>3.0.co;2-#"),
        ("<https://dl.example.org/doi/pdf/10.1000/12.34?download=true>", "10.1000/12.34"),
        ("https://example.org/articles/10.1000/fx.2020.1/full", "10.1000/fx.2020.1"),
        ("https://www.biorxiv.org/content/10.1101/2020.01.02.3v2.full", "10.1101/2020.01.02.3"),
        ("1710.10903/v1", None),
        ("10.1000/", None),
        ("10.1000/.", None),
        ("", None),
    ],
)
def test_a_doi_is_found_in_what_surrounds_it(written, meant):
    assert doi(written) == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1706.03760", "1706.03760"),
        ("arXiv:1706.03760v12 [cs.CL]", "1706.03760"),
        ("https://arxiv.org/pdf/0704.0001v2.pdf", "0704.0001"),
        ("https://doi.org/10.48550/ARXIV.1706.03760", "1706.03760"),
        ("arXiv preprint arXiv:1706.03760, 2017", "1706.03760"),
        ("CoRR, abs/1706.03760", "1706.03760"),
        ("abs/1706.03760", "1706.03760"),
        ("hep-th/9901001v1", "hep-th/9901001"),
        ("arXiv:cs.CL/0108005", "cs/0108005"),
        ("10.1109/cvpr.2019.00012", None),
        ("Pages 1706.03760 and on", None),
        ("1706.037601", None),
        ("2020.acl-main.1", None),
        ("pubmed/1234567", None),
    ],
)
def test_an_arxiv_id_stands_alone_or_is_named_as_one(written, meant):
    assert arxiv(written) == meant


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("PRE-TRAINING OF {BERT}.", "Pretraining of BERT"),
        ("Don’t stop", "Don't Stop"),
        ("Wide &amp; Deep", "Wide and deep"),
        ("Eﬃcient naïve Bayes", "Efficient naive Bayes"),
        ("β-VAE in <i>E. coli</i>", r"$\beta$-VAE in \emph{E. coli}"),
    ],
)
def test_spellings_of_one_title_share_a_key(one, other):
    assert title_key(one) == title_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("PointNet", "PointNet++"), ("Part 1", "Part 2"), ("深度学习", "机器学习")]
)
def test_different_titles_have_different_keys(one, other):
    assert title_key(one) != title_key(other)


@given(st.text())
def test_any_text_can_be_cleaned_and_indexed(text):
    for key in (doi(f"10.1000/{text}"), arxiv(text), title_key(text * 200)):
        assert len((key or "").encode()) < 8000


dois = st.from_regex(
    r"10\.[0-9]{4,5}/[a-z0-9]{1,6}([._/-][0-9]{1,4}|\([0-9]\)){0,3}", fullmatch=True
)
preprints = st.from_regex(r"[0-9]{4}\.[0-9]{4,5}|(cs|hep-th)/[0-9]{7}", fullmatch=True)
cases = st.sampled_from([str, str.upper])


@given(dois, st.sampled_from(["{}", "doi:{}.", "(https://doi.org/{}),", r"\url{{{}}}"]), cases)
def test_a_doi_is_the_same_however_it_is_given(name, around, case):
    assert doi(case(around.format(name))) == name


@given(
    preprints,
    st.sampled_from(["{}", "{}v2", "arXiv:{} [cs.CL]", "https://arxiv.org/pdf/{}v11.pdf"]),
    cases,
)
def test_an_arxiv_id_is_the_same_however_it_is_given(name, around, case):
    assert arxiv(case(around.format(name))) == name


@given(st.lists(st.text("abcéßñ019", min_size=1), min_size=1), st.sampled_from(" -:"), cases)
def test_a_title_s_key_ignores_case_punctuation_and_how_accents_are_stored(words, gap, case):
    written = unicodedata.normalize("NFD", case(gap.join(words)))
    assert title_key(written) == title_key(" ".join(words)) != ""
