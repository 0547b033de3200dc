package stopic.reasons;

import java.util.List;
import java.util.regex.Pattern;
import org.neo4j.graphdb.Direction;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import stopic.graph.Nodes;
import stopic.graph.Schema;

/** The texts that reasons quote. A model keeps only their stems, so they come from the graph. */
interface Sources {
  /** The address of a link in Markdown. */
  Pattern ADDRESS = Pattern.compile("\\]\\([^()]*\\)");

  /** A paper's title and abstract. */
  String paper(String id);

  String description(String dataset);

  List<String> aliases(String dataset);

  /** The sentence in which a paper says that it uses a dataset, or an empty text. */
  String usage(String paper, String dataset);

  static Sources of(Transaction tx) {
    return new Sources() {
      @Override
      public String paper(String id) {
        Node paper = Nodes.WORKS.find(tx, id);
        return text(paper, "title") + "\n" + text(paper, "abstract");
      }

      @Override
      public String description(String dataset) {
        return prose(text(Nodes.DATASETS.find(tx, dataset), "description"));
      }

      @Override
      public List<String> aliases(String dataset) {
        Node node = Nodes.DATASETS.find(tx, dataset);
        return node != null && node.getProperty("aliases", null) instanceof String[] aliases
            ? List.of(aliases)
            : List.of();
      }

      @Override
      public String usage(String paper, String dataset) {
        Node user = Nodes.WORKS.find(tx, paper);
        if (user == null) {
          return "";
        }
        try (var usages = user.getRelationships(Direction.OUTGOING, Schema.USES)) {
          return usages.stream()
              .filter(it -> dataset.equals(it.getEndNode().getProperty("id", null)))
              .map(it -> it.getProperty("evidence", "").toString())
              .findFirst()
              .orElse("");
        }
      }

      /** Without its credits, and the addresses of its links. */
      private static String prose(String markdown) {
        int credits = markdown.indexOf("Source:");
        if (markdown.startsWith("Image ", credits - "Image ".length())) {
          credits -= "Image ".length();
        }
        String own = credits < 0 ? markdown : markdown.substring(0, credits);
        return ADDRESS.matcher(own).replaceAll("]");
      }

      private static String text(Node node, String key) {
        return node == null ? "" : node.getProperty(key, "").toString();
      }
    };
  }
}
