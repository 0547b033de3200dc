package stopic;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.internal.kernel.api.procs.ProcedureCallContext;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;
import stopic.cards.Catalogue;
import stopic.cards.Filters;
import stopic.cards.Limit;
import stopic.cards.Names;
import stopic.datasets.Assessment;
import stopic.datasets.Blend;
import stopic.datasets.Ranking;
import stopic.graph.Corrections;
import stopic.models.Bag;
import stopic.question.Options;
import stopic.question.Question;
import stopic.question.Shortlist;
import stopic.reasons.Reasons;
import stopic.review.Chosen;
import stopic.review.Suite;
import stopic.review.Using;
import stopic.store.Model;

/** The public procedures. */
public class Procedures {
  private static final int USUAL_TOPICS = 10;

  @Context public Transaction tx;
  @Context public ProcedureCallContext call = ProcedureCallContext.EMPTY;

  public record Recommendation(
      Node dataset,
      double score,
      List<String> because,
      List<Map<String, Object>> evidence,
      String link,
      String trend,
      Double confidence,
      String summary,
      String warning,
      Map<String, Object> paper,
      Map<String, Object> card,
      String adds,
      List<Map<String, Object>> limits,
      String fit,
      List<Map<String, Object>> understood,
      List<Map<String, Object>> named,
      List<Map<String, Object>> nearest_papers,
      List<String> covers,
      Long as_of,
      List<String> notes) {}

  public record Topic(Node topic, double weight, List<String> words, List<String> datasets) {}

  @Procedure(name = "stopic.recommend", mode = Mode.READ)
  @Description(
      "Datasets for papers (ids, DOIs or arXiv ids), a text or both, best first, with reasons.")
  public Stream<Recommendation> recommend(
      @Name("papers") List<Object> papers,
      @Name(value = "options", defaultValue = "{}") Map<String, Object> given) {
    Options options = new Options("recommend", given);
    Model model = Model.live(tx);
    Catalogue catalogue = model.catalogue;
    if (catalogue.size() == 0) {
      throw new Refusal(
          "The model was trained on a corpus with no datasets. Ingest some, and train.");
    }
    List<String> asks = Options.strings("papers", papers);
    Chosen chosen = Chosen.named(tx, catalogue, options.list("using"));
    Question question = Question.interpreted(tx, model, asks, options);
    if (question.isEmpty() && chosen.rows().length == 0) throw question.refusal(asks, options);
    Ranking ranking =
        new Using(question, chosen, options.string("method"), Blend.of(model)).ranking();
    Filters filters = Filters.of(new Names(tx), options, question);
    IntPredicate admitted = filters.admitted().and(ranking.scored());
    Long suite = options.number("suite");
    int shown = suite == null ? options.k() : Suite.CANDIDATES * suite.intValue();
    Assessment assessment = new Assessment(question, ranking, admitted);
    Shortlist shortlist = new Shortlist(question, assessment);
    Map<Integer, Node> nodes = new HashMap<>();
    List<Integer> best =
        Corrections.first(
            shortlist.candidates(shown),
            count ->
                IntStream.of(Bag.top(ranking.scores(), count, admitted).items()).boxed().toList(),
            d -> nodes.computeIfAbsent(d, it -> Corrections.dataset(tx, catalogue.ids[d])) != null);
    best = shortlist.of(best, shown);
    List<String> notes = new ArrayList<>(filters.notes());
    notes.addAll(chosen.notes(catalogue));
    Map<Integer, String> adds = Map.of();
    if (suite != null) {
      List<Integer> available = Suite.available(tx, catalogue, best, suite.intValue(), notes);
      adds = Suite.of(model, ranking.scores(), available, chosen, suite.intValue());
      best = List.copyOf(adds.keySet());
    }

    Reasons reasons = new Reasons(tx, question, ranking, chosen.rows());
    List<Limit> limits = new ArrayList<>(question.wish().request().limits());
    limits.addAll(filters.limits());
    String fit = best.isEmpty() ? null : assessment.fit(best.get(0));
    var understood = question.wish().understood();
    var named = shortlist.named(tx);
    var matching = "none".equals(fit) ? shortlist.papers(tx) : List.<Map<String, Object>>of();
    Yielded yielded = new Yielded(call.isCalledFromCypher() ? call.outputFields().toList() : null);
    List<Recommendation> results = new ArrayList<>();
    for (int d : best) {
      List<Reasons.Term> terms = reasons.terms(d);
      results.add(
          new Recommendation(
              nodes.get(d),
              ranking.scores()[d],
              yielded.of("because", () -> Reasons.because(terms)),
              yielded.of("evidence", () -> terms.stream().map(Reasons.Term::asMap).toList()),
              catalogue.links[d].isEmpty() ? null : catalogue.links[d],
              catalogue.trends[d].isEmpty() ? null : catalogue.trends[d],
              assessment.confidence(d),
              yielded.of("summary", () -> catalogue.card(d).summary()),
              yielded.of("warning", () -> catalogue.card(d).warning(tx)),
              yielded.of("paper", () -> catalogue.card(d).paper(tx)),
              yielded.of("card", () -> catalogue.card(d).asMap(tx)),
              adds.get(d),
              Shortlist.verdicts(limits, d),
              fit,
              understood,
              named,
              matching,
              List.of(model.calibration.covers()),
              catalogue.asOf,
              notes));
    }
    return results.stream();
  }

  @Procedure(name = "stopic.topics", mode = Mode.READ)
  @Description("The strongest topics of papers or of a text; with neither, all of the corpus's.")
  public Stream<Topic> topics(
      @Name(value = "papers", defaultValue = "[]") List<Object> papers,
      @Name(value = "options", defaultValue = "{}") Map<String, Object> given) {
    Options options = new Options("topics", given);
    List<String> asks = Options.strings("papers", papers);
    Model model = Model.live(tx);
    Node[] topics = model.topics(tx);
    boolean ofCorpus =
        asks.isEmpty() && options.string("text") == null && options.list("entries").isEmpty();
    float[] weights = ofCorpus ? prevalence(topics) : question(model, asks, options).theta();
    if (weights == null) throw Question.topicless();
    int k = options.number("k") != null ? options.k() : ofCorpus ? topics.length : USUAL_TOPICS;
    return IntStream.of(Bag.top(weights, k, id -> true).items())
        .mapToObj(
            id ->
                new Topic(
                    topics[id],
                    weights[id],
                    list(topics[id], "words"),
                    list(topics[id], "datasets")));
  }

  public record Release(String release) {}

  @Procedure(name = "stopic.internal.release", mode = Mode.READ)
  @Description("Internal: the name of this build of the plugin, or null if it was given none.")
  public Stream<Release> release() throws IOException {
    try (var file = Procedures.class.getResourceAsStream("release")) {
      String name =
          file == null ? null : new String(file.readAllBytes(), StandardCharsets.US_ASCII).strip();
      return Stream.of(new Release(name));
    }
  }

  private Question question(Model model, List<String> asks, Options options) {
    Question question = Question.of(tx, model, asks, options);
    if (question.isEmpty()) throw Question.unknown(asks, options);
    return question;
  }

  /** Neo4j converts every column, even one that the query drops. Null stands for all columns. */
  private record Yielded(List<String> columns) {
    <T> T of(String column, Supplier<T> value) {
      return columns == null || columns.contains(column) ? value.get() : null;
    }
  }

  private static float[] prevalence(Node[] topics) {
    float[] shares = new float[topics.length];
    for (int id = 0; id < topics.length; id++) {
      shares[id] = ((Number) topics[id].getProperty("prevalence")).floatValue();
    }
    return shares;
  }

  private static List<String> list(Node topic, String key) {
    return List.of((String[]) topic.getProperty(key));
  }
}
