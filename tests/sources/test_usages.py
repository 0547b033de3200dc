import pytest
from sources.forms import cite, reference, table, tei

from stopic.errors import InputError

CATALOG = """id,name,aliases,introduced_by
places,Places,,
sun,SUN,,
cifar-10,CIFAR-10,CIFAR-10 vs CIFAR-100,
cifar-100,CIFAR-100,,
imagenet,ImageNet,,
imagenet-a,ImageNet-A,,
bsd,BSD,BSD100 - 4x upscaling,
nq,Natural Questions,,
open-entity,Open Entity,,1807.00001
"""


@pytest.fixture
def used(run, write, out):
    def used(*sections, **parts):
        numbered = [section if len(section) == 3 else (1, *section) for section in sections]
        text = write("a.xml", tei(sections=numbered, **parts))
        run("tei", text, "--catalog", write("datasets.csv", CATALOG))
        return dict(table(out, "usages", "dataset", "evidence"))

    return used


@pytest.mark.parametrize(
    ("text", "datasets"),
    [
        ("We train on CIFAR10.", {"cifar-10"}),
        ("We train on CIFAR 100.", {"cifar-100"}),
        ("We test on CIFAR-10 vs CIFAR-100.", {"cifar-10", "cifar-100"}),
        ("We test on ImageNet-A.", {"imagenet-a"}),
        ("We give ImageNet a second look.", {"imagenet"}),
        ("We report results on BSD100.", {"bsd"}),
        ("We use the Places dataset.", {"places"}),
        ("We evaluate on SUN.", {"sun"}),
        ("We take ImageNet, Places and SUN.", {"imagenet", "places", "sun"}),
        ("We test in many places, under the sun.", set()),
        ("Places with shade are rare in our results.", set()),
        ("We use the method of Sun et al. on our dataset.", set()),
        ("We use the SUN compiler.", set()),
        ("We do not use ImageNet, and train on CIFAR-10.", {"cifar-10"}),
        ("Unlike ImageNet, leaves are green.", set()),
    ],
)
def test_a_name_is_told_from_a_word_and_from_a_longer_name(used, text, datasets):
    assert set(used(("Experiments", text))) == datasets


def test_a_passing_mention_is_no_usage(used):
    assert used(
        (1, "Introduction", "Progress came with ImageNet."),
        (2, "Related Work", "Many train on CIFAR-10."),
        (2.1, "Datasets", "CIFAR-10 is small. The Places dataset is large."),
        (3, "Experiments", "Leaves vary. We train on CIFAR-100 for a day. It works."),
    ) == {"cifar-100": "We train on CIFAR-100 for a day."}


def test_the_evidence_is_the_sentence_as_written(used):
    found = used(
        ("Results", f"ImageNet is large. We evaluate on ImageNet {cite(0)}."),
        references=[reference("Many Pictures")],
    )
    assert found == {"imagenet": "We evaluate on ImageNet [1]."}


def test_a_paper_s_own_abbreviation_counts(used):
    assert used(
        (1, "Introduction", "The Natural Questions dataset (NQ) is well known."),
        (2, "Results", "We reach 51 on NQ."),
    ) == {"nq": "We reach 51 on NQ."}


def test_a_dataset_under_another_name_is_known_by_the_paper_that_is_cited(used):
    found = used(
        ("Setup", f"We use the Ultra-Fine dataset {cite(0)}."),
        references=[reference("Ultra-Fine Typing", arXiv="1807.00001")],
    )
    assert set(found) == {"open-entity"}


def test_a_table_of_results_counts(used):
    cells = "<row><cell>Model</cell><cell>CIFAR-10</cell><cell>0</cell></row>"
    assert set(used(figures=f"<figure><table>{cells}</table></figure>")) == {"cifar-10"}


def test_an_empty_catalogue_is_refused(run, write):
    with pytest.raises(InputError, match="lists no datasets"):
        run("tei", write("a.xml", tei()), "--catalog", write("datasets.csv", "id,name\n"))


def test_the_corpus_is_its_own_catalogue(used, run, write, out):
    used()
    run("tei", write("2101.00001.xml", tei("Other", [(1, "Results", "We use ImageNet.")])))
    assert table(out, "usages", "paper", "dataset") == [("2101.00001", "imagenet")]
