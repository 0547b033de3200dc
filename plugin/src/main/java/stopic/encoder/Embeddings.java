package stopic.encoder;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import stopic.Refusal;
import stopic.models.Bag;
import stopic.models.Vectors;
import stopic.store.Artifacts;

/** A version's sentence encoder, and the vectors that it gave the datasets and the papers. */
public final class Embeddings {
  /** By digest. Versions share an encoder, so its network is read once while the server runs. */
  private static final Map<String, Function<String, float[]>> ENCODERS = new ConcurrentHashMap<>();

  private static final Pattern LONGER_WORD = Pattern.compile("\\p{L}{5,}");

  /** Beside the text, the weight of the datasets towards which it is moved. */
  private static final float FEEDBACK = 0.7f;

  /** The row of each paper that has a vector. */
  public final int[] papers;

  private final Function<String, float[]> encoder;
  private final Set<String> pieces;
  private final float[] centre;
  private final float[][] whitening;

  /** These have a row for each dimension: a weighted sum of rows is faster than dot products. */
  private final float[][] datasetVectors;

  private final float[][] entryVectors;
  private final float[][] paperVectors;

  /** The vectors in the encoder's artifacts, for texts that this function encodes. */
  public Embeddings(Artifacts artifacts, Function<String, float[]> encoder) {
    this.encoder = encoder;
    pieces = Set.copyOf(Arrays.asList(artifacts.strings("pieces")));
    centre = artifacts.floats("centre");
    papers = artifacts.integers("papers");
    whitening = artifacts.rows("whitening", centre.length);
    datasetVectors = byDimension(artifacts.floats("dataset_vectors"), centre.length);
    entryVectors = byDimension(artifacts.floats("entry_vectors"), centre.length);
    paperVectors = byDimension(artifacts.floats("paper_vectors"), centre.length);
  }

  private static float[][] byDimension(float[] stored, int width) {
    float[][] rows = new float[width][stored.length / width];
    for (int i = 0; i < stored.length; i++) {
      rows[i % width][i / width] = stored[i];
    }
    return rows;
  }

  /** With the network that the artifacts hold. */
  public static Embeddings of(Artifacts artifacts) {
    String digest = artifacts.strings("digest")[0];
    return new Embeddings(artifacts, ENCODERS.computeIfAbsent(digest, it -> load(artifacts)));
  }

  private static Function<String, float[]> load(Artifacts artifacts) {
    var tokenizer = new WordPiece(artifacts.strings("pieces"), artifacts.integers("marks"));
    try {
      return new Encoder(artifacts.bytes("network"), tokenizer);
    } catch (LinkageError missing) {
      throw new Refusal(
          "The server cannot load ONNX Runtime, which reads a text's meaning (%s). Run `stopic"
              + " plugin FOLDER` on its plugins folder and restart it, or train with `--encoder"
              + " none`.",
          missing);
    }
  }

  /** Whether a text has a longer word that the encoder's vocabulary holds whole. */
  public boolean knowsWordOf(String text) {
    var words = LONGER_WORD.matcher(text.toLowerCase(Locale.ROOT)).results();
    return words.anyMatch(word -> pieces.contains(word.group()));
  }

  /** The encoder's own vector of a text, of unit length. */
  public float[] encode(String text) {
    return encoder.apply(text);
  }

  /** The cosines of a text with every dataset, and with each of {@link #papers}. */
  public Meaning meaning(String text) {
    return meaning(encode(text));
  }

  /** The same, for a text that is encoded already. */
  public Meaning meaning(float[] encoded) {
    float[] vector = Vectors.unit(times(Vectors.add(encoded.clone(), centre, -1), whitening));
    return new Meaning(
        vector,
        times(vector, datasetVectors),
        times(vector, entryVectors),
        datasets -> times(movedTowards(vector, datasets), datasetVectors),
        papers,
        times(vector, paperVectors));
  }

  /** Each dataset's cosine with a weighted sum of some. */
  public float[] toSumOf(Bag datasets) {
    float[] sum = Vectors.unit(sum(datasets, datasetVectors));
    return sum == null ? new float[datasetVectors[0].length] : times(sum, datasetVectors);
  }

  /** The length of a weighted sum of some datasets' entries. */
  public float lengthOfEntries(Bag datasets) {
    float[] sum = sum(datasets, entryVectors);
    return (float) Math.sqrt(Vectors.dot(sum, sum));
  }

  /** Rocchio's relevance feedback. */
  private float[] movedTowards(float[] vector, Bag datasets) {
    float[] mean = Vectors.unit(sum(datasets, datasetVectors));
    return Vectors.unit(Vectors.add(vector.clone(), mean, FEEDBACK));
  }

  private static float[] sum(Bag datasets, float[][] byDimension) {
    float[] sum = new float[byDimension.length];
    for (int i = 0; i < datasets.size(); i++) {
      for (int k = 0; k < sum.length; k++) {
        sum[k] += datasets.weights()[i] * byDimension[k][datasets.items()[i]];
      }
    }
    return sum;
  }

  private static float[] times(float[] vector, float[][] byDimension) {
    return Vectors.addAll(new float[byDimension[0].length], byDimension, vector);
  }
}
