package stopic.reasons;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import stopic.text.Text;

/** The words and short phrases of a text, to find those that another has letter for letter. */
final class Phrases {
  private static final int LONGEST = 3;
  private static final int MOST_NAMED = 3;

  /** The IDF of a word that a third of all papers have. Sharing one as common says nothing. */
  private static final double LEAST_RARITY = 2.1;

  private static final Comparator<Phrase> MOST_TELLING =
      Comparator.comparingDouble(Phrase::weight).reversed().thenComparing(Phrase::text);

  /** Runs of the model's words with one space or hyphen between them, in lower case. */
  private final Map<String, Phrase> phrases = new HashMap<>();

  private record Phrase(String text, List<Integer> words, double rarity, int count) {
    double weight() {
      return rarity * (1 + Math.log(count));
    }

    Phrase again() {
      return new Phrase(text, words, rarity, count + 1);
    }
  }

  Phrases(Tokens tokens, Text reader) {
    List<Integer> words = new ArrayList<>();
    for (int place = 0; place < tokens.size(); place++) {
      words.add(reader.word(tokens.lower(place)));
    }
    for (int first = 0; first < tokens.size(); first++) {
      String text = tokens.lower(first);
      double rarity = 0;
      for (int last = first; text != null && words.get(last) >= 0; last++) {
        rarity += reader.rarity(tokens.lower(last));
        var phrase = new Phrase(text, words.subList(first, last + 1), rarity, 1);
        phrases.merge(text, phrase, (earlier, same) -> earlier.again());
        text = phrase.words().size() < LONGEST ? tokens.extended(text, last) : null;
      }
    }
  }

  /** The most telling of those that the other text has too, with no word twice. */
  List<String> sharedWith(Tokens other) {
    List<Phrase> shared = new ArrayList<>();
    for (int first = 0; first < other.size(); first++) {
      Phrase phrase = phrases.get(other.lower(first));
      for (int last = first; phrase != null; last++) {
        if (phrase.rarity() >= LEAST_RARITY) {
          shared.add(phrase);
        }
        phrase = phrases.get(other.extended(phrase.text(), last));
      }
    }
    shared.sort(MOST_TELLING);
    List<String> named = new ArrayList<>();
    Set<Integer> words = new HashSet<>();
    for (Phrase phrase : shared) {
      if (named.size() == MOST_NAMED || phrase.weight() < shared.get(0).weight() / 3) {
        break;
      }
      if (phrase.words().stream().noneMatch(words::contains)) {
        named.add(phrase.text());
        words.addAll(phrase.words());
      }
    }
    return named;
  }
}
