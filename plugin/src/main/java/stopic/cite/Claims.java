package stopic.cite;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import stopic.store.Json;

/**
 * Tells a claim from metadiscourse, in which a paper speaks only of itself: how it is laid out,
 * what a table shows, whom it thanks. No citation belongs there.
 */
final class Claims {
  private static final Set<String> METADISCOURSE = new HashSet<>();
  private static final Pattern THANKS =
      Pattern.compile(
          "(?i)\\b(?:we|I|the authors?)\\s+(?:\\w+\\s+){0,4}?(?:thank|grateful|indebted)\\b"
              + "|\\b(?:work|research|project)\\s+(?:\\w+\\s+){1,4}?"
              + "(?:supported|funded)\\s+(?:in part )?by\\b");

  static {
    Json.resource("cite").get("metadiscourse").forEach(word -> METADISCOURSE.add(word.asText()));
  }

  private Claims() {}

  /** Whether its author marked a place to cite, or it has a word of some subject. */
  static boolean isClaim(Sentence sentence, String[] words) {
    if (sentence.hasMark()) return true;
    return !THANKS.matcher(sentence.text()).find()
        && Arrays.stream(sentence.words().terms().items())
            .anyMatch(term -> term < words.length && !METADISCOURSE.contains(words[term]));
  }
}
