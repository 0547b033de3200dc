package stopic.encoder;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import stopic.Refusal;
import stopic.models.Vectors;

/** Runs a sentence encoder's network as network.py does. Threads may share one. */
final class Encoder implements Function<String, float[]> {
  private final OrtEnvironment runtime = OrtEnvironment.getEnvironment();
  private final OrtSession session;
  private final WordPiece tokenizer;

  Encoder(byte[] network, WordPiece tokenizer) {
    this.tokenizer = tokenizer;
    try (var options = new OrtSession.SessionOptions()) {
      runtime.setTelemetry(false);
      // Questions run side by side, so each keeps to its own thread.
      options.setIntraOpNumThreads(1);
      session = runtime.createSession(network, options);
    } catch (OrtException error) {
      throw failed(error);
    }
  }

  /** The mean of the tokens' vectors, at unit length. */
  @Override
  public float[] apply(String text) {
    long[] ids = tokenizer.ids(text);
    long[] ones = new long[ids.length];
    Arrays.fill(ones, 1);
    var known =
        Map.of("input_ids", ids, "attention_mask", ones, "token_type_ids", new long[ids.length]);
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        inputs.put(name, OnnxTensor.createTensor(runtime, new long[][] {known.get(name)}));
      }
      try (var outputs = session.run(inputs)) {
        return Vectors.unit(Vectors.mean(((float[][][]) outputs.get(0).getValue())[0]));
      }
    } catch (OrtException error) {
      throw failed(error);
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private static Refusal failed(OrtException error) {
    return new Refusal(
        "The model's sentence encoder cannot be run: %s. Train with another, or with"
            + " `--encoder none`.",
        error.getMessage());
  }
}
