package stopic.cards;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import stopic.graph.Corrections;
import stopic.graph.Nodes;
import stopic.store.Json;
import stopic.text.Identifiers;

/** The facts by which to choose a dataset, as cards.py wrote them. */
public final class Card {
  private static final String[] OF_A_PAPER = {"title", "authors", "year", "venue", "arxiv", "doi"};

  private final Map<String, Object> fields;

  private Card(Map<String, Object> fields) {
    this.fields = fields;
  }

  @SuppressWarnings("unchecked")
  static Card parse(String json) {
    return new Card(Json.parse(json, Map.class));
  }

  String id() {
    return (String) fields.get("id");
  }

  /** One line on what the dataset is, or null. */
  public String summary() {
    return (String) fields.get("summary");
  }

  /** All that is said of it, or null. */
  public String description() {
    return (String) fields.get("description");
  }

  /** The id of the dataset of which it is a version or a part, or null. */
  public String family() {
    return (String) fields.get("family");
  }

  /** A field that lists words, such as "purpose". */
  @SuppressWarnings("unchecked")
  public List<String> strings(String field) {
    return (List<String>) fields.getOrDefault(field, List.of());
  }

  /** Its name and its aliases. */
  public List<String> names() {
    return Stream.concat(Stream.of((String) fields.get("name")), strings("aliases").stream())
        .toList();
  }

  /** Whether a fact is the handbook's or a curator's, and neither a service's nor inferred. */
  public boolean isVouchedFor(String fact) {
    return source(fact).equals("curator")
        || isFromHandbook(fact)
        || (fact.equals("paper") && fields.get("citation") != null);
  }

  /** Whether the handbook wrote a fact. */
  public boolean isFromHandbook(String fact) {
    return source(fact).contains("handbook");
  }

  private String source(String fact) {
    return String.valueOf(((Map<?, ?>) fields.getOrDefault("sources", Map.of())).get(fact));
  }

  /** The graph's id of the paper that introduced it, or null. */
  public String paperId() {
    return (String) fields.get("paper");
  }

  Long asOf() {
    return fields.get("as_of") instanceof Number year ? year.longValue() : null;
  }

  /** Null if there is none. One that was ingested after the training does not wait for the next. */
  public String warning(Transaction tx) {
    Node dataset = Corrections.dataset(tx, id());
    return dataset != null && dataset.getProperty("warning", null) instanceof String ingested
        ? ingested
        : (String) fields.get("warning");
  }

  /**
   * The introducing paper's id, title, authors, year, venue, arXiv id and DOI; null if it cannot be
   * told which it is. The handbook's record stands before the graph's, which may lack the paper.
   */
  @SuppressWarnings("unchecked")
  public Map<String, Object> paper(Transaction tx) {
    var cited = (Map<String, Object>) fields.get("citation");
    String id = cited == null ? paperId() : (String) cited.get("id");
    if (id == null) {
      return null;
    }
    Map<String, Object> paper = new HashMap<>();
    Arrays.stream(OF_A_PAPER).forEach(key -> paper.put(key, null));
    paper.put("id", id);
    paper.put("arxiv", Identifiers.arxiv(id));
    paper.put("doi", Identifiers.doi(id));
    Node work = Nodes.WORKS.find(tx, id);
    if (work != null) {
      paper.putAll(work.getProperties(OF_A_PAPER));
      paper.computeIfPresent("title", (key, title) -> once(title.toString()));
    }
    paper.put("authors", paper.get("authors") instanceof String[] all ? List.of(all) : List.of());
    if (cited != null) {
      paper.putAll(cited);
    }
    boolean isKnown = work != null || cited != null;
    return isKnown || paper.get("arxiv") != null || paper.get("doi") != null ? paper : null;
  }

  /** Extraction from a PDF often leaves a title twice over. */
  static String once(String title) {
    String half = title.substring(0, title.length() / 2);
    return title.equals(half + " " + half) ? half : title;
  }

  /** The datasets that have taken its place, each with its id, name and count of papers. */
  public List<Map<String, Object>> successors(Transaction tx) {
    return datasets(tx, "successors");
  }

  /** All of it, without the papers and datasets that were removed since the training. */
  public Map<String, Object> asMap(Transaction tx) {
    Map<String, Object> card = new HashMap<>(fields);
    card.remove("citation");
    card.put("warning", warning(tx));
    card.put("paper", paper(tx));
    card.put("recent_users", listed("recent_users", id -> Corrections.paper(tx, id) != null));
    for (String list : List.of("used_with", "successors", "similar")) {
      card.put(list, datasets(tx, list));
    }
    return card;
  }

  private List<Map<String, Object>> datasets(Transaction tx, String list) {
    return listed(list, id -> Corrections.dataset(tx, id) != null);
  }

  @SuppressWarnings("unchecked")
  private List<Map<String, Object>> listed(String list, Predicate<String> isThere) {
    var items = (List<Map<String, Object>>) fields.get(list);
    return items.stream().filter(it -> isThere.test((String) it.get("id"))).toList();
  }
}
