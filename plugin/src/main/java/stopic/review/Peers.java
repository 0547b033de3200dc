package stopic.review;

import java.util.Arrays;
import java.util.stream.IntStream;
import stopic.datasets.Evidence;
import stopic.datasets.Tables;
import stopic.models.Bag;
import stopic.models.Sums;
import stopic.models.Table;
import stopic.question.Question;
import stopic.store.Model;

/** The papers that use a chosen dataset, and how near each is to the question. */
final class Peers {
  /** A paper that is less like the question than this is about something else. */
  final float comparable;

  /** Rows of papers, each with the sum of two cosines: of references, and of words. */
  final Bag likeness;

  /** For each of those, how many of the chosen datasets it uses. */
  final int[] shared;

  Peers(Question question, Evidence evidence, Chosen chosen) {
    Model model = question.model();
    Tables tables = model.tables;
    // Cosines of words run far lower than those of references.
    comparable = question.papers().isEmpty() ? 0.02f : 0.1f;
    int[] counts = counts(tables.uses, chosen);
    int[] rows = IntStream.range(0, counts.length).filter(row -> counts[row] > 0).toArray();
    shared = Arrays.stream(rows).map(row -> counts[row]).toArray();
    Bag peers = new Bag(rows, new float[rows.length]);
    if (evidence == null) {
      likeness = peers;
      return;
    }
    Bag terms = question.text() == null ? evidence.paperTerms : question.text().terms();
    Bag works = evidence.works.map((row, count) -> count * tables.workIdf[row]).unit();
    Bag words = terms.map((term, weight) -> weight * tables.focus[term]).unit();
    try (Sums coupled = model.sums.of(tables.coupling, works);
        Sums worded = model.sums.of(tables.postings, words)) {
      likeness = peers.map((row, zero) -> coupled.get(row) + worded.get(row));
    }
  }

  /** All that is needed to find peers, without the time that the encoder takes. */
  static Evidence plainEvidence(Question question) {
    return new Evidence(
        new Question(question.model(), question.papers(), question.entries(), question.text()));
  }

  private static int[] counts(Table uses, Chosen chosen) {
    int[] counts = new int[uses.starts().length - 1];
    for (int row = 0; row < counts.length; row++) {
      for (int i = uses.starts()[row]; i < uses.starts()[row + 1]; i++) {
        counts[row] += chosen.has(uses.columns()[i]) ? 1 : 0;
      }
    }
    return counts;
  }
}
