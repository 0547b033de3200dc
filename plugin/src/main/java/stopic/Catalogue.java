package stopic;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A version's datasets, and which of them a question's options admit. */
final class Catalogue {
  private static final Pattern SEPARATOR = Pattern.compile("\\s*[|,;]\\s*");
  private static final int MOST_OFFERED = 20;

  final String[] ids, names, links, trends;
  final Map<String, Integer> rows;

  /** How many papers used each. */
  final int[] users;

  /** The catalogue's year, else that of the first use, else 0. */
  private final int[] years;

  private final String[] licenses, modalities;

  Catalogue(Parts parts) {
    ids = parts.strings("datasets");
    rows = Model.positions(ids);
    names = parts.strings("dataset_names");
    links = parts.strings("dataset_links");
    trends = parts.strings("dataset_trends");
    users = parts.integers("dataset_users");
    years = parts.integers("dataset_years");
    licenses = parts.strings("dataset_licenses");
    modalities = parts.strings("dataset_modalities");
  }

  int size() {
    return ids.length;
  }

  IntPredicate admitted(Options options, Question question) {
    boolean[] barred = new boolean[size()];
    for (String excluded : options.exclude()) {
      Integer exact = rows.get(excluded);
      for (int d = 0; d < size(); d++) {
        barred[d] |=
            exact != null
                ? d == exact
                : ids[d].equalsIgnoreCase(excluded) || names[d].equalsIgnoreCase(excluded);
      }
    }
    if (options.novel()) {
      question
          .papers()
          .forEach(paper -> Arrays.stream(paper.used()).forEach(d -> barred[d] = true));
    }
    IntPredicate admitted = d -> !barred[d] && !(options.unused() && users[d] > 0);
    if (options.since() != null || options.until() != null) {
      if (Arrays.stream(years).allMatch(year -> year == 0)) throw lacking("year");
      long since = options.since() == null ? 1 : options.since();
      long until = options.until() == null ? Long.MAX_VALUE : options.until();
      admitted = admitted.and(d -> years[d] != 0 && since <= years[d] && years[d] <= until);
    }
    if (options.license() != null) {
      admitted = admitted.and(having("license", licenses, options.license()));
    }
    if (options.modality() != null) {
      admitted = admitted.and(having("modality", modalities, options.modality()));
    }
    return admitted;
  }

  /** "image" finds "Images, Texts", and "cc-by" finds "CC BY 4.0" but not "CC BY-NC 4.0". */
  private static IntPredicate having(String column, String[] cells, String wanted) {
    List<String> values = Arrays.stream(cells).distinct().filter(it -> !it.isEmpty()).toList();
    if (values.isEmpty()) throw lacking(column);
    String key = key(wanted);
    var matching =
        values.stream()
            .filter(
                cell ->
                    key(cell).equals(key)
                        || SEPARATOR
                            .splitAsStream(cell)
                            .flatMap(it -> List.of(it, it.replaceAll("v?\\d[\\d.]*", "")).stream())
                            .anyMatch(it -> key(it).equals(key)))
            .collect(Collectors.toSet());
    if (matching.isEmpty()) {
      var known = values.stream().flatMap(SEPARATOR::splitAsStream).distinct().sorted();
      throw new Refusal(
          "No dataset has the %s '%s'. The corpus has: %s.",
          column, wanted, String.join(", ", known.limit(MOST_OFFERED).toList()));
    }
    return d -> matching.contains(cells[d]);
  }

  private static String key(String value) {
    return value.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]|s\\b", "");
  }

  private static Refusal lacking(String column) {
    return new Refusal(
        "No dataset of this corpus has a %s, so there is none to filter by.", column);
  }
}
