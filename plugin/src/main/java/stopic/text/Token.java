package stopic.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run of letters and digits, and where it stands in a text. */
public record Token(String written, String lower, int start, int end) {
  /** A bit for each of those general categories of Unicode. */
  private static final int LETTERS_AND_NUMBERS =
      1 << Character.UPPERCASE_LETTER
          | 1 << Character.LOWERCASE_LETTER
          | 1 << Character.TITLECASE_LETTER
          | 1 << Character.MODIFIER_LETTER
          | 1 << Character.OTHER_LETTER
          | 1 << Character.DECIMAL_DIGIT_NUMBER
          | 1 << Character.LETTER_NUMBER
          | 1 << Character.OTHER_NUMBER;

  /** All of a text's, in their order. */
  public static List<Token> of(String text) {
    List<Token> tokens = new ArrayList<>();
    for (int start = next(text, 0, true); start < text.length(); ) {
      int end = next(text, start, false);
      String written = text.substring(start, end);
      tokens.add(new Token(written, written.toLowerCase(Locale.ROOT), start, end));
      start = next(text, end, true);
    }
    return tokens;
  }

  /** The next place that is in a token, or the next that is not. A regular expression is slower. */
  private static int next(String text, int from, boolean inToken) {
    int at = from;
    while (at < text.length()) {
      int point = text.codePointAt(at);
      if ((LETTERS_AND_NUMBERS >> Character.getType(point) & 1) == (inToken ? 1 : 0)) break;
      at += Character.charCount(point);
    }
    return at;
  }

  /** Whether it has neither a capital nor a digit. */
  public boolean isPlain() {
    return written.equals(lower) && lower.codePoints().allMatch(Character::isLetter);
  }
}
