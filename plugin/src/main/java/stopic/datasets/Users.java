package stopic.datasets;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import stopic.models.Bag;
import stopic.models.Table;
import stopic.store.Model;

/** The papers that use a dataset, the latest first. All of its lists are in that one order. */
public final class Users {
  /** A list that has one in so many of the papers is kept as a set too. Few lists are that long. */
  private static final int LONG = 256;

  /** The rows of the papers that use any dataset. The lists hold places in this. */
  private final int[] papers;

  private final int[][] ofDataset, ofWork;
  private final Map<int[], BitSet> sets = new ConcurrentHashMap<>();

  private Users(Model model) {
    Tables tables = model.tables;
    papers =
        Bag.top(tables.recency, tables.recency.length, row -> tables.uses.row(row).size() > 0)
            .items();
    ofDataset = inverted(tables.uses, model.catalogue.size());
    ofWork = inverted(tables.references, model.works.length);
  }

  public static Users of(Model model) {
    return model.part(null, Users.class, tx -> new Users(model));
  }

  private int[][] inverted(Table table, int width) {
    int[] counts = new int[width];
    for (int row : papers) {
      for (int column : table.row(row).items()) counts[column]++;
    }
    int[][] places = new int[width][];
    Arrays.setAll(places, column -> new int[counts[column]]);
    for (int place = papers.length - 1; place >= 0; place--) {
      for (int column : table.row(papers[place]).items()) places[column][--counts[column]] = place;
    }
    return places;
  }

  /** The latest so many. */
  public int[] latest(int dataset, int most) {
    int[] places = ofDataset[dataset], rows = new int[Math.min(places.length, most)];
    for (int i = 0; i < rows.length; i++) rows[i] = papers[places[i]];
    return rows;
  }

  /** The latest so many that use another dataset too. */
  public int[] using(int dataset, int other, int most) {
    return common(ofDataset[dataset], ofDataset[other], -1, most);
  }

  /** The latest so many that cite a work. The table has each paper among its own references. */
  public int[] citing(int dataset, int work, int most) {
    return common(ofDataset[dataset], ofWork[work], work, most);
  }

  private int[] common(int[] few, int[] many, int but, int most) {
    if (few.length > many.length) return common(many, few, but, most);
    IntPredicate isShared =
        many.length > papers.length / LONG
            ? sets.computeIfAbsent(many, Users::asSet)::get
            : place -> Arrays.binarySearch(many, place) >= 0;
    int[] rows = new int[Math.min(few.length, most)];
    int size = 0;
    for (int i = 0; i < few.length && size < most; i++) {
      if (isShared.test(few[i]) && papers[few[i]] != but) rows[size++] = papers[few[i]];
    }
    return Arrays.copyOf(rows, size);
  }

  private static BitSet asSet(int[] places) {
    return Arrays.stream(places).collect(BitSet::new, BitSet::set, BitSet::or);
  }
}
