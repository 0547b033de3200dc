package stopic.encoder;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** BERT's lower-case tokenizer. It gives the ids that Hugging Face's {@code tokenizers} does. */
public final class WordPiece {
  private static final int LONGEST_WORD = 100;
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\x{FFFD}&&[^\\t\\n\\r]]");
  private static final Pattern ACCENT = Pattern.compile("\\p{Mn}");

  /** Punctuation and Chinese characters, each of which is a word. */
  private static final String ALONE =
      "\\p{P}\\p{Punct}\\x{4E00}-\\x{9FFF}\\x{3400}-\\x{4DBF}\\x{20000}-\\x{2A6DF}"
          + "\\x{2A700}-\\x{2B81F}\\x{2B920}-\\x{2CEAF}\\x{F900}-\\x{FAFF}\\x{2F800}-\\x{2FA1F}";

  private static final Pattern WORD =
      Pattern.compile("[" + ALONE + "]|[^\\p{IsWhite_Space}" + ALONE + "]+");

  private final Map<String, Integer> ids = new HashMap<>();
  private final int opening;
  private final int closing;
  private final int unknown;
  private final int mostIds;

  /**
   * A tokenizer with this vocabulary.
   *
   * @param marks the ids that open a text, close it and stand for an unknown word; and the most ids
   */
  public WordPiece(String[] pieces, int[] marks) {
    for (int id = 0; id < pieces.length; id++) {
      ids.put(pieces[id], id);
    }
    opening = marks[0];
    closing = marks[1];
    unknown = marks[2];
    mostIds = marks[3];
  }

  /** The ids of as much of a text as the network reads, between its two marks. */
  public long[] ids(String text) {
    List<Integer> found = new ArrayList<>(List.of(opening));
    Matcher words = WORD.matcher(normalized(text));
    while (found.size() < mostIds && words.find()) {
      found.addAll(pieces(words.group()));
    }
    LongStream kept = found.stream().limit(mostIds - 1).mapToLong(id -> id);
    return LongStream.concat(kept, LongStream.of(closing)).toArray();
  }

  private static String normalized(String text) {
    String clean = CONTROL.matcher(text).replaceAll("");
    String bare = ACCENT.matcher(Normalizer.normalize(clean, Normalizer.Form.NFD)).replaceAll("");
    // Letter by letter, because String.toLowerCase treats a final sigma apart.
    var lower = new StringBuilder();
    bare.codePoints().map(Character::toLowerCase).forEach(lower::appendCodePoint);
    return lower.toString();
  }

  /** The longest piece at each place. A word with a part that no piece covers is unknown. */
  private List<Integer> pieces(String word) {
    if (word.codePointCount(0, word.length()) > LONGEST_WORD) {
      return List.of(unknown);
    }
    List<Integer> pieces = new ArrayList<>();
    for (int start = 0; start < word.length(); ) {
      String prefix = start == 0 ? "" : "##";
      int end = word.length();
      while (end > start && !ids.containsKey(prefix + word.substring(start, end))) {
        end--;
      }
      if (end == start) {
        return List.of(unknown);
      }
      pieces.add(ids.get(prefix + word.substring(start, end)));
      start = end;
    }
    return pieces;
  }
}
