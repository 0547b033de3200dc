package stopic.sentence;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import stopic.sentence.Lexicon.Phrase;
import stopic.sentence.Mentions.Mention;
import stopic.sentence.Understood.Kind;

/** What a sentence rules out, and the language or modality that it asks for. */
final class Constraints {
  private static final int ENOUGH_WORDS = 2;

  /** A modality is asked for only beside one of these: "text detection" is done on images. */
  private static final Set<String> OF_DATA =
      Set.of("data", "dataset", "datasets", "corpus", "corpora", "only");

  private final Mentions mentions;
  private final Lexicon lexicon;
  private final Set<String> undone;
  private final String sentence;
  private final List<Understood> understood = new ArrayList<>();
  private final BitSet barred = new BitSet();

  /** Of several languages or modalities, a dataset needs one. These lack all of a kind. */
  private final Map<Kind, BitSet> lacking = new EnumMap<>(Kind.class);

  /** The characters that say what is not wanted. */
  private final BitSet struck = new BitSet();

  /** What the datasets that are ruled out are used for. */
  private final Set<String> subjects = new LinkedHashSet<>();

  /** Whether the sentence asks for others like those that it names. */
  private boolean replaces;

  private boolean lacksLanguage;

  Constraints(String sentence, Lexicon lexicon, Set<String> undone) {
    this.sentence = sentence;
    this.lexicon = lexicon;
    this.undone = undone;
    mentions = new Mentions(sentence, lexicon);
    for (int at = 0; at < mentions.tokens.size(); ) {
      int after = afterCue(at);
      at = after > at ? after : afterPhrase(at);
    }
  }

  List<Understood> understood() {
    return understood;
  }

  BitSet ruledOut() {
    BitSet all = (BitSet) barred.clone();
    lacking.values().forEach(all::or);
    return all;
  }

  boolean lacksLanguage() {
    return lacksLanguage;
  }

  /**
   * The sentence without what it rules out. If little is left, as of "we have X, what else", X's
   * uses stand in for it; and if those are not known either, the whole sentence does.
   */
  String wanted() {
    char[] kept = sentence.toCharArray();
    struck.stream().forEach(at -> kept[at] = ' ');
    String rest = new String(kept).replaceAll(" +", " ");
    int words = Reading.words(Cue.ASKS.matcher(rest).replaceAll(""), lexicon).size();
    if (words >= (replaces ? ENOUGH_WORDS : 1)) {
      return rest;
    }
    return subjects.isEmpty() ? sentence : rest + " " + String.join(", ", subjects);
  }

  /** Reads a cue that starts at a token, or at the mark before it, and gives the next token. */
  private int afterCue(int at) {
    int from = at == 0 ? 0 : mentions.tokens.get(at - 1).end();
    for (Cue cue : Cue.values()) {
      Matcher found = cue.pattern.matcher(sentence);
      if (!found.find(from) || found.start() > mentions.tokens.get(at).start()) {
        continue;
      }
      int first = (int) mentions.tokens.stream().filter(it -> it.start() < found.end()).count();
      List<Mention> listed = mentions.listed(first, cue == Cue.FIRM);
      if (cue == Cue.REPLACING) {
        listed.removeIf(it -> !Mentions.isDataset(it.phrase()) && !isLanguage(it.phrase()));
      }
      if (!listed.isEmpty()) {
        int after = mentions.skipTrailing(listed.get(listed.size() - 1).after());
        if (barAll(listed)) {
          replaces |= cue == Cue.REPLACING && Mentions.isDataset(listed.get(0).phrase());
          strike(found.start(), end(after));
          strikeAt(Cue.EXPLAINS, after);
        }
        return after;
      }
    }
    return at;
  }

  /** Reads a phrase that no cue stands before, and gives the next token. */
  private int afterPhrase(int at) {
    Mention mention = mentions.phrase(at);
    if (mention == null) {
      return at + 1;
    }
    Phrase phrase = mention.phrase();
    if (isLanguage(phrase)) {
      boolean asked = require(Kind.LANGUAGE, mention);
      lacksLanguage |= asked && phrase.kind() == Lexicon.Kind.ABSENT_LANGUAGE;
    } else if (phrase.kind() == Lexicon.Kind.MODALITY) {
      if (mentions.is(mention.after(), OF_DATA) || mentions.is(at - 1, Set.of("only"))) {
        require(Kind.MODALITY, mention);
      }
    } else if (Mentions.isDataset(phrase)) {
      List<Mention> listed = mentions.listed(at, false);
      int after = mentions.skipTrailing(listed.get(listed.size() - 1).after());
      listed.removeIf(it -> !Mentions.isDataset(it.phrase()));
      Matcher others = Cue.WANTS_OTHERS.matcher(sentence);
      Matcher cue = others.find(end(after)) ? others : matchAt(Cue.DISMISSES, after);
      if (cue != null && barAll(listed)) {
        replaces = true;
        strike(mentions.tokens.get(at).start(), end(after));
        strike(cue.start(), cue.end());
        strikeAt(Cue.DISMISSES, after);
      }
    }
    return mention.after();
  }

  /** Whether any of them was not undone. */
  private boolean barAll(List<Mention> listed) {
    boolean any = false;
    for (Mention mention : listed) {
      Phrase phrase = mention.phrase();
      Kind kind =
          isLanguage(phrase)
              ? Kind.NOT_LANGUAGE
              : phrase.kind() == Lexicon.Kind.MODALITY ? Kind.NOT_MODALITY : Kind.EXCLUDE;
      if (note(kind, mention)) {
        barred.or(phrase.like());
        any = true;
        if (!phrase.subject().isEmpty()) {
          subjects.add(phrase.subject());
        }
      }
    }
    return any;
  }

  private boolean require(Kind kind, Mention mention) {
    boolean noted = note(kind, mention);
    if (noted) {
      lacking.computeIfAbsent(kind, it -> mention.phrase().unlike()).and(mention.phrase().unlike());
    }
    return noted;
  }

  private boolean note(Kind kind, Mention mention) {
    String words = mentions.written(mention.first(), mention.after());
    Phrase phrase = mention.phrase();
    var item = new Understood(kind, phrase.value(), words, lexicon.named(phrase.like()));
    return !undone.contains(item.id()) && understood.add(item);
  }

  private static boolean isLanguage(Phrase phrase) {
    return phrase.kind() == Lexicon.Kind.LANGUAGE || phrase.kind() == Lexicon.Kind.ABSENT_LANGUAGE;
  }

  private Matcher matchAt(Pattern pattern, int at) {
    if (at >= mentions.tokens.size()) {
      return null;
    }
    Matcher found = pattern.matcher(sentence);
    return found.region(mentions.tokens.get(at).start(), sentence.length()).lookingAt()
        ? found
        : null;
  }

  private void strikeAt(Pattern pattern, int at) {
    Matcher found = matchAt(pattern, at);
    if (found != null) {
      strike(found.start(), found.end());
    }
  }

  private void strike(int start, int end) {
    struck.set(start, end);
  }

  private int end(int after) {
    return mentions.tokens.get(after - 1).end();
  }
}
