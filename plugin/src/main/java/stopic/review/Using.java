package stopic.review;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntPredicate;
import stopic.datasets.Blend;
import stopic.datasets.Evidence;
import stopic.datasets.Ranking;
import stopic.models.Bag;
import stopic.models.Table;
import stopic.question.Question;
import stopic.reasons.Reason;
import stopic.store.Model;

/**
 * A ranking, given that some datasets are chosen already. The blend's scores are log-odds, and this
 * adds one term to them, which moves belief between datasets and leaves its total as it was.
 */
public final class Using {
  /** From benchmarks/using.py, for the rows of {@link #features}. */
  static final float[] WEIGHTS = {1.71f, 0.47f, 2.88f};

  /** How alike two datasets of one family are, at the least. */
  private static final float OF_A_FAMILY = 0.25f;

  /** Where a feature's logarithm starts to flatten. */
  private static final float KNEE = 0.1f;

  private static final int VOTERS = 50;

  /** Every user of a chosen dataset is a little like the question. */
  private static final double LEAST_LIKENESS = 0.02;

  /** The weight of a voter for nothing, so that a few distant papers are not taken for all. */
  private static final double ABSTAINING = 0.005;

  private final Model model;
  private final Chosen chosen;
  private final Ranking ranking;

  /**
   * By dataset: the nearest papers' votes, the share of its users that use a chosen one, and how
   * like a chosen one it is, by its name or its entry.
   */
  float[][] features;

  /** Only the blend takes the chosen as evidence. Every method leaves them out. */
  public Using(Question question, Chosen chosen, String method, Blend blend) {
    this(question, chosen, question.isEmpty() ? null : Ranking.of(question, method, blend));
  }

  Using(Question question, Chosen chosen, Ranking plain) {
    model = question.model();
    this.chosen = chosen;
    if (plain == null) {
      float[] lift = lift(question, null);
      IntPredicate scored = d -> lift[d] > 0 && !chosen.has(d);
      ranking = new Ranking(lift, scored, d -> Map.of(Reason.USING, (double) lift[d]), null);
    } else if (plain.evidence() == null || chosen.rows().length == 0) {
      IntPredicate scored = plain.scored().and(d -> !chosen.has(d));
      ranking = new Ranking(plain.scores(), scored, plain.terms(), plain.evidence());
    } else {
      ranking = lifted(plain, lift(question, plain.evidence()));
    }
  }

  public Ranking ranking() {
    return ranking;
  }

  private Ranking lifted(Ranking plain, float[] lift) {
    IntPredicate scored = plain.scored().and(d -> !chosen.has(d));
    float[] scores = plain.scores().clone();
    double before = 0;
    double after = 0;
    for (int d = 0; d < scores.length; d++) {
      if (scored.test(d)) {
        before += Math.exp(scores[d]);
        after += Math.exp(scores[d] + lift[d]);
      }
    }
    float shift = after > 0 ? (float) Math.log(before / after) : 0;
    for (int d = 0; d < scores.length; d++) {
      scores[d] += lift[d] + shift;
    }
    return new Ranking(
        scores,
        scored,
        d -> {
          Map<Reason, Double> terms = new EnumMap<>(Reason.class);
          terms.putAll(plain.terms().apply(d));
          terms.put(Reason.USING, (double) lift[d] + shift);
          return terms;
        },
        plain.evidence());
  }

  private float[] lift(Question question, Evidence evidence) {
    int size = model.catalogue.size();
    String[] names = model.catalogue.names;
    float[] votes = votes(new Peers(question, evidence, chosen));
    features = new float[WEIGHTS.length][size];
    // With no other question, only use and names are evidence.
    if (evidence != null && model.tables.alike != null) {
      features[2] = model.tables.alike.max(chosen.rows(), size);
    }
    for (int own : chosen.rows()) {
      for (int d = 0; d < size; d++) {
        features[1][d] = Math.max(features[1][d], model.tables.together.get(d, own));
        if (Families.areAlike(names[own], names[d])) {
          features[2][d] = Math.max(features[2][d], OF_A_FAMILY);
        }
      }
    }
    float[] lift = new float[size];
    for (int d = 0; d < size; d++) {
      features[0][d] = (float) Math.log1p(votes[d] / KNEE);
      features[1][d] = (float) Math.log1p(features[1][d] / KNEE);
      for (int feature = 0; feature < WEIGHTS.length; feature++) {
        lift[d] += WEIGHTS[feature] * features[feature][d];
      }
    }
    return lift;
  }

  /** A paper that uses more than the chosen has one vote, which it splits among the others. */
  private float[] votes(Peers peers) {
    Table uses = model.tables.uses;
    int[] rows = peers.likeness.items();
    float[] weights = new float[rows.length];
    float[] others = new float[rows.length];
    for (int i = 0; i < rows.length; i++) {
      others[i] = uses.starts()[rows[i] + 1] - uses.starts()[rows[i]] - peers.shared[i];
      double near = Math.pow(peers.likeness.weights()[i] + LEAST_LIKENESS, 2);
      double overlap = Math.pow((double) peers.shared[i] / chosen.rows().length, 3);
      weights[i] = (float) (near * overlap * model.tables.recency[rows[i]]);
    }
    Bag best = Bag.top(weights, VOTERS, i -> others[i] > 0);
    double total = best.total() + (peers.likeness.total() > 0 ? ABSTAINING : 0);
    float[] shares = best.map((i, weight) -> weight / total / others[i]).weights();
    Bag voters = new Bag(Arrays.stream(best.items()).map(i -> rows[i]).toArray(), shares);
    return uses.sum(voters, model.catalogue.size());
  }
}
