package stopic.sentence;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import stopic.sentence.Lexicon.Kind;
import stopic.sentence.Lexicon.Phrase;
import stopic.text.Text;
import stopic.text.Token;

/** Finds what a sentence speaks of at a place: datasets, a language, a modality or a subject. */
final class Mentions {
  private static final int LONGEST_SUBJECT = 3;

  /** Before the thing itself. */
  private static final Set<String> LEADING =
      Set.of(
          "the",
          "a",
          "an",
          "any",
          "just",
          "plain",
          "usual",
          "standard",
          "use",
          "using",
          "from",
          "on",
          "in",
          "of",
          "with",
          "about",
          "be",
          "contain",
          "include",
          "either",
          "not",
          "no",
          "ms");

  /** After it. */
  static final Set<String> TRAILING =
      Set.of(
          "data",
          "dataset",
          "datasets",
          "set",
          "sets",
          "corpus",
          "corpora",
          "benchmark",
          "benchmarks",
          "related",
          "based",
          "derived",
          "like",
          "style",
          "ones",
          "family",
          "variants",
          "stuff",
          "again",
          "only",
          "language");

  /** The tokens from {@code first} and before {@code after}, and what they stand for. */
  record Mention(int first, int after, Phrase phrase) {}

  final String sentence;
  final List<Token> tokens;
  private final Lexicon lexicon;

  Mentions(String sentence, Lexicon lexicon) {
    this.sentence = sentence;
    this.lexicon = lexicon;
    tokens = Token.of(sentence);
  }

  /** The longest phrase of the lexicon that starts at a token, or null. */
  Mention phrase(int first) {
    for (int after = Math.min(tokens.size(), first + Text.LONGEST_NAME); after > first; after--) {
      List<Token> run = tokens.subList(first, after);
      Phrase phrase = lexicon.phrase(run.stream().map(Token::lower).collect(Collectors.joining()));
      if (phrase != null && (!isDataset(phrase) || looksLikeName(run))) {
        return new Mention(first, after, phrase);
      }
    }
    return null;
  }

  static boolean isDataset(Phrase phrase) {
    return phrase.kind() == Kind.NAME || phrase.kind() == Kind.FAMILY;
  }

  /** "DRIVE" and "imagenet" do; "drive" does not, nor does "Object" as a sentence's first word. */
  private boolean looksLikeName(List<Token> run) {
    return run.stream()
        .anyMatch(
            it ->
                !lexicon.isEnglish(it.lower())
                    || !(it.isPlain() || it.start() == 0 && isCapitalised(it)));
  }

  private static boolean isCapitalised(Token token) {
    return token.written().endsWith(token.lower().substring(1));
  }

  /** The things listed from a token on, as in "the COCO dataset, Pascal or LVIS". */
  List<Mention> listed(int first, boolean subjects) {
    List<Mention> listed = new ArrayList<>();
    boolean subjectMayFollow = subjects;
    for (int at = first; at < tokens.size(); ) {
      while (at < tokens.size() - 1 && is(at, LEADING) && phrase(at) == null) {
        at++;
      }
      Mention mention = thing(at, subjectMayFollow);
      if (mention == null) {
        break;
      }
      listed.add(mention);
      at = skipTrailing(mention.after());
      boolean alternative = is(at, Set.of("or", "nor"));
      subjectMayFollow = subjects && alternative;
      if (alternative || is(at, Set.of("and"))) {
        at++;
      } else if (at >= tokens.size() || !gapBefore(at).matches("\\+* ?[,/&] ?")) {
        break;
      }
    }
    return listed;
  }

  private Mention thing(int first, boolean subjects) {
    Mention known = phrase(first);
    if (known == null) {
      return subjects ? subject(first) : null;
    }
    Phrase phrase = known.phrase();
    if (phrase.kind() == Kind.FAMILY && subjects) {
      // "Twitter" begins some names, and is the source of other datasets.
      phrase.like().or(lexicon.about(lowered(first, known.after())));
    }
    return known;
  }

  /** A few words up to the next stop word or mark, with the datasets whose entries have them. */
  private Mention subject(int first) {
    int after = first;
    while (after < Math.min(tokens.size(), first + LONGEST_SUBJECT)
        && !lexicon.isStopWord(tokens.get(after).lower())
        && !is(after, TRAILING)
        && (after == first || gapBefore(after).matches("[ -]"))) {
      after++;
    }
    BitSet about = lexicon.about(lowered(first, after));
    if (about.isEmpty()) {
      return null;
    }
    var phrase = new Phrase(Kind.SUBJECT, written(first, after), "", new BitSet(), about);
    return new Mention(first, after, phrase);
  }

  int skipTrailing(int from) {
    int at = from;
    while (is(at, TRAILING) && gapBefore(at).matches("\\+*[ -]")) {
      at++;
    }
    return at;
  }

  boolean is(int at, Set<String> words) {
    return at >= 0 && at < tokens.size() && words.contains(tokens.get(at).lower());
  }

  String written(int first, int after) {
    return sentence.substring(tokens.get(first).start(), tokens.get(after - 1).end());
  }

  private List<String> lowered(int first, int after) {
    return tokens.subList(first, after).stream().map(Token::lower).toList();
  }

  private String gapBefore(int at) {
    return sentence.substring(tokens.get(at - 1).end(), tokens.get(at).start());
  }
}
