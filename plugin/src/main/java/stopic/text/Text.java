package stopic.text;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import stopic.models.Bag;
import stopic.models.Table;
import stopic.models.Vectors;
import stopic.store.Artifacts;
import stopic.store.Json;

/** Reads a text as words.py and terms.py do, with the spellings and names that a model stores. */
public final class Text {
  public static final int LONGEST_NAME = Json.RULES.get("longest_name").asInt();

  private final int words;
  private final Map<String, Integer> spellings;
  private final int[] formWords;
  private final Map<Character, List<String>> byInitial;
  private final Table pairs;
  private final float[] idf;
  private final int[] vocabulary;
  private final float[] vocabularyIdf;
  private final float[][] wordVectors;
  private final Map<String, Integer> names;
  private final Set<String> nameBeginnings = new HashSet<>();

  /**
   * What a text holds: TF-IDF of its words and pairs, the names of datasets, and its place among
   * the papers (null, with no word that topics are made of).
   */
  public record Read(Bag terms, int[] names, float[] vector) {
    public boolean isEmpty() {
      return terms.size() == 0 && names.length == 0;
    }
  }

  public Text(Artifacts artifacts) {
    String[] forms = artifacts.strings("spellings");
    formWords = artifacts.integers("spelling_words");
    spellings = Artifacts.positions(forms);
    pairs = artifacts.table("pairs");
    words = pairs.starts().length - 1;
    idf = artifacts.floats("term_idf");
    byInitial =
        IntStream.range(0, forms.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> idf[formWords[i]]))
            .map(i -> forms[i])
            .collect(Collectors.groupingBy(form -> form.charAt(0)));
    vocabulary = artifacts.integers("vocabulary");
    vocabularyIdf = artifacts.floats("vocabulary_idf");
    wordVectors = artifacts.rows("word_vectors", vocabulary.length);
    names = Artifacts.positions(artifacts.strings("names"));
    for (String name : names.keySet()) {
      for (int end = 1; end <= name.length(); end++) nameBeginnings.add(name.substring(0, end));
    }
  }

  /** The number of a token in lower case among the spellings of all words, or -1. */
  public int form(String token) {
    return spellings.getOrDefault(token, -1);
  }

  /** The word that a token in lower case stands for, or -1. */
  public int word(String token) {
    return word(form(token));
  }

  public int word(int form) {
    return form < 0 ? -1 : formWords[form];
  }

  /** The IDF of a token's word; infinite if the corpus lacks it. */
  public double rarity(String token) {
    return rarity(form(token));
  }

  public double rarity(int form) {
    return form < 0 ? Double.POSITIVE_INFINITY : idf[formWords[form]];
  }

  /** The tokens that start with a letter and have an IDF below a bound, the commonest first. */
  public List<String> spellings(char initial, double bound) {
    List<String> all = byInitial.getOrDefault(initial, List.of());
    int end = ~Collections.binarySearch(all, null, (it, key) -> rarity(it) < bound ? -1 : 1);
    return all.subList(0, end);
  }

  public Read read(String text) {
    List<Token> split = Token.of(Normalizer.normalize(text, Normalizer.Form.NFKC));
    List<String> written = split.stream().map(Token::written).toList();
    List<String> tokens = split.stream().map(Token::lower).toList();

    var terms = IntStream.builder();
    int previous = -1;
    for (String token : tokens) {
      int word = word(token);
      if (word < 0) continue;
      terms.add(word);
      int pair = pairs.find(previous, word);
      if (pair >= 0) terms.add(words + pair);
      previous = word;
    }
    Bag damped = Bag.counting(terms.build().toArray()).map((term, count) -> 1 + Math.log(count));
    return new Read(
        damped.map((term, weight) -> weight * idf[term]).unit(),
        names(written, tokens),
        vector(damped));
  }

  private float[] vector(Bag damped) {
    float[] vector = null;
    double squares = 0;
    for (int i = 0; i < damped.size(); i++) {
      int row = Arrays.binarySearch(vocabulary, damped.items()[i]);
      if (row < 0) continue;
      float weight = damped.weights()[i] * vocabularyIdf[row];
      vector = Vectors.add(vector, wordVectors[row], weight);
      squares += weight * weight;
    }
    return Vectors.add(null, vector, (float) (1 / Math.sqrt(squares)));
  }

  /** The longest name at each place. Name n is 2n when written like a plain word, else 2n + 1. */
  private int[] names(List<String> written, List<String> tokens) {
    var found = IntStream.builder();
    for (int start = 0; start < tokens.size(); ) {
      String run = "", name = null;
      int next = start + 1;
      for (int end = start; end < Math.min(tokens.size(), start + LONGEST_NAME); end++) {
        run = run.concat(tokens.get(end));
        if (!nameBeginnings.contains(run)) break;
        if (names.containsKey(run)) {
          name = run;
          next = end + 1;
        }
      }
      if (name != null) {
        boolean plain =
            name.equals(String.join("", written.subList(start, next)))
                && name.codePoints().allMatch(Character::isLetter);
        found.add(2 * names.get(name) + (plain ? 0 : 1));
      }
      start = next;
    }
    return found.build().toArray();
  }
}
