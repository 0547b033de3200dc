package stopic.store;

import java.lang.ref.SoftReference;
import java.util.function.Function;
import org.neo4j.graphdb.Transaction;

/** A share of a version that is read when it is asked for, and given up when memory is short. */
public final class Lazy<T> {
  private final Function<Transaction, T> read;
  private SoftReference<T> kept = new SoftReference<>(null);

  public Lazy(Function<Transaction, T> read) {
    this.read = read;
  }

  public synchronized T get(Transaction tx) {
    T value = kept.get();
    if (value == null) {
      value = read.apply(tx);
      kept = new SoftReference<>(value);
    }
    return value;
  }
}
