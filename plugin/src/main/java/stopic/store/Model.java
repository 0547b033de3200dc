package stopic.store;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.neo4j.graphdb.Direction;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import stopic.Refusal;
import stopic.cards.Catalogue;
import stopic.datasets.Calibration;
import stopic.datasets.Tables;
import stopic.datasets.Weights;
import stopic.encoder.Embeddings;
import stopic.graph.Schema;
import stopic.models.Sums;
import stopic.models.Vectors;
import stopic.sentence.Lexicon;
import stopic.text.Text;
import stopic.topics.TopicWords;

/** One version of the model. A version never changes, so it is read once and kept in memory. */
public final class Model {
  /** The collector may take a version that is not live, when memory is short. */
  private static final Map<String, SoftReference<Model>> LOADED = new ConcurrentHashMap<>();

  private static volatile Model serving;

  public final String version;
  public final float kappa;

  /** The ids of the papers, and then of the stubs. */
  public final String[] works;

  public final Map<String, Integer> workRows;
  public final String[] titles;
  public final float[][] paperVectors;
  public final String[] topicLabels;
  public final Catalogue catalogue;
  public final Text text;
  public final Tables tables;
  public final Weights weights;
  public final TopicWords topicWords;
  public final Lexicon lexicon;
  public final Calibration calibration;

  /** Null for a model that has no sentence encoder. */
  public final Lazy<Embeddings> embeddings;

  /** A row for each topic: a weighted sum of rows is several times faster than dot products. */
  private final float[][] datasetVectors;

  public final float[] datasetBias;
  public final float[][] datasetTopics;
  public final Sums.Lender sums;
  public final Map<String, float[]> stubPlaces = new ConcurrentHashMap<>();

  private final Map<Class<?>, Lazy<?>> parts = new ConcurrentHashMap<>();

  public Model(String version, float kappa, Artifacts artifacts) {
    this.version = version;
    this.kappa = kappa;
    works = artifacts.strings("works");
    workRows = Artifacts.positions(works);
    titles = artifacts.strings("titles");
    sums = new Sums.Lender(titles.length);
    paperVectors = artifacts.rows("paper_vectors", titles.length);
    topicLabels = artifacts.strings("topic_labels");
    catalogue = new Catalogue(artifacts);
    text = new Text(artifacts);
    tables = new Tables(artifacts);
    weights = Weights.of(artifacts);
    topicWords = new TopicWords(artifacts);
    lexicon = new Lexicon(artifacts, text, tables.describes);
    calibration = Calibration.of(artifacts);
    embeddings =
        artifacts.within("encoder").isEmpty()
            ? null
            : new Lazy<>(tx -> Embeddings.of(artifactsOf(tx, "encoder")));
    datasetVectors = artifacts.rows("dataset_vectors", topicLabels.length);
    datasetBias = artifacts.floats("dataset_bias");
    datasetTopics = artifacts.rows("dataset_topics", catalogue.size());
  }

  /** The version that the pointer names. A question reads the pointer here, and only here. */
  public static Model live(Transaction tx) {
    Node graph = tx.findNode(Schema.GRAPH, "id", "stopic");
    Object version = graph == null ? null : graph.getProperty("live", null);
    if (version == null) throw new Refusal.NotTrained();
    Model model = of(tx, (String) version);
    serving = model;
    return model;
  }

  public static Model of(Transaction tx, String version) {
    Model model = serving;
    if (model == null || !model.version.equals(version)) model = loaded(version);
    return model != null ? model : load(tx, version);
  }

  private static Model loaded(String version) {
    var kept = LOADED.get(version);
    return kept == null ? null : kept.get();
  }

  private static synchronized Model load(Transaction tx, String version) {
    Model model = loaded(version);
    if (model != null) return model;
    LOADED.keySet().removeIf(name -> tx.findNode(Schema.MODEL, "version", name) == null);
    Node node = node(tx, version);
    long format = (Long) node.getProperty("format");
    if (format < Schema.FORMAT) {
      throw new Refusal("Model %s has an earlier format. Run `stopic up` to update it.", version);
    }
    if (format > Schema.FORMAT) {
      throw new Refusal(
          "Model %s is newer than this plugin. Install the jar from `stopic plugin`.", version);
    }
    float kappa = ((Number) node.getProperty("kappa")).floatValue();
    model = new Model(version, kappa, Artifacts.of(node));
    LOADED.put(version, new SoftReference<>(model));
    return model;
  }

  private static Node node(Transaction tx, String version) {
    Node node = tx.findNode(Schema.MODEL, "version", version);
    if (node == null) throw new Refusal("There is no model %s.", version);
    return node;
  }

  /** What a component makes of this version. It is read when first asked for, and then kept. */
  public <T> T part(Transaction tx, Class<T> kind, Function<Transaction, T> read) {
    return kind.cast(parts.computeIfAbsent(kind, it -> new Lazy<>(read)).get(tx));
  }

  public Artifacts artifactsOf(Transaction tx, String method) {
    var artifacts = Artifacts.of(node(tx, version)).within(method);
    if (artifacts.isEmpty()) {
      throw new Refusal(
          "Model %s was trained without `%s`. Run `stopic train --%2$s`.", version, method);
    }
    return artifacts;
  }

  /** The nodes of the topics, by id. */
  public Node[] topics(Transaction tx) {
    Node[] topics = new Node[topicLabels.length];
    try (var links = node(tx, version).getRelationships(Direction.OUTGOING, Schema.HAS_TOPIC)) {
      for (var link : links) {
        topics[((Long) link.getEndNode().getProperty("id")).intValue()] = link.getEndNode();
      }
    }
    return topics;
  }

  /** Eq. 20 and a bias, for every dataset. */
  public float[] scores(float[] vector) {
    if (vector == null) return null;
    return Vectors.addAll(datasetBias.clone(), datasetVectors, vector);
  }

  /** Eq. 12. */
  public float[] theta(float[] vector) {
    return Vectors.softmax(vector, kappa);
  }

  /** A work's vector; null for a stub, and for a paper that the model has no row for. */
  public float[] vector(int row) {
    return row >= 0 && row < paperVectors.length ? paperVectors[row] : null;
  }
}
