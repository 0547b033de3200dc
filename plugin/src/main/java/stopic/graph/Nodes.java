package stopic.graph;

import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Transaction;

/**
 * Finds the nodes of one label by their ids. An answer needs dozens, and a look at where one was
 * last found spares the index. That place is a guess, and is always checked.
 */
public final class Nodes {
  private static final int PLACES = 1 << 15;

  public static final Nodes WORKS = new Nodes(Schema.WORK);
  public static final Nodes DATASETS = new Nodes(Schema.DATASET);

  private record Found(String id, String element) {}

  private final Label label;
  private final Found[] last = new Found[PLACES];

  private Nodes(Label label) {
    this.label = label;
  }

  /** Null if the graph has none. */
  public Node find(Transaction tx, String id) {
    int place = id.hashCode() & (PLACES - 1);
    Found guess = last[place];
    Node node = guess != null && guess.id.equals(id) ? checked(tx, guess) : null;
    if (node == null) {
      node = tx.findNode(label, "id", id);
      last[place] = node == null ? null : new Found(id, node.getElementId());
    }
    return node;
  }

  private Node checked(Transaction tx, Found guess) {
    try {
      Node node = tx.getNodeByElementId(guess.element);
      return node.hasLabel(label) && guess.id.equals(node.getProperty("id", null)) ? node : null;
    } catch (NotFoundException | IllegalArgumentException deletedOrOfAnotherDatabase) {
      return null;
    }
  }
}
