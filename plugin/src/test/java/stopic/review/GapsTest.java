package stopic.review;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import stopic.SmallGraph;
import stopic.question.Question;
import stopic.store.Model;

/** Four papers use a. All of them use b, and the first two use c. */
class GapsTest {
  private final SmallGraph graph =
      new SmallGraph().table("uses", "1 1 1", "1 1 1", "1 1 0", "1 1 0");

  /** For a work about whales, which are in the papers' words by these weights. */
  private Gaps gaps(String whales) {
    Model model = graph.table("postings", whales).model();
    Question question = new Question(model, List.of(), List.of(), model.text.read("whale"));
    Chosen chosen = Chosen.of(model.catalogue, List.of("a"));
    Peers peers = new Peers(question, Peers.plainEvidence(question), chosen);
    return new Gaps(model, chosen, peers, false);
  }

  @Test
  void whatMostComparablePapersUseIsStrongAndWhatHalfUseIsWeak() {
    Gaps gaps = gaps(".2 .5 .8 .3");
    List<Gaps.Gap> found = gaps.found();
    assertEquals(List.of(1, 2), found.stream().map(Gaps.Gap::dataset).toList());
    assertEquals(List.of(true, false), found.stream().map(gaps::isStrong).toList());
    // The third paper is old, which halves its nearness.
    assertArrayEquals(new int[] {1, 2, 3, 0}, found.get(0).papers());
    assertEquals(4, found.get(1).compared());
  }

  @Test
  void papersOnOtherSubjectsAreNotCompared() {
    Gaps gaps = gaps(".01 0 .8 .3");
    assertEquals(List.of(1), gaps.found().stream().map(Gaps.Gap::dataset).toList());
    assertFalse(gaps.isStrong(gaps.found().get(0)));
    assertEquals(List.of(0), gaps.uncompared);
  }

  @Test
  void workOnAnEditionDoesNotStronglyLackTheWhole() {
    graph.strings("dataset_names", "Sea 2007", "Sea", "C");
    Gaps gaps = gaps(".2 .5 .8 .3");
    assertTrue(gaps.found().stream().noneMatch(gaps::isStrong));
  }
}
