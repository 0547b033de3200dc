package stopic.models;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** A sparse vector: items, each with a weight. */
public record Bag(int[] items, float[] weights) {
  public static final Bag EMPTY = new Bag(new int[0], new float[0]);

  /** How often each item occurs. */
  public static Bag counting(int[] occurrences) {
    float[] ones = new float[occurrences.length];
    Arrays.fill(ones, 1);
    return summing(occurrences, ones);
  }

  /** The distinct items in order, each with the sum of its weights. */
  public static Bag summing(int[] items, float[] weights) {
    long[] entries = new long[items.length];
    Arrays.setAll(entries, i -> (long) items[i] << 32 | i);
    Arrays.sort(entries);
    int[] distinct = new int[items.length];
    float[] sums = new float[items.length];
    int size = 0;
    for (long entry : entries) {
      int item = (int) (entry >> 32);
      if (size == 0 || distinct[size - 1] != item) distinct[size++] = item;
      sums[size - 1] += weights[(int) entry];
    }
    return new Bag(Arrays.copyOf(distinct, size), Arrays.copyOf(sums, size));
  }

  /** The highest values among the admitted positions, best first; ties go to the earlier. */
  public static Bag top(float[] values, int count, IntPredicate admitted) {
    return new Best(count, Float.NEGATIVE_INFINITY).of(values, admitted);
  }

  public int size() {
    return items.length;
  }

  public interface Weighing {
    double weigh(int item, float weight);
  }

  public Bag map(Weighing weighing) {
    float[] mapped = new float[size()];
    for (int i = 0; i < size(); i++) mapped[i] = (float) weighing.weigh(items[i], weights[i]);
    return new Bag(items, mapped);
  }

  public Bag first(int count) {
    int size = Math.min(count, size());
    return new Bag(Arrays.copyOf(items, size), Arrays.copyOf(weights, size));
  }

  public Bag heaviest(int count) {
    Bag best = top(weights, count, position -> true);
    Arrays.setAll(best.items, i -> items[best.items[i]]);
    return best;
  }

  /** The names of the heaviest items, among those that weigh anything. */
  public List<String> named(int count, String[] names) {
    int[] best = top(weights, count, position -> weights[position] > 0).items;
    return Arrays.stream(best).mapToObj(position -> names[items[position]]).toList();
  }

  /** With weights that add up to one. */
  public Bag shares() {
    double sum = total();
    return map((item, weight) -> sum > 0 ? weight / sum : 0);
  }

  /** With weights whose squares add up to one. */
  public Bag unit() {
    double length = Math.sqrt(map((item, weight) -> weight * weight).total());
    return map((item, weight) -> length > 0 ? weight / length : 0);
  }

  public double total() {
    double sum = 0;
    for (float weight : weights) sum += weight;
    return sum;
  }
}
