package stopic.question;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.neo4j.graphdb.Direction;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;
import stopic.datasets.Tables;
import stopic.graph.Nodes;
import stopic.graph.Schema;
import stopic.models.Bag;
import stopic.models.Vectors;
import stopic.store.Json;
import stopic.store.Model;
import stopic.text.Identifiers;
import stopic.text.Text;

/**
 * One paper of a question. These alone are read from the live graph, and only what the version
 * knows is kept of their links, so nothing later than the version can reach an answer.
 *
 * @param row its row among the version's works, or -1
 * @param isNew whether it is a paper that the version was not fitted to
 * @param vector null if nothing places it
 * @param mentions the datasets that its text names, each by how surely
 */
public record Asked(
    String id,
    String title,
    int row,
    boolean isNew,
    float[] vector,
    int[] used,
    int[] references,
    Bag terms,
    Bag mentions) {

  private static final int MANY_CITERS = 50;
  private static final int TITLE_WEIGHT = Json.RULES.get("title_weight").asInt();
  private static final double LEAST_MENTION = Json.RULES.get("least_mention").asDouble();

  /** The paper or stub with this id, DOI or arXiv id, or null. */
  public static Node find(Transaction tx, String ask) {
    Node node = Nodes.WORKS.find(tx, ask);
    if (node != null) return node;
    String doi = Identifiers.doi(ask), arxiv = Identifiers.arxiv(ask);
    if (doi != null) node = findBy(tx, "doi", doi);
    if (node == null && arxiv != null) node = findBy(tx, "arxiv", arxiv);
    return node;
  }

  private static Node findBy(Transaction tx, String key, String value) {
    try (var nodes = tx.findNodes(Schema.WORK, key, value)) {
      return nodes.stream()
          .min(
              Comparator.comparing((Node it) -> !it.hasLabel(Schema.PAPER))
                  .thenComparing(Asked::id))
          .orElse(null);
    }
  }

  public static Asked read(Node node, Model model) {
    String id = id(node);
    int row = model.workRows.getOrDefault(id, -1);
    int[] used =
        Arrays.stream(linked(node, Direction.OUTGOING, Schema.USES, model.catalogue.rows))
            .filter(d -> !model.catalogue.doubts(id, d))
            .toArray();
    Tables tables = model.tables;
    if (model.vector(row) != null) {
      int[] references =
          Arrays.stream(tables.references.row(row).items()).filter(it -> it != row).toArray();
      return new Asked(
          id,
          model.titles[row],
          row,
          false,
          model.vector(row),
          used,
          references,
          tables.paperTerms.row(row),
          tables.mentions.row(row));
    }
    if (!node.hasLabel(Schema.PAPER)) { // A stub lies among the papers that cite it.
      return new Asked(
          id, id, row, false, amidCiters(node, model), used, new int[0], Bag.EMPTY, Bag.EMPTY);
    }
    int[] references = linked(node, Direction.OUTGOING, Schema.CITES, model.workRows);
    String title = node.getProperty("title", "") + "\n";
    String rest = node.getProperty("abstract", "") + "\n" + node.getProperty("keywords", "");
    Text.Read text = model.text.read(title + rest);
    return new Asked(
        id,
        (String) node.getProperty("title", id),
        row,
        true,
        Vectors.mean(text.vector(), amid(references, model)),
        used,
        references,
        model.text.read(title.repeat(TITLE_WEIGHT) + rest).terms(),
        mentions(text, model));
  }

  /** An entry of a bibliography that is not in the graph, known by its words alone. */
  public static Asked ofEntry(String entry, Model model) {
    Text.Read text = model.text.read(entry);
    return new Asked(
        null,
        entry.lines().findFirst().orElse(""),
        -1,
        false,
        text.vector(),
        new int[0],
        new int[0],
        text.terms(),
        mentions(text, model));
  }

  public boolean isKnown() {
    return vector != null || used.length > 0 || references.length > 0 || terms.size() > 0;
  }

  /** Each name counts once, and their chances add up to at most one, as in evidence.py. */
  private static Bag mentions(Text.Read text, Model model) {
    if (text.names().length == 0) return Bag.EMPTY;
    Bag names = Bag.counting(text.names()).map((name, count) -> 1);
    float[] sureness = model.tables.names.sum(names, model.catalogue.size());
    return Bag.top(sureness, sureness.length, d -> sureness[d] > LEAST_MENTION)
        .map((d, chance) -> Math.min(chance, 1));
  }

  /** Reading thousands of links is slow, so a much-cited stub's place is kept while they last. */
  private static float[] amidCiters(Node stub, Model model) {
    int citers = stub.getDegree(Schema.CITES, Direction.INCOMING);
    Function<String, float[]> place =
        key -> amid(linked(stub, Direction.INCOMING, Schema.CITES, model.workRows), model);
    return citers < MANY_CITERS
        ? place.apply(null)
        : model.stubPlaces.computeIfAbsent(citers + " " + id(stub), place);
  }

  private static float[] amid(int[] rows, Model model) {
    return Vectors.mean(Arrays.stream(rows).mapToObj(model::vector).toArray(float[][]::new));
  }

  private static int[] linked(
      Node node, Direction direction, RelationshipType type, Map<String, Integer> rows) {
    var found = IntStream.builder();
    try (var links = node.getRelationships(direction, type)) {
      for (var link : links) {
        Integer row = rows.get(id(link.getOtherNode(node)));
        if (row != null) found.add(row);
      }
    }
    int[] sorted = found.build().toArray();
    Arrays.sort(sorted);
    return sorted;
  }

  private static String id(Node node) {
    return Objects.toString(node.getProperty("id", ""));
  }
}
