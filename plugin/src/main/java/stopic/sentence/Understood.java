package stopic.sentence;

import java.util.Locale;
import java.util.Map;

/**
 * One thing that was read from a sentence, which the asker can undo.
 *
 * @param words the asker's own words for it
 * @param datasets the names of those that an exclusion leaves out, as a phrase
 */
public record Understood(Kind kind, String value, String words, String datasets) {
  /** Each with the sentence that tells it, given the value, the words and the datasets. */
  public enum Kind {
    EXCLUDE("Left out, as you ruled out “%2$s”: %3$s."),
    LANGUAGE("Left out: datasets known to be in other languages than %s."),
    NOT_LANGUAGE("Left out: datasets that are only in %s."),
    MODALITY("Left out: datasets known to have no %s data."),
    NOT_MODALITY("Left out: datasets known to have %s data."),
    SPELLING("Read “%2$s” as “%1$s”.");

    private final String telling;

    Kind(String telling) {
      this.telling = telling;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The same for the same sentence, whatever else has been undone. */
  public String id() {
    return kind.label() + ":" + value.toLowerCase(Locale.ROOT);
  }

  /** As a procedure returns it. */
  public Map<String, Object> asMap() {
    String text = String.format(kind.telling, value, words, datasets);
    return Map.of("id", id(), "kind", kind.label(), "value", value, "words", words, "text", text);
  }
}
