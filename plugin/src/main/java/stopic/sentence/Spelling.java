package stopic.sentence;

import java.util.Locale;
import stopic.text.Token;

/** Finds the word of the corpus that a mistyped one was meant to be. */
final class Spelling {
  private static final int SHORTEST = 5;

  /** A word as long as this may have two mistakes. */
  private static final int LONG = 10;

  /**
   * Corpora have typos too. A word that they have is one if its neighbour's IDF is lower by this
   * much, which is about thirty times the papers.
   */
  private static final double MUCH_COMMONER = 3.4;

  private Spelling() {}

  /** The word that was meant; null if the token is right as it is, or like no word. */
  static String corrected(Token token, Lexicon lexicon) {
    String typed = token.lower();
    boolean acronym = !token.written().substring(1).equals(typed.substring(1));
    if (typed.length() < SHORTEST
        || !typed.codePoints().allMatch(Character::isLetter)
        || (acronym && !token.written().equals(typed.toUpperCase(Locale.ROOT)))
        || lexicon.isEnglish(typed)
        || lexicon.phrase(typed) != null) {
      return null;
    }
    double own = lexicon.text.rarity(typed);
    boolean known = own < Double.POSITIVE_INFINITY;
    int most = typed.length() >= LONG && !known ? 2 : 1;
    String best = null;
    double least = Double.POSITIVE_INFINITY;
    // People seldom mistype the first letter, and many real words differ in it alone.
    for (String word : lexicon.text.spellings(typed.charAt(0))) {
      int edits = Math.abs(word.length() - typed.length()) > most ? most + 1 : edits(typed, word);
      if (edits <= most && lexicon.text.rarity(word) < own - MUCH_COMMONER) {
        double cost = 100 * edits + lexicon.text.rarity(word);
        if (cost < least) {
          least = cost;
          best = word;
        }
      }
    }
    return best;
  }

  /** The fewest letters added, dropped, replaced or swapped that make one word the other. */
  static int edits(String one, String other) {
    int[][] cost = new int[one.length() + 1][other.length() + 1];
    for (int i = 0; i <= one.length(); i++) {
      for (int j = 0; j <= other.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replaced = cost[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replaced, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && one.charAt(i - 1) == other.charAt(j - 2)
            && one.charAt(i - 2) == other.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], 1 + cost[i - 2][j - 2]);
        }
      }
    }
    return cost[one.length()][other.length()];
  }
}
