package stopic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.neo4j.graphdb.Transaction;

/**
 * Papers, entries that are known by their words alone, and a text (null if there is none), as one
 * version of the model sees them.
 */
record Question(Model model, List<Asked> papers, List<Asked> entries, Text.Read text) {
  /** An entry's say beside a paper's: a title tells less, and bibliographies hold strays. */
  static final float ENTRY_WEIGHT = 0.2f;

  private static final int MOST_NAMED = 5;

  static Question of(Transaction tx, Model model, List<String> asks, Options options) {
    List<Asked> papers =
        asks.stream()
            .map(ask -> Asked.find(tx, ask))
            .filter(Objects::nonNull)
            .distinct()
            .map(node -> Asked.read(node, model))
            .filter(Asked::isKnown)
            .sorted(Comparator.comparing(Asked::id))
            .toList();
    List<String> texts = new ArrayList<>();
    if (options.text() != null) texts.add(options.text());
    List<Asked> entries = List.of();
    if (papers.isEmpty()) {
      texts.addAll(options.entries());
    } else {
      entries =
          options.entries().stream()
              .map(it -> Asked.ofEntry(it, model))
              .filter(Asked::isKnown)
              .toList();
    }
    Text.Read text = texts.isEmpty() ? null : model.text.read(String.join("\n", texts));
    return new Question(model, papers, entries, text == null || text.isEmpty() ? null : text);
  }

  boolean isEmpty() {
    return papers.isEmpty() && text == null;
  }

  static Refusal unknown(List<String> asks, Options options) {
    List<String> faults = new ArrayList<>();
    if (!asks.isEmpty()) {
      String some = String.join(", ", asks.subList(0, Math.min(asks.size(), MOST_NAMED)));
      faults.add("the model cannot place " + some + (asks.size() > MOST_NAMED ? ", …" : ""));
    }
    Stream.concat(Stream.ofNullable(options.text()), options.entries().stream())
        .findFirst()
        .ifPresent(it -> faults.add("it knows no word of " + Reasons.quoted(it)));
    return new Refusal(
        "Nothing of the question is known: %s. Name a paper of the corpus, or describe your work.",
        faults.isEmpty() ? "it has no paper and no text" : String.join(", and ", faults));
  }

  static Refusal topicless() {
    return new Refusal(
        "The question has no word that topics are made of. Add a sentence or a paper.");
  }

  /** The mean of the papers' vectors, as Eq. 20 takes it. */
  float[] papersVector() {
    return overPapers(Asked::vector);
  }

  float[] textVector() {
    return text == null ? null : text.vector();
  }

  /** The question's topics: the mean of Eq. 12 over its papers, and that of its text. */
  float[] theta() {
    return Vectors.mean(
        overPapers(paper -> model.theta(paper.vector())), model.theta(textVector()));
  }

  private float[] overPapers(Function<Asked, float[]> of) {
    float[] sum = null;
    float total = 0;
    for (Asked asked : all()) {
      float[] vector = of.apply(asked);
      sum = Vectors.add(sum, vector, weight(asked));
      if (vector != null) total += weight(asked);
    }
    return Vectors.add(null, sum, 1 / total);
  }

  /** The papers, then the entries. */
  List<Asked> all() {
    return entries.isEmpty() ? papers : Stream.concat(papers.stream(), entries.stream()).toList();
  }

  static float weight(Asked asked) {
    return asked.id() == null ? ENTRY_WEIGHT : 1;
  }
}
