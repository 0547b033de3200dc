import pytest

from stopic.corpus.catalogue import link, prose

SOURCED = "See [a demo](https://example.org/demo). Source: [Site](https://example.org/source)"


@pytest.mark.parametrize(
    ("url", "introducer", "description", "expected"),
    [
        ("https://example.org/own", {"id": "1606.05250"}, SOURCED, "https://example.org/own"),
        ("example.org/own", {}, "", "https://example.org/own"),
        (None, {"id": "1606.05250"}, SOURCED, "https://arxiv.org/abs/1606.05250"),
        (None, {"id": "D16", "doi": "10.18653/v1/d16"}, "", "https://doi.org/10.18653/v1/d16"),
        (None, {"id": None}, SOURCED, "https://example.org/source"),
        ("https://paperswithcode.com/dataset/x", {}, SOURCED, "https://example.org/source"),
        (None, {}, "Source: [X](https://www.paperswithcode.com/paper/x) [Y](/paper/y)", ""),
        ("javascript:alert(1)", {}, "", ""),
    ],
)
def test_a_link_is_the_url_else_the_introducing_paper_else_the_source(
    url, introducer, description, expected
):
    assert link(url, introducer, description) == expected


def test_prose_keeps_the_words_of_links_and_no_address():
    assert prose(f"**Big** data. {SOURCED}") == "Big data. See a demo. Site"
