package stopic;

import java.util.List;
import java.util.Map;

/** A procedure's options, checked. Those that were not given are null, false or empty. */
record Options(
    Integer k,
    String text,
    List<String> entries,
    String method,
    List<String> exclude,
    boolean novel,
    boolean unused,
    Long since,
    Long until,
    String license,
    String modality) {

  static final List<String> OF_TOPICS = List.of("k", "text", "entries");
  static final List<String> OF_RECOMMEND =
      List.of(
          "k",
          "text",
          "entries",
          "method",
          "exclude",
          "novel",
          "unused",
          "since",
          "until",
          "license",
          "modality");

  private static final List<String> METHODS = List.of("blend", "stopic", "naive");
  private static final int MOST_RESULTS = 1_000;
  private static final int MOST_ITEMS = 20_000;
  private static final int LONGEST_TEXT = 200_000;

  static Options of(Map<String, Object> options, List<String> known) {
    return of(options, known, METHODS);
  }

  static Options of(Map<String, Object> options, List<String> known, List<String> methods) {
    Map<String, Object> given = options == null ? Map.of() : options;
    for (String name : given.keySet()) {
      if (!known.contains(name)) {
        throw new Refusal(
            "There is no option '%s'. The options are: %s.", name, String.join(", ", known));
      }
    }
    Long k = get(given, "k", Long.class, "a whole number");
    if (k != null && (k < 1 || k > MOST_RESULTS)) {
      throw new Refusal("The option k must be from 1 to %d, not %d.", MOST_RESULTS, k);
    }
    String method = get(given, "method", String.class, "a string");
    if (method != null && !methods.contains(method)) {
      throw new Refusal(
          "There is no method '%s'. The methods are: %s.", method, String.join(", ", methods));
    }
    return new Options(
        k == null ? null : k.intValue(),
        limited("text", get(given, "text", String.class, "a string")),
        strings("entries", given.get("entries")),
        method == null ? "blend" : method,
        strings("exclude", given.get("exclude")),
        Boolean.TRUE.equals(get(given, "novel", Boolean.class, "true or false")),
        Boolean.TRUE.equals(get(given, "unused", Boolean.class, "true or false")),
        get(given, "since", Long.class, "a year"),
        get(given, "until", Long.class, "a year"),
        get(given, "license", String.class, "a string"),
        get(given, "modality", String.class, "a string"));
  }

  static List<String> strings(String name, Object value) {
    if (value == null) return List.of();
    if (!(value instanceof List<?> list) || !list.stream().allMatch(String.class::isInstance)) {
      throw new Refusal("'%s' must be a list of strings, each in quotes.", name);
    }
    if (list.size() > MOST_ITEMS) {
      throw new Refusal("'%s' has %d items; the most is %d.", name, list.size(), MOST_ITEMS);
    }
    return list.stream().map(item -> limited(name, (String) item)).toList();
  }

  static String limited(String name, String text) {
    if (text != null && text.length() > LONGEST_TEXT) {
      throw new Refusal("'%s' is longer than %d characters. Give an abstract.", name, LONGEST_TEXT);
    }
    return text;
  }

  private static <T> T get(Map<String, Object> given, String name, Class<T> type, String kind) {
    Object value = given.get(name);
    if (value != null && !type.isInstance(value)) {
      throw new Refusal("The option %s must be %s.", name, kind);
    }
    return type.cast(value);
  }
}
