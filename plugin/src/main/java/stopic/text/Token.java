package stopic.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run of letters and digits, and where it stands in a text. */
public record Token(String written, String lower, int start, int end) {
  /** All of a text's, in their order. */
  public static List<Token> of(String text) {
    List<Token> tokens = new ArrayList<>();
    var matcher = Text.TOKEN.matcher(text);
    while (matcher.find()) {
      String written = matcher.group();
      tokens.add(
          new Token(written, written.toLowerCase(Locale.ROOT), matcher.start(), matcher.end()));
    }
    return tokens;
  }

  /** Whether it has neither a capital nor a digit. */
  public boolean isPlain() {
    return written.equals(lower) && lower.codePoints().allMatch(Character::isLetter);
  }
}
