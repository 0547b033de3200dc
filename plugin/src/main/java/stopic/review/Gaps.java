package stopic.review;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stopic.models.Bag;
import stopic.models.Table;
import stopic.store.Model;

/** The datasets on which the papers nearest to a work report, and the work does not. */
final class Gaps {
  private static final int NEAREST = 14;

  /** The fewest papers, and their least share. benchmarks/using.py shows what others would do. */
  private static final Bar WEAK = new Bar(2, 0.2);

  private static final Bar STRONG = new Bar(4, 0.6);

  private record Bar(int papers, double share) {
    boolean isMet(Gap gap) {
      return gap.papers.length >= papers && gap.papers.length >= share * gap.compared;
    }
  }

  /**
   * Of the {@code compared} nearest papers that use {@code beside}, these use {@code dataset} too.
   */
  record Gap(int dataset, int beside, int[] papers, int compared) {
    /** The share, drawn towards nought where few papers were compared. */
    double support() {
      return papers.length / (compared + 2.0);
    }
  }

  private final Model model;
  private final Chosen chosen;
  private final Map<Integer, Gap> gaps = new HashMap<>();

  /** Chosen datasets that too few comparable papers use for anything to be told. */
  final List<Integer> uncompared = new ArrayList<>();

  /** With {@code anyPaper}, nothing is known of the work, and the latest papers stand for it. */
  Gaps(Model model, Chosen chosen, Peers peers, boolean anyPaper) {
    this.model = model;
    this.chosen = chosen;
    Table uses = model.tables.uses;
    int[] rows = peers.likeness.items();
    float[] likeness = peers.likeness.weights();
    float[] nearness =
        peers
            .likeness
            .map((row, like) -> (anyPaper ? 1 : like) * Math.sqrt(model.tables.recency[row]))
            .weights();
    for (int own : chosen.rows()) {
      Bag best =
          Bag.top(
              nearness,
              anyPaper ? rows.length : NEAREST,
              i -> (anyPaper || likeness[i] >= peers.comparable) && uses.find(rows[i], own) >= 0);
      compare(own, Arrays.stream(best.items()).map(i -> rows[i]).toArray());
    }
  }

  private void compare(int own, int[] nearest) {
    Table uses = model.tables.uses;
    if (nearest.length < STRONG.papers) {
      uncompared.add(own);
    }
    Arrays.stream(nearest)
        .flatMap(row -> Arrays.stream(uses.row(row).items()))
        .distinct()
        .filter(d -> !chosen.has(d))
        .forEach(
            d -> {
              int[] users = Arrays.stream(nearest).filter(row -> uses.find(row, d) >= 0).toArray();
              Gap gap = new Gap(d, own, users, nearest.length);
              if (WEAK.isMet(gap)) {
                gaps.merge(d, gap, (one, other) -> order().compare(one, other) <= 0 ? one : other);
              }
            });
  }

  /** The strong ones, and then the best supported, first. */
  List<Gap> found() {
    return gaps.values().stream().sorted(order()).toList();
  }

  /** A work on "PASCAL VOC 2007" does not lack "PASCAL VOC", though leaderboards list both. */
  boolean isStrong(Gap gap) {
    String[] names = model.catalogue.names;
    return STRONG.isMet(gap)
        && Arrays.stream(chosen.rows())
            .noneMatch(own -> Families.isEdition(names[own], names[gap.dataset]));
  }

  private Comparator<Gap> order() {
    return Comparator.comparing((Gap gap) -> !isStrong(gap))
        .thenComparingDouble(gap -> -gap.support())
        .thenComparingInt(Gap::dataset);
  }
}
