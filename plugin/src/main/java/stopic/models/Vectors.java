package stopic.models;

/** Dense vectors. Null stands for a vector of which nothing is known. */
public final class Vectors {
  private Vectors() {}

  /** Adds to {@code sum} in place, and returns it; or a new sum, if it was null. */
  public static float[] add(float[] sum, float[] vector, float weight) {
    if (vector == null) return sum;
    float[] result = sum == null ? new float[vector.length] : sum;
    for (int i = 0; i < result.length; i++) result[i] += weight * vector[i];
    return result;
  }

  /** Adds weighted rows to {@code sum} in place, and returns it. */
  public static float[] addAll(float[] sum, float[][] rows, float[] weights) {
    int k = 0;
    for (; k + 4 <= weights.length; k += 4) addFour(sum, rows, weights, k);
    for (; k < weights.length; k++) add(sum, rows[k], weights[k]);
    return sum;
  }

  /** The time goes into waiting for memory, and four rows are fetched side by side. */
  private static void addFour(float[] sum, float[][] rows, float[] weights, int k) {
    float[] a = rows[k], b = rows[k + 1], c = rows[k + 2], d = rows[k + 3];
    float ofA = weights[k], ofB = weights[k + 1], ofC = weights[k + 2], ofD = weights[k + 3];
    for (int i = 0; i < sum.length; i++) {
      sum[i] += ofA * a[i] + ofB * b[i] + ofC * c[i] + ofD * d[i];
    }
  }

  /** The mean of those that are known. */
  public static float[] mean(float[]... vectors) {
    float[] sum = null;
    int known = 0;
    for (float[] vector : vectors) {
      sum = add(sum, vector, 1);
      if (vector != null) known++;
    }
    return add(null, sum, 1f / known);
  }

  public static float dot(float[] one, float[] other) {
    float sum = 0;
    for (int i = 0; i < one.length; i++) sum += one[i] * other[i];
    return sum;
  }

  /** Of length one; null if it has no direction. */
  public static float[] unit(float[] vector) {
    double length = vector == null ? 0 : Math.sqrt(dot(vector, vector));
    return length > 0 ? add(null, vector, (float) (1 / length)) : null;
  }

  public static float[] softmax(float[] vector, float sharpness) {
    if (vector == null) return null;
    float most = Float.NEGATIVE_INFINITY;
    for (float value : vector) if (sharpness * value > most) most = sharpness * value;
    float[] shares = new float[vector.length];
    double sum = 0;
    for (int i = 0; i < vector.length; i++) {
      shares[i] = (float) Math.exp(sharpness * vector[i] - most);
      sum += shares[i];
    }
    return add(null, shares, (float) (1 / sum));
  }
}
