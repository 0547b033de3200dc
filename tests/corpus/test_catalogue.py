import pytest

from stopic.corpus.catalogue import link, plain, prose, summary

SOURCED = "See [a demo](https://example.org/demo). Source: [Site](https://example.org/source)"


@pytest.mark.parametrize(
    ("url", "introducer", "description", "expected"),
    [
        ("https://example.org/own", {"id": "1606.05250"}, SOURCED, "https://example.org/own"),
        ("example.org/own", {}, "", "https://example.org/own"),
        (None, {"id": "1606.05250"}, SOURCED, "https://arxiv.org/abs/1606.05250"),
        (None, {"id": "D16", "doi": "10.18653/v1/d16"}, "", "https://doi.org/10.18653/v1/d16"),
        (None, {"id": None}, SOURCED, ""),
        (
            None,
            {},
            f"It is available at https://example.org/home. {SOURCED}",
            "https://example.org/home",
        ),
        (None, {}, "Big. Source: website: https://example.org/source", ""),
        ("https://paperswithcode.com/dataset/x", {}, SOURCED, ""),
        (None, {}, "Source: [X](https://www.paperswithcode.com/paper/x) [Y](/paper/y)", ""),
        ("javascript:alert(1)", {}, "", ""),
    ],
)
def test_a_link_is_the_url_else_a_papers_else_a_homepage_and_never_the_source(
    url, introducer, description, expected
):
    assert link(url, introducer, description) == expected


def test_prose_keeps_the_words_of_links_and_no_address():
    assert prose(f"**Big** data. {SOURCED}") == "Big data. See a demo. Site"


def test_a_plain_description_keeps_its_addresses_and_loses_its_markdown():
    markdown = (
        "## About\n**Big** is *very* big, see [a demo](https://example.org/demo) and [X](/paper/x)."
        " * snake_case_name ![](https://example.org/p.png) Source: [Site](https://example.org/s)"
        " Image Source: [https://example.org/i](https://example.org/i)"
    )
    assert plain(markdown) == (
        "About Big is very big, see a demo (https://example.org/demo) and X. • snake_case_name "
        "Description from: Site (https://example.org/s)"
    )


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("**Big** has 3.5 hours. It is big.", "Big has 3.5 hours."),
        (
            "By Li et al. (2019), e.g. Maps of the U.S. West. More.",
            "By Li et al. (2019), e.g. Maps of the U.S. West.",
        ),
        ("[Big](https://example.org) data Source: [A survey](https://example.org/s)", "Big data"),
        ("Source: [A survey](https://example.org/s)", ""),
        ("word " * 100, "word " * 43 + "word…"),
    ],
)
def test_a_summary_is_the_first_sentence(description, expected):
    assert summary(description) == expected
