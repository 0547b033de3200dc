package stopic.datasets;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import stopic.Refusal;
import stopic.models.Vectors;
import stopic.question.Asked;
import stopic.question.Question;
import stopic.reasons.Reason;
import stopic.store.Model;

/**
 * Every dataset's score by one method, and the terms that a score is the sum of.
 *
 * @param scored those that the method has a score for, and that the sentence does not rule out
 * @param evidence null unless the method is the blend
 */
public record Ranking(
    float[] scores,
    IntPredicate scored,
    IntFunction<Map<Reason, Double>> terms,
    Evidence evidence) {

  public static Ranking of(Question question, String method, Blend blend) {
    Ranking all =
        switch (method) {
          case "stopic" -> byTopics(question);
          case "naive" -> byCounting(question);
          default -> blended(new Evidence(question), blend);
        };
    BitSet ruledOut = question.reading().ruledOut();
    return new Ranking(all.scores, all.scored.and(d -> !ruledOut.get(d)), all.terms, all.evidence);
  }

  public static Ranking blended(Evidence evidence, Blend blend) {
    float[] weights = blend.weights(evidence);
    IntFunction<Map<Reason, Double>> terms =
        dataset -> {
          Map<Reason, Double> sums = new EnumMap<>(Reason.class);
          for (int term = 0; term < weights.length; term++) {
            double added = weights[term] * blend.term(evidence, term, dataset);
            if (added != 0) sums.merge(blend.signal(term).reason, added, Double::sum);
          }
          return sums;
        };
    return new Ranking(blend.scores(evidence, weights), dataset -> true, terms, evidence);
  }

  private static Ranking byTopics(Question question) {
    Model model = question.model();
    float[] scores = model.scores(Vectors.mean(question.papersVector(), question.textVector()));
    if (scores == null) throw Question.topicless();
    IntFunction<Map<Reason, Double>> terms =
        dataset -> {
          double bias = model.datasetBias[dataset];
          return new EnumMap<>(Map.of(Reason.TOPICS, scores[dataset] - bias, Reason.POPULAR, bias));
        };
    return new Ranking(scores, dataset -> true, terms, null);
  }

  private static Ranking byCounting(Question question) {
    if (question.papers().isEmpty()) {
      throw new Refusal("The method 'naive' counts the datasets of papers. Name some.");
    }
    float[] counts = new float[question.model().catalogue.size()];
    for (Asked paper : question.papers()) {
      for (int dataset : paper.used()) counts[dataset]++;
    }
    return new Ranking(
        counts, d -> counts[d] > 0, d -> Map.of(Reason.USED, (double) counts[d]), null);
  }
}
