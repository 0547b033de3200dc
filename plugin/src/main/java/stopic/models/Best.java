package stopic.models;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** The heaviest of the items that it is offered. Ties go to the lower item. */
public final class Best {
  private final int count;

  /** An item under its weight, in a number that sorts as they rank. */
  private final long[] kept;

  private int size;
  private float least;

  /** Of those that weigh at least so much. */
  public Best(int count, float least) {
    this.least = least;
    this.count = count;
    kept = new long[2 * count + 1];
  }

  /** Offers each position of {@code values}. */
  public Bag of(float[] values, IntPredicate admitted) {
    for (int item = next(values, 0); item < values.length; item = next(values, item + 1)) {
      offer(item, values[item], admitted);
    }
    return bag();
  }

  /** A loop with no call in it, which the compiler unrolls. */
  private int next(float[] values, int from) {
    float bar = least;
    for (int item = from; item < values.length; item++) if (values[item] >= bar) return item;
    return values.length;
  }

  public void offer(int item, float weight, IntPredicate admitted) {
    if (weight < least || !admitted.test(item)) return;
    kept[size++] = (long) ~sortable(Float.floatToIntBits(weight + 0f)) << 32 | item;
    if (size == kept.length) cut();
  }

  /** Best first. */
  public Bag bag() {
    cut();
    Bag bag = new Bag(new int[size], new float[size]);
    for (int i = 0; i < size; i++) {
      bag.items()[i] = (int) kept[i];
      bag.weights()[i] = weight(i);
    }
    return bag;
  }

  private void cut() {
    Arrays.sort(kept, 0, size);
    size = Math.min(size, count);
    if (size == count && count > 0) least = weight(size - 1);
  }

  private float weight(int place) {
    return Float.intBitsToFloat(sortable(~(int) (kept[place] >> 32)));
  }

  /** A float's bits, turned so that they sort as the floats do; and back. */
  private static int sortable(int bits) {
    return bits ^ (bits >> 31 & Integer.MAX_VALUE);
  }
}
