package stopic.sentence;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpellingTest {
  @Test
  void boundedSearchAgreesWithTheWholeTableOnAllShortWords() {
    List<String> words = new ArrayList<>(List.of(""));
    for (int i = 0; words.get(i).length() < 5; i++) {
      for (char letter : "abc".toCharArray()) {
        words.add(words.get(i) + letter);
      }
    }
    for (String one : words) {
      for (String other : words) {
        int fewest = alignmentDistance(one, other);
        for (int edits = 0; edits <= 2; edits++) {
          assertEquals(fewest <= edits, Spelling.within(edits, one, other), one + " " + other);
        }
      }
    }
  }

  /** The optimal string alignment distance, by dynamic programming. */
  private static int alignmentDistance(String one, String other) {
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
