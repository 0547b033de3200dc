package stopic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a text should cite, and at which sentence. citing.py makes the tables. */
final class Citations {
  private static final int MOST_WORDS = 3;

  /** Added to a signal before its logarithm is taken. The weights were fitted with these. */
  private static final double CITED_FLOOR = 0.003, MARKED_FLOOR = 0.01, TEXT_FLOOR = 0.02;

  record Match(int paper, float score, Sentence sentence) {}

  private final int papers, shortlist;
  private final Text reader;
  private final Rbm rbm;
  private final String[] words;
  private final Table citedFor, texts;
  private final int[] citers;
  private final float[] weights, textWeights, priors;

  Citations(Parts parts, int papers) {
    this.papers = papers;
    shortlist = parts.integers("shortlist")[0];
    reader = new Text(parts);
    rbm = new Rbm(parts);
    words = parts.strings("words");
    citedFor = parts.table("cited_for");
    texts = parts.table("texts");
    citers = parts.integers("citers");
    weights = parts.floats("weights");
    textWeights = parts.floats("text_weights");
    priors = parts.floats("priors");
  }

  /** The best papers, each once. The blend scores each sentence, and RBM-CS each paragraph. */
  List<Match> matches(String text, String method, int count, Set<Integer> left) {
    List<List<Sentence>> passages = Sentence.byParagraph(text, reader);
    if (passages.isEmpty()) {
      throw new Refusal(
          "The model knows no word of %s. Write in the language and field of the corpus.",
          Reasons.quoted(text.strip()));
    }
    boolean blended = method.equals("blend");
    if (blended) passages = passages.stream().flatMap(List::stream).map(List::of).toList();

    float[] best = new float[papers];
    int[] bestAt = new int[papers];
    for (int at = 0; at < passages.size(); at++) {
      Bag scored = blended ? blended(passages.get(at).get(0)) : byTopics(passages.get(at));
      for (int i = 0; i < scored.size(); i++) {
        int paper = scored.items()[i];
        if (scored.weights()[i] <= best[paper]) continue;
        best[paper] = scored.weights()[i];
        bestAt[paper] = at;
      }
    }
    List<Match> matches = new ArrayList<>();
    for (int paper : Bag.top(best, count, it -> best[it] > 0 && !left.contains(it)).items()) {
      matches.add(new Match(paper, best[paper], nearest(paper, passages.get(bestAt[paper]))));
    }
    return matches;
  }

  /** Each candidate's chance to be the paper that the sentence cites. */
  private Bag blended(Sentence sentence) {
    Bag terms = sentence.words().terms(), marked = sentence.marked().terms();
    float[] cited = citedFor.sum(terms, papers), citedMarked = citedFor.sum(marked, papers);
    float[] text = texts.sum(terms, papers), textMarked = texts.sum(marked, papers);
    float[] topics = rbm.topics(sentence.words());
    Bag odds =
        candidates(terms)
            .map(
                (paper, unused) ->
                    weights[0] * rbm.odds(topics, paper)
                        + weights[1] * Math.log(cited[paper] + CITED_FLOOR)
                        + weights[2] * Math.log(citedMarked[paper] + MARKED_FLOOR)
                        + weights[3] * Math.log(textMarked[paper] + TEXT_FLOOR)
                        + textWeights[paper] * text[paper]
                        + priors[paper]);
    return new Bag(odds.items(), Vectors.softmax(odds.weights(), 1));
  }

  private Bag byTopics(List<Sentence> passage) {
    String whole = passage.stream().map(Sentence::text).collect(Collectors.joining(" "));
    Text.Read read = Sentence.of(0, whole, reader).words();
    float[] topics = rbm.topics(read);
    return candidates(read.terms()).map((paper, unused) -> Rbm.sigmoid(rbm.odds(topics, paper)));
  }

  /** Every paper; in a large corpus, those that the postings of the terms put first. */
  private Bag candidates(Bag terms) {
    if (shortlist >= papers)
      return new Bag(IntStream.range(0, papers).toArray(), new float[papers]);
    float[] near = Vectors.add(citedFor.sum(terms, papers), texts.sum(terms, papers), 1);
    return Bag.top(near, shortlist, paper -> near[paper] > 0);
  }

  private Sentence nearest(int paper, List<Sentence> passage) {
    return passage.stream()
        .min(Comparator.comparingDouble(it -> rbm.divergence(paper, rbm.topics(it.words()))))
        .orElseThrow();
  }

  List<String> because(Match match) {
    int paper = match.paper();
    List<String> own = telling(match, texts), cited = telling(match, citedFor);
    List<String> because = new ArrayList<>();
    if (citers[paper] > 0) {
      String what = cited.isEmpty() ? "" : ", and known for " + String.join(", ", cited);
      because.add("cited by " + Reasons.papers(citers[paper]) + what);
    }
    if (!own.isEmpty()) because.add("its own text has " + String.join(", ", own));
    if (because.isEmpty()) because.add("near the sentence in topics");
    return because;
  }

  /** The sentence's words that add most to the paper's sum in a table. */
  private List<String> telling(Match match, Table table) {
    return match
        .sentence()
        .words()
        .terms()
        .map((term, weight) -> term < words.length ? weight * table.get(term, match.paper()) : 0)
        .named(MOST_WORDS, words);
  }
}
