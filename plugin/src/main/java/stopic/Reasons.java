package stopic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import stopic.Signal.Reason;

/** The terms of a score, in words, with the papers behind them. */
final class Reasons {
  /** Of all that raised a score, the share that a term needs to be given as a reason. */
  private static final double LEAST_SHARE = 0.02;

  private static final int MOST_PAPERS = 5;
  private static final int LONGEST_TITLE = 60;

  record Term(Reason reason, double weight, String text, List<String> papers) {
    Map<String, Object> asMap() {
      return Map.of("signal", reason.label, "weight", weight, "text", text, "papers", papers);
    }
  }

  private record Told(String text, List<String> papers) {
    Told(String text) {
      this(text, List.of());
    }
  }

  private final Question question;
  private final Ranking ranking;
  private final Evidence evidence;
  private final Model model;
  private final float[] theta;

  Reasons(Question question, Ranking ranking) {
    this.question = question;
    this.ranking = ranking;
    evidence = ranking.evidence();
    model = question.model();
    theta = question.theta();
  }

  /** Every term of a dataset's score, largest first. */
  List<Term> terms(int dataset) {
    List<Term> terms = new ArrayList<>();
    ranking
        .terms()
        .apply(dataset)
        .forEach(
            (reason, weight) -> {
              Told told = tell(reason, dataset);
              terms.add(new Term(reason, weight, told.text(), told.papers()));
            });
    terms.sort(Comparator.comparingDouble(Term::weight).reversed());
    return terms;
  }

  /** The terms that did much to raise the score; the largest, if none did. */
  static List<String> because(List<Term> terms) {
    double raised = 0;
    for (Term term : terms) raised += Math.max(0, term.weight());
    List<String> texts = new ArrayList<>();
    for (Term term : terms) {
      if (texts.isEmpty() || term.weight() > LEAST_SHARE * raised) texts.add(term.text());
    }
    return texts;
  }

  private Told tell(Reason reason, int d) {
    Tables tables = model.tables;
    return switch (reason) {
      case USED -> used(d);
      case COUPLED ->
          users(d, "that cites what you cite", "that cite what you cite", evidence.coupled);
      case SIMILAR ->
          users(
              d, "with similar text", "with similar text", evidence.likeText, evidence.likePapers);
      case CITERS -> work("used by papers that cite ", row -> tables.citers.get(row, d));
      case INTRODUCED -> work("introduced by ", row -> tables.introduces.get(row, d));
      case REFERENCES -> references(d);
      case MENTIONED -> mentioned(d);
      case DESCRIBED -> new Told("its description or introducing paper shares your words");
      case NAMED -> new Told("named in your text");
      case TOPICS -> topic(d);
      case TOGETHER -> together(d);
      case POPULAR -> new Told("used by " + papers(model.catalogue.users[d]) + " of the corpus");
    };
  }

  private Told used(int d) {
    List<String> users = new ArrayList<>();
    for (Asked paper : question.papers()) {
      if (Arrays.binarySearch(paper.used(), d) >= 0) users.add(paper.id());
    }
    String who = question.papers().size() == 1 ? "your paper" : users.size() + " of your papers";
    return new Told("used by " + who, first(users));
  }

  private Told users(int d, String thatIs, String thatAre, Bag... neighbourhoods) {
    var rows = new LinkedHashSet<Integer>();
    for (Bag neighbours : neighbourhoods) {
      for (int row : neighbours.items()) if (model.tables.uses.find(row, d) >= 0) rows.add(row);
    }
    if (rows.isEmpty()) return new Told("the papers that use it share your words");
    List<String> ids = new ArrayList<>();
    rows.forEach(row -> ids.add(model.works[row]));
    String which = rows.size() == 1 ? thatIs + ": " : thatAre + ", such as ";
    return new Told(
        "used by " + papers(rows.size()) + " " + which + title(rows.iterator().next()), first(ids));
  }

  /** Names the question's work that is strongest by a measure. */
  private Told work(String opening, IntToDoubleFunction strength) {
    int row =
        evidence.works.map((work, count) -> strength.applyAsDouble(work)).heaviest(1).items()[0];
    return new Told(opening + title(row), List.of(model.works[row]));
  }

  private Told references(int d) {
    var ids = new LinkedHashSet<String>();
    for (Asked paper : question.papers()) {
      for (int row : paper.references()) {
        if (model.tables.uses.find(row, d) >= 0) ids.add(model.works[row]);
      }
    }
    return new Told("used by " + papers(ids.size()) + " cited by yours", first(List.copyOf(ids)));
  }

  private Told mentioned(int d) {
    List<String> ids = new ArrayList<>();
    Asked first = null;
    int count = 0;
    for (Asked asked : question.all()) {
      for (int named : asked.mentions().items()) {
        if (named != d) continue;
        if (count++ == 0) first = asked;
        if (asked.id() != null) ids.add(asked.id());
      }
    }
    return new Told(
        "named in " + (count == 1 ? quoted(first.title()) : count + " of your papers"), first(ids));
  }

  private Told topic(int d) {
    float[] profile = model.datasetTopics[d];
    int shared = 0;
    for (int k = 1; k < profile.length; k++) {
      if (theta[k] * profile[k] > theta[shared] * profile[shared]) shared = k;
    }
    boolean isShared = Math.min(theta[shared], profile[shared]) * profile.length >= 1;
    return new Told(
        isShared
            ? "shares your topic: " + model.topicLabels[shared]
            : "ranked by its topics as a whole");
  }

  private Told together(int d) {
    Bag others = evidence.likely.map((other, vote) -> vote * model.tables.together.get(other, d));
    return new Told("used together with " + model.catalogue.names[others.heaviest(1).items()[0]]);
  }

  private String title(int row) {
    return row < model.titles.length ? quoted(model.titles[row]) : model.works[row];
  }

  static String quoted(String title) {
    if (title.codePointCount(0, title.length()) <= LONGEST_TITLE) return "“" + title + "”";
    return "“" + title.substring(0, title.offsetByCodePoints(0, LONGEST_TITLE - 1)).strip() + "…”";
  }

  static String papers(int count) {
    return count == 1 ? "1 paper" : count + " papers";
  }

  private static List<String> first(List<String> ids) {
    return ids.subList(0, Math.min(ids.size(), MOST_PAPERS));
  }
}
