package stopic.reasons;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import stopic.text.Text;

/** The words and short phrases of some texts, to find those that another has letter for letter. */
final class Phrases {
  private static final int LONGEST = 3;
  private static final int MOST_NAMED = 3;
  private static final int CHAINS = 1 << 10;

  /** The IDF of a word that a third of all papers have. Sharing one as common says nothing. */
  private static final double LEAST_RARITY = 2.1;

  private static final Comparator<Phrase> MOST_TELLING =
      Comparator.comparingDouble((Phrase it) -> -it.weight).thenComparing(Phrase::text);

  /** A run of the model's words in the other text, with one space or hyphen between them. */
  private record Phrase(Tokens in, int first, int last, double weight) {
    String text() {
      return in.lower(first, last);
    }
  }

  private final Text reader;

  // The texts' tokens, end to end.
  private final int[] forms;
  private final char[] joints;

  // A hash table of their places: each chain's last place, and the one before each place.
  private final int[] chains = new int[CHAINS];
  private final int[] before;

  Phrases(List<Tokens> texts, Text reader) {
    this.reader = reader;
    forms = new int[texts.stream().mapToInt(Tokens::size).sum()];
    joints = new char[forms.length];
    before = new int[forms.length];
    Arrays.fill(chains, -1);
    int place = 0;
    for (Tokens text : texts) {
      for (int at = 0; at < text.size(); at++, place++) {
        forms[place] = text.form(at);
        if (forms[place] < 0) continue;
        joints[place] = text.joint(at);
        before[place] = chains[forms[place] % CHAINS];
        chains[forms[place] % CHAINS] = place;
      }
    }
  }

  /** The most telling of those that the other text has too, with no word twice. */
  List<String> sharedWith(Tokens other) {
    List<Phrase> shared = new ArrayList<>();
    for (int first = 0; first < other.size(); first++) {
      if (other.form(first) >= 0) addStartingAt(other, first, shared);
    }
    double least = shared.stream().mapToDouble(Phrase::weight).max().orElse(0) / 3;
    shared.removeIf(it -> it.weight < least);
    shared.sort(MOST_TELLING);
    List<String> named = new ArrayList<>();
    Set<Integer> words = new HashSet<>();
    for (int i = 0; i < shared.size() && named.size() < MOST_NAMED; i++) {
      Phrase phrase = shared.get(i);
      List<Integer> own = new ArrayList<>();
      for (int at = phrase.first; at <= phrase.last; at++) own.add(reader.word(other.form(at)));
      if (own.stream().noneMatch(words::contains)) {
        named.add(phrase.text());
        words.addAll(own);
      }
    }
    return named;
  }

  private void addStartingAt(Tokens other, int first, List<Phrase> shared) {
    double rarity = 0;
    for (int last = first; last < first + LONGEST; last++) {
      int times = count(other, first, last);
      if (times == 0) return;
      rarity += reader.rarity(other.form(last));
      if (rarity >= LEAST_RARITY) {
        shared.add(new Phrase(other, first, last, rarity * (1 + Math.log(times))));
      }
      if (other.joint(last) == Tokens.APART || other.form(last + 1) < 0) return;
    }
  }

  /** How often the texts have a run of another's tokens. */
  private int count(Tokens other, int first, int last) {
    int times = 0;
    for (int place = chains[other.form(first) % CHAINS]; place >= 0; place = before[place]) {
      for (int own = place, at = first; forms[own] == other.form(at); own++, at++) {
        if (at == last) times++;
        if (at == last || joints[own] != other.joint(at)) break;
      }
    }
    return times;
  }
}
