package stopic.review;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import stopic.cards.Names;
import stopic.question.Asked;
import stopic.text.Identifiers;

/** A work's bibliography, as far as is needed to tell whether a paper is in it. */
final class Cited {
  private static final List<String> IDS = List.of("id", "arxiv", "doi");

  private final Set<Object> ids = new HashSet<>();
  private final List<String> titles = new ArrayList<>();

  /** Whether some entry is known by its title alone, and so may be a paper whose title we lack. */
  final boolean hasLooseEntries;

  /** {@code text} is the work's own title and abstract: a paper need not cite itself. */
  Cited(Transaction tx, List<String> papers, List<String> entries, String text) {
    for (String ask : papers) {
      add(ask);
      Node node = Asked.find(tx, ask);
      if (node != null) {
        ids.addAll(node.getProperties(IDS.toArray(String[]::new)).values());
        titles.add(Names.key(node.getProperty("title", "").toString()));
      }
    }
    entries.forEach(this::add);
    Stream.concat(entries.stream(), Stream.ofNullable(text)).map(Names::key).forEach(titles::add);
    hasLooseEntries = !entries.isEmpty();
  }

  private void add(String ask) {
    ids.add(ask);
    ids.add(Identifiers.arxiv(ask));
    ids.add(Identifiers.doi(ask));
    ids.remove(null);
  }

  boolean has(Map<String, Object> paper) {
    String title = paper.get("title") instanceof String known ? Names.key(known) : "";
    return IDS.stream().map(paper::get).anyMatch(ids::contains)
        || (!title.isEmpty() && titles.stream().anyMatch(it -> it.contains(title)));
  }
}
