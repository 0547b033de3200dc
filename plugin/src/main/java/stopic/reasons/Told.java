package stopic.reasons;

import java.util.List;

/**
 * A term of a score in words, with the papers that it counts and the words that it names.
 *
 * @param isCheckable whether a person can look it up. Only such a term is given as a reason.
 */
record Told(String text, List<String> papers, List<String> words, boolean isCheckable) {
  static Told of(String text, List<String> papers) {
    return new Told(text, papers, List.of(), true);
  }

  static Told vague(String text) {
    return new Told(text, List.of(), List.of(), false);
  }

  Told naming(List<String> named) {
    return new Told(text, papers, named, isCheckable);
  }
}
