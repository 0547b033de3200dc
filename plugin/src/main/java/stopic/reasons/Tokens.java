package stopic.reasons;

import java.util.List;
import java.util.Locale;
import stopic.text.Text;
import stopic.text.Token;

/** A text that is split once, and kept in a small form. */
final class Tokens {
  /** Stands between two tokens that are no phrase. */
  static final char APART = 0;

  private final String text;
  private final int[] starts;
  private final int[] ends;
  private final int[] forms;

  /** Each token's first letter, in lower case. A search looks at nothing else of most tokens. */
  private final String initials;

  Tokens(String text, Text reader) {
    this.text = text;
    List<Token> tokens = Token.of(text);
    starts = new int[tokens.size()];
    ends = new int[tokens.size()];
    forms = new int[tokens.size()];
    char[] letters = new char[tokens.size()];
    for (int place = 0; place < tokens.size(); place++) {
      Token token = tokens.get(place);
      starts[place] = token.start();
      ends[place] = token.end();
      forms[place] = reader.form(token.lower());
      letters[place] = token.lower().charAt(0);
    }
    initials = new String(letters);
  }

  int size() {
    return forms.length;
  }

  /** The model's number for a token's spelling, or -1 if it spells none of its words. */
  int form(int place) {
    return forms[place];
  }

  /** A run of tokens, in lower case. */
  String lower(int first, int last) {
    return text.substring(starts[first], ends[last]).toLowerCase(Locale.ROOT);
  }

  /** The one space or hyphen that joins a token to the next; else {@link #APART}. */
  char joint(int place) {
    boolean isNext = place + 1 < size() && starts[place + 1] == ends[place] + 1;
    char between = isNext ? text.charAt(ends[place]) : APART;
    return between == ' ' || between == '-' ? between : APART;
  }

  /** Whether a word of the text starts the phrase, in any case. */
  boolean has(String phrase) {
    char initial = Character.toLowerCase(phrase.charAt(0));
    for (int at = initials.indexOf(initial); at >= 0; at = initials.indexOf(initial, at + 1)) {
      if (text.regionMatches(true, starts[at], phrase, 0, phrase.length())) return true;
    }
    return false;
  }

  /** How the text writes the first of these names that it has, or null. They are given as keys. */
  String spelling(List<String> keys) {
    for (String key : keys) {
      if (key.isEmpty()) continue;
      char initial = key.charAt(0);
      for (int at = initials.indexOf(initial); at >= 0; at = initials.indexOf(initial, at + 1)) {
        for (int last = at, matched = 0; last < size(); last++) {
          int length = ends[last] - starts[last];
          if (!text.regionMatches(true, starts[last], key, matched, length)) break;
          matched += length;
          if (matched == key.length()) return text.substring(starts[at], ends[last]);
        }
      }
    }
    return null;
  }
}
