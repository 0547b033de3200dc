package stopic.reasons;

import java.util.List;
import stopic.text.Token;

/** A text, split once, since one question compares it with many datasets. */
final class Tokens {
  private final String text;
  private final List<Token> tokens;

  Tokens(String text) {
    this.text = text;
    tokens = Token.of(text);
  }

  int size() {
    return tokens.size();
  }

  String lower(int place) {
    return tokens.get(place).lower();
  }

  /** A phrase that ends at a place, with the next token; null unless a space or hyphen joins it. */
  String extended(String phrase, int place) {
    int end = tokens.get(place).end();
    boolean joined =
        place + 1 < size()
            && tokens.get(place + 1).start() == end + 1
            && " -".indexOf(text.charAt(end)) >= 0;
    return joined ? phrase + text.charAt(end) + lower(place + 1) : null;
  }

  /** How the text writes the first of these names that it has, or null. They are given as keys. */
  String spelling(List<String> keys) {
    for (String key : keys) {
      for (int first = 0; first < size(); first++) {
        int matched = 0;
        for (int last = first; last < size() && key.startsWith(lower(last), matched); last++) {
          matched += lower(last).length();
          if (matched == key.length()) {
            return text.substring(tokens.get(first).start(), tokens.get(last).end());
          }
        }
      }
    }
    return null;
  }
}
