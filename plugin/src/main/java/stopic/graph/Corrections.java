package stopic.graph;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;

/** What `stopic remove` and `stopic merge` have changed in the graph since a version was made. */
public final class Corrections {
  private static final Label DATASET = Label.label("Dataset");

  private Corrections() {}

  /** Null for a paper that is gone, or is only a stub now. */
  public static Node paper(Transaction tx, String id) {
    Node node = Nodes.WORKS.find(tx, id);
    return node != null && node.hasLabel(Schema.PAPER) ? node : null;
  }

  /** Null for a dataset that is gone, or is only a stub now. */
  public static Node dataset(Transaction tx, String id) {
    Node node = Nodes.DATASETS.find(tx, id);
    return node != null && node.hasLabel(DATASET) ? node : null;
  }

  /** The first {@code count} of a ranking that are still there. It is asked for more as needed. */
  public static <T> List<T> first(int count, IntFunction<List<T>> best, Predicate<T> isThere) {
    for (int asked = count; ; asked *= 4) {
      List<T> ranked = best.apply(asked);
      List<T> there = ranked.stream().filter(isThere).limit(count).toList();
      if (there.size() == count || ranked.size() < asked) return there;
    }
  }
}
