package stopic.models;

import java.util.Arrays;
import java.util.BitSet;

/** A sparse matrix, by rows. A row's columns are sorted; a row that it lacks is empty. */
public record Table(int[] starts, int[] columns, float[] values) {
  private int start(int row) {
    return row < 0 ? 0 : starts[Math.min(row, starts.length - 1)];
  }

  /** With another table's entries, whose columns all come after this one's. */
  public Table beside(Table other) {
    int size = columns.length + other.columns.length, filled = 0;
    var both = new Table(new int[starts.length], new int[size], new float[size]);
    Table[] tables = {this, other};
    for (int row = 0; row < starts.length - 1; row++) {
      for (Table one : tables) {
        int start = one.start(row), count = one.start(row + 1) - start;
        System.arraycopy(one.columns, start, both.columns, filled, count);
        System.arraycopy(one.values, start, both.values, filled, count);
        filled += count;
      }
      both.starts[row + 1] = filled;
    }
    return both;
  }

  /** The position of an entry among all of the table's, or a negative number. */
  public int find(int row, int column) {
    return Arrays.binarySearch(columns, start(row), start(row + 1), column);
  }

  public float get(int row, int column) {
    int position = find(row, column);
    return position < 0 ? 0 : values[position];
  }

  public Bag row(int row) {
    return new Bag(
        Arrays.copyOfRange(columns, start(row), start(row + 1)),
        Arrays.copyOfRange(values, start(row), start(row + 1)));
  }

  /** Those of a row's columns that are in the set. */
  public int[] among(int row, BitSet set) {
    int[] found = new int[start(row + 1) - start(row)];
    int size = 0;
    for (int i = start(row), end = start(row + 1); i < end; i++) {
      if (set.get(columns[i])) found[size++] = columns[i];
    }
    return Arrays.copyOf(found, size);
  }

  public void mark(int row, BitSet set) {
    for (int i = start(row), end = start(row + 1); i < end; i++) set.set(columns[i]);
  }

  public void addRow(int row, float weight, float[] sums) {
    for (int i = start(row), end = start(row + 1); i < end; i++) {
      sums[columns[i]] += weight * values[i];
    }
  }

  public void addRows(Bag rows, float[] sums) {
    for (int i = 0; i < rows.size(); i++) addRow(rows.items()[i], rows.weights()[i], sums);
  }

  /** The weighted sum of a bag's rows. */
  public float[] sum(Bag rows, int width) {
    float[] sums = new float[width];
    addRows(rows, sums);
    return sums;
  }

  /** Each column's largest value in these rows. */
  public float[] max(int[] rows, int width) {
    float[] most = new float[width];
    for (int row : rows) {
      for (int i = start(row), end = start(row + 1); i < end; i++) {
        most[columns[i]] = Math.max(most[columns[i]], values[i]);
      }
    }
    return most;
  }

  public float dot(int one, int other) {
    float sum = 0;
    int i = start(one), iEnd = start(one + 1), j = start(other), jEnd = start(other + 1);
    while (i < iEnd && j < jEnd) {
      int order = columns[i] - columns[j];
      if (order == 0) sum += values[i] * values[j];
      if (order <= 0) i++;
      if (order >= 0) j++;
    }
    return sum;
  }
}
