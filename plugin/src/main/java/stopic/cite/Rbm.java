package stopic.cite;

import stopic.models.Vectors;
import stopic.store.Artifacts;
import stopic.text.Text;

/** RBM-CS, as rbm.py fits it. */
final class Rbm {
  private static final float LEAST_CHANCE = 1e-4f;

  private final float[] topicBias, paperBias;
  private final float[][] paperWeights;

  Rbm(Artifacts artifacts) {
    topicBias = artifacts.floats("topic_bias");
    paperBias = artifacts.floats("paper_bias");
    paperWeights = artifacts.rows("paper_weights", paperBias.length);
  }

  /** p(h|w) = σ(Mw + a). The vector of a text is Mw. */
  float[] topics(Text.Read words) {
    float[] topics = Vectors.add(topicBias.clone(), words.vector(), 1);
    for (int k = 0; k < topics.length; k++) topics[k] = sigmoid(topics[k]);
    return topics;
  }

  /** The log odds of p(l|h) = σ(Uᵀh + e), for one paper. */
  float odds(float[] topics, int paper) {
    return Vectors.dot(topics, paperWeights[paper]) + paperBias[paper];
  }

  /** The KL divergence of a sentence's topics from a paper's. */
  static double divergence(float[] paper, float[] topics) {
    double sum = 0;
    for (int k = 0; k < topics.length; k++) {
      double p = unsure(topics[k]), q = unsure(paper[k]);
      sum += p * Math.log(p / q) + (1 - p) * Math.log((1 - p) / (1 - q));
    }
    return sum;
  }

  static float sigmoid(float odds) {
    return (float) (1 / (1 + Math.exp(-odds)));
  }

  private static double unsure(float chance) {
    return Math.min(Math.max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE);
  }
}
