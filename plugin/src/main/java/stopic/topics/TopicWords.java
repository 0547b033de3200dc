package stopic.topics;

import java.util.Arrays;
import stopic.models.Bag;
import stopic.models.Vectors;
import stopic.store.Artifacts;

/**
 * The topics of a text, from the words that each topic is made of. A text's vector is trained to
 * rank datasets, and for a few words it says little about their topics.
 */
public final class TopicWords {
  private static final int ROUNDS = 10;

  /** Beside a text's words, which weigh one together, the weight of all topics alike. */
  private static final float PRIOR = 0.02f;

  private final int[] vocabulary;

  /** Eq. 8: a row for each word, with its chance in each topic. */
  private final float[][] chances;

  public TopicWords(Artifacts artifacts) {
    vocabulary = artifacts.integers("vocabulary");
    chances = artifacts.rows("topic_words", vocabulary.length);
  }

  /** The shares under which these terms are likeliest, by EM; null if topics have none of them. */
  public float[] of(Bag terms) {
    Bag known = terms.map((term, weight) -> row(term) < 0 ? 0 : weight).shares();
    if (known.total() == 0) return null;
    int topics = chances[0].length;
    float[] shares = new float[topics];
    Arrays.fill(shares, 1f / topics);
    for (int round = 0; round < ROUNDS; round++) {
      float[] pull = new float[topics];
      for (int i = 0; i < known.size(); i++) {
        if (known.weights()[i] == 0) continue;
        float[] word = chances[row(known.items()[i])];
        Vectors.add(pull, word, known.weights()[i] / (Vectors.dot(word, shares) + 1e-20f));
      }
      for (int k = 0; k < topics; k++) {
        shares[k] = (shares[k] * pull[k] + PRIOR / topics) / (1 + PRIOR);
      }
    }
    return shares;
  }

  private int row(int term) {
    return Arrays.binarySearch(vocabulary, term);
  }
}
