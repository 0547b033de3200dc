package stopic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.neo4j.graphdb.Node;
import stopic.PaperProcedures.Related;

/** What links a paper to a question: citations, shared references, co-citation and words. */
final class Kinship {
  private static final int MOST_WORDS = 5, MOST_PAPERS = 10;

  private final Similar similar;
  private final Model model;
  private final String yours;
  private final Set<Integer> references = new HashSet<>();
  private final Set<Integer> citers = new HashSet<>();
  private final float[] words;

  Kinship(Similar similar, Question question) {
    this.similar = similar;
    model = similar.model;
    yours = question.papers().size() == 1 ? "your paper" : "your papers";
    words = new float[similar.words.length];
    for (Asked paper : question.all()) {
      for (int row : paper.references()) references.add(row);
      for (int row : similar.citedBy.row(paper.row()).items()) citers.add(row);
      add(similar.isFitted(paper) ? similar.texts.row(paper.row()) : similar.known(paper.terms()));
    }
    if (question.text() != null) add(similar.known(question.text().terms()));
  }

  private void add(Bag known) {
    for (int i = 0; i < known.size(); i++) words[known.items()[i]] += known.weights()[i];
  }

  Related of(Node paper, int row, float score) {
    // A paper stands among its own references in this table.
    Bag cited = model.tables.references.row(row);
    List<Integer> shared = rarestFirst(cited, it -> it != row && references.contains(it));
    List<Integer> together = rarestFirst(similar.citedBy.row(row), citers::contains);
    List<String> sharedWords =
        similar
            .texts
            .row(row)
            .map((word, weight) -> weight * words[word])
            .named(MOST_WORDS, similar.words);

    List<String> because = new ArrayList<>();
    if (references.contains(row)) because.add("cited by " + yours);
    if (citers.contains(row)) because.add("cites " + yours);
    if (!shared.isEmpty()) {
      int example = shared.get(0);
      String name = example < model.titles.length ? model.titles[example] : model.works[example];
      String count = shared.size() == 1 ? "a reference:" : shared.size() + " references, such as";
      because.add("shares " + count + " " + Reasons.quoted(name));
    }
    if (!together.isEmpty()) {
      because.add("cited with " + yours + " by " + Reasons.papers(together.size()));
    }
    if (!sharedWords.isEmpty()) because.add("shares the words " + String.join(", ", sharedWords));
    if (because.isEmpty()) because.add("near only through the papers around it");
    return new Related(paper, score, because, ids(shared), ids(together), sharedWords);
  }

  private List<Integer> rarestFirst(Bag works, IntPredicate shared) {
    return Arrays.stream(works.items())
        .filter(shared)
        .boxed()
        .sorted(Comparator.comparing(row -> -model.tables.workIdf[row]))
        .toList();
  }

  private List<String> ids(List<Integer> rows) {
    return rows.stream().limit(MOST_PAPERS).map(row -> model.works[row]).toList();
  }
}
