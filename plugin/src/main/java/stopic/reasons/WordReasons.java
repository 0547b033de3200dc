package stopic.reasons;

import static stopic.text.Wording.papers;
import static stopic.text.Wording.quoted;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import stopic.cards.Catalogue;
import stopic.cards.Names;
import stopic.datasets.Evidence;
import stopic.datasets.Signal;
import stopic.datasets.Users;
import stopic.models.Bag;
import stopic.needs.Need;
import stopic.question.Asked;
import stopic.question.Question;
import stopic.store.Model;

/** The reasons that rest on texts. A word is named only if both sides have it as it is written. */
final class WordReasons {
  /** Of a longer bibliography only the titles are read, which is quicker and tells as much. */
  private static final int MOST_ABSTRACTS = 10;

  private static final int MOST_TITLES = 200;
  private static final int TITLES_OF_USERS = 20;

  /** Below this chance, a name such as "Places" is only a word. */
  private static final double LIKELY_NAME = 0.2;

  /** The share of a question, and of a dataset, that makes a topic strong in it. */
  private static final double STRONG_TOPIC = 0.1;

  private static final Pattern NO_PLAIN_WORD = Pattern.compile("(?s).+[\\p{Lu}\\d].*");
  private static final Pattern LABEL_PARTS = Pattern.compile("[\\s,]+");

  private final Question question;
  private final Evidence evidence;
  private final Texts texts;
  private final Model model;
  private final Catalogue catalogue;
  private final Tokens typed;

  // Each is made when a reason first needs it.
  private float[] theta;
  private List<Tokens> asked;
  private Phrases phrases;

  WordReasons(Question question, String typed, Evidence evidence, Sources sources) {
    this.question = question;
    this.evidence = evidence;
    model = question.model();
    catalogue = model.catalogue;
    texts = new Texts(model, sources);
    this.typed = new Tokens(typed, model.text);
  }

  Told named(int d) {
    String spelling = typed.spelling(texts.keys(d));
    if (spelling == null || !isMeant(spelling, evidence.value(Signal.NAMED, d))) {
      return Told.vague("a word of your text is also one of its names");
    }
    return Told.of("named in your text" + asAlias(spelling, d), List.of())
        .naming(List.of(spelling));
  }

  Told mentioned(int d) {
    List<Asked> naming = new ArrayList<>();
    List<String> keys = texts.keys(d);
    String first = null;
    for (Asked paper : question.all()) {
      Bag mentions = paper.mentions();
      for (int i = 0; i < mentions.size(); i++) {
        String spelling = mentions.items()[i] == d ? textOf(paper).spelling(keys) : null;
        if (spelling != null && isMeant(spelling, mentions.weights()[i])) {
          naming.add(paper);
          first = first == null ? spelling : first;
        }
      }
    }
    if (naming.isEmpty()) {
      return Told.vague("a word of your papers is also one of its names");
    }
    // An entry that the corpus lacks has no id by which it could be listed.
    List<String> ids = naming.stream().map(Asked::id).filter(id -> id != null).toList();
    String where = ids.size() > 1 ? ids.size() + " of your papers" : quoted(naming.get(0).title());
    return Told.of("named in " + where + asAlias(first, d), ids).naming(List.of(first));
  }

  Told similar(int d) {
    int[] rows =
        Stream.of(evidence.likeText, evidence.nearText, evidence.likePapers)
            .flatMapToInt(it -> Arrays.stream(it.items()))
            .distinct()
            .filter(row -> model.tables.uses.find(row, d) >= 0)
            .toArray();
    if (rows.length == 0) {
      return inTitles(d, "the papers that use it are somewhat like your question");
    }
    List<String> words = sharedWith(texts.paper(model.works[rows[0]]));
    String example = (rows.length == 1 ? ": " : ", such as ") + quoted(model.titles[rows[0]]);
    return new Told(
        "used by "
            + papers(rows.length)
            + " with similar text"
            + example
            + (words.isEmpty() ? "" : ", which shares " + listed(words)),
        Arrays.stream(rows).mapToObj(row -> model.works[row]).toList(),
        words,
        true);
  }

  Told described(int d) {
    List<String> words = sharedWith(texts.description(d));
    if (!words.isEmpty()) {
      return Told.of("its description shares " + listed(words), List.of()).naming(words);
    }
    String summary = catalogue.card(d).summary();
    words = summary == null ? words : sharedWith(texts.line(summary));
    if (!words.isEmpty()) {
      return Told.of("its summary shares " + listed(words), List.of()).naming(words);
    }
    String paper = catalogue.card(d).paperId();
    words = paper == null ? words : sharedWith(texts.paper(paper));
    if (!words.isEmpty()) {
      return Told.of("its introducing paper shares " + listed(words), List.of(paper)).naming(words);
    }
    return Told.vague("what is written about it has only common words or other forms of yours");
  }

  /** Nearness in meaning cannot be checked, but what the dataset is for can. */
  Told meant(int d) {
    List<String> tasks = catalogue.tasks(d);
    Need need = question.wish().need();
    return tasks.isEmpty() || need != null && need.task(d, false) != null
        ? Told.vague("what is written about it is near to your text in meaning")
        : Told.of("a dataset for " + tasks.get(0), List.of());
  }

  /** A word of the label must also occur on both sides. A mixture has no label. */
  Told topic(int d) {
    theta = theta == null ? question.theta() : theta;
    float[] profile = model.datasetTopics[d];
    int shared = 0;
    for (int k = 1; k < profile.length; k++) {
      shared = theta[k] * profile[k] > theta[shared] * profile[shared] ? k : shared;
    }
    if (Math.min(theta[shared], profile[shared]) >= Math.max(STRONG_TOPIC, 1.0 / profile.length)) {
      List<String> words =
          LABEL_PARTS
              .splitAsStream(model.topicLabels[shared])
              .filter(part -> !part.isEmpty() && asked().stream().anyMatch(it -> it.has(part)))
              .filter(part -> isWrittenOf(part, d))
              .toList();
      if (!words.isEmpty()) {
        return Told.of("shares your topic: " + model.topicLabels[shared], List.of()).naming(words);
      }
    }
    return Told.vague("its mix of topics, of which no one is clearly yours");
  }

  private boolean isWrittenOf(String phrase, int d) {
    return texts.description(d).has(phrase)
        || latestUsers(d).anyMatch(row -> texts.line(model.titles[row]).has(phrase));
  }

  /** The one of its latest users whose title shares the most. */
  private Told inTitles(int d, String otherwise) {
    Told best = Told.vague(otherwise);
    for (int row : latestUsers(d).toList()) {
      List<String> words = sharedWith(texts.line(model.titles[row]));
      if (String.join("", words).length() > String.join("", best.words()).length()) {
        String text = "used by " + quoted(model.titles[row]) + ", which shares " + listed(words);
        best = Told.of(text, List.of(model.works[row])).naming(words);
      }
    }
    return best;
  }

  private Stream<Integer> latestUsers(int d) {
    return Arrays.stream(Users.of(model).latest(d, TITLES_OF_USERS)).boxed();
  }

  private Tokens textOf(Asked paper) {
    return paper.id() == null ? titleOf(paper) : texts.paper(paper.id());
  }

  private Tokens titleOf(Asked paper) {
    return paper.id() == null ? new Tokens(paper.title(), model.text) : texts.line(paper.title());
  }

  /** What the asker typed, and the texts of their papers. */
  private List<Tokens> asked() {
    if (asked == null) {
      boolean few = question.papers().size() <= MOST_ABSTRACTS;
      Stream<Tokens> own =
          question.all().stream().limit(MOST_TITLES).map(it -> few ? textOf(it) : titleOf(it));
      asked = Stream.concat(Stream.of(typed), own).toList();
    }
    return asked;
  }

  private List<String> sharedWith(Tokens text) {
    phrases = phrases == null ? new Phrases(asked(), model.text) : phrases;
    return phrases.sharedWith(text);
  }

  private String asAlias(String spelling, int d) {
    String name = catalogue.names[d].replace("+", "");
    return Names.key(spelling).equals(Names.key(name)) ? "" : ", as “" + spelling + "”";
  }

  /** A name with a digit, or with a capital after its first letter, is no plain word. */
  private static boolean isMeant(String spelling, double chance) {
    return chance >= LIKELY_NAME || NO_PLAIN_WORD.matcher(spelling).matches();
  }

  private static String listed(List<String> words) {
    return words.stream().map(it -> "“" + it + "”").collect(Collectors.joining(", "));
  }
}
