package stopic.reasons;

import static stopic.text.Wording.papers;
import static stopic.text.Wording.quoted;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import stopic.datasets.Evidence;
import stopic.datasets.Tables;
import stopic.datasets.Users;
import stopic.question.Asked;
import stopic.question.Question;
import stopic.review.Families;
import stopic.store.Model;

/** The reasons that rest on citations and usages. Each count comes with all of its papers. */
final class LinkReasons {
  /** More are counted as "over" so many, so that an answer's size does not grow with the corpus. */
  private static final int MOST_PAPERS = 1_000;

  /** One more than is listed, which tells that there are more. */
  private static final int COUNTED = MOST_PAPERS + 1;

  private static final int LONGEST_SENTENCE = 200;

  private final Question question;
  private final Evidence evidence;
  private final Sources sources;
  private final Model model;
  private final Tables tables;

  LinkReasons(Question question, Evidence evidence, Sources sources) {
    this.question = question;
    this.evidence = evidence;
    this.sources = sources;
    model = question.model();
    tables = model.tables;
  }

  Told used(int d) {
    List<String> users =
        question.papers().stream()
            .filter(paper -> Arrays.binarySearch(paper.used(), d) >= 0)
            .map(Asked::id)
            .toList();
    String who = question.papers().size() == 1 ? "your paper" : users.size() + " of your papers";
    String sentence = users.size() == 1 ? sources.usage(users.get(0), model.catalogue.ids[d]) : "";
    String quote = sentence.isBlank() ? "" : ": " + quoted(sentence, LONGEST_SENTENCE);
    return Told.of("used by " + who + quote, users);
  }

  /** A paper that the model was not fitted to stands for its references as well. */
  Told coupled(int d) {
    int[] rows =
        Arrays.stream(evidence.coupled.items())
            .filter(row -> uses(row, d))
            .filter(row -> Arrays.stream(evidence.works.items()).anyMatch(it -> cites(row, it)))
            .toArray();
    if (rows.length == 0) {
      return Told.vague("used by papers that are near yours in the citation graph");
    }
    String what = question.papers().size() == 1 ? "your paper" : "your papers";
    if (question.papers().stream().anyMatch(it -> it.isNew() && it.references().length > 0)) {
      what += question.papers().size() == 1 ? " or its references" : " or their references";
    }
    String which =
        rows.length == 1 ? " that cites " + what + ": " : " that cite " + what + ", such as ";
    return Told.of("used by " + papers(rows.length) + which + title(rows[0]), ids(rows));
  }

  Told citers(int d) {
    int work = strongest(row -> tables.citers.get(row, d));
    int[] rows = Users.of(model).citing(d, work, COUNTED);
    return counted(
        "used by ", rows, (rows.length == 1 ? " that cites " : " that cite ") + title(work));
  }

  Told references(int d) {
    int[] rows =
        question.papers().stream()
            .flatMapToInt(paper -> Arrays.stream(paper.references()))
            .filter(row -> uses(row, d))
            .distinct()
            .toArray();
    return counted("used by ", rows, " cited by yours");
  }

  /** The signal follows the catalogue, and the card may have had better evidence. */
  Told introduced(int d) {
    int work = strongest(row -> tables.introduces.get(row, d));
    boolean agreed = model.works[work].equals(model.catalogue.card(d).paperId());
    String opening = agreed ? "introduced by " : "the catalogue links it to ";
    return Told.of(opening + title(work), List.of(model.works[work]));
  }

  Told together(int d) {
    var votes = evidence.likely.map((other, vote) -> vote * tables.together.get(other, d));
    return usedWith(d, votes.heaviest(1).items()[0]);
  }

  Told using(int d, int[] chosen) {
    String[] names = model.catalogue.names;
    Told best =
        Arrays.stream(chosen)
            .mapToObj(own -> usedWith(d, own))
            .max(Comparator.comparingInt(it -> it.papers().size()))
            .orElse(null);
    if (best != null && best.isCheckable()) {
      return best;
    }
    return Arrays.stream(chosen)
        .filter(own -> Families.areAlike(names[own], names[d]))
        .mapToObj(own -> Told.of("named like " + names[own] + ", which you use", List.of()))
        .findFirst()
        .orElseGet(() -> describedLike(d, chosen));
  }

  private Told describedLike(int d, int[] chosen) {
    return Arrays.stream(chosen)
        .filter(own -> tables.alike != null && tables.alike.get(own, d) > 0)
        .mapToObj(own -> Told.vague("described much as " + model.catalogue.names[own] + " is"))
        .findFirst()
        .orElse(Told.vague("not known to be used with your datasets"));
  }

  Told popular(int d) {
    int[] rows = Users.of(model).latest(d, COUNTED);
    return rows.length == 0
        ? Told.vague("no paper of the corpus is known to use it")
        : counted("used by ", rows, " of the corpus");
  }

  private Told usedWith(int d, int other) {
    String opening = "used with " + model.catalogue.names[other] + " by ";
    return counted(opening, Users.of(model).using(d, other, COUNTED), "");
  }

  private Told counted(String opening, int[] rows, String ending) {
    int[] listed = Arrays.copyOf(rows, Math.min(rows.length, MOST_PAPERS));
    String count = (rows.length > MOST_PAPERS ? "over " : "") + papers(listed.length);
    return new Told(opening + count + ending, ids(listed), List.of(), rows.length > 0);
  }

  /** The question's work that is strongest by a measure. */
  private int strongest(IntToDoubleFunction strength) {
    return evidence.works.map((work, count) -> strength.applyAsDouble(work)).heaviest(1).items()[0];
  }

  private boolean uses(int paper, int dataset) {
    return tables.uses.find(paper, dataset) >= 0;
  }

  /** The table has each paper among its own references. */
  private boolean cites(int paper, int work) {
    return paper != work && tables.references.find(paper, work) >= 0;
  }

  /** A view, since most questions never read it. */
  private List<String> ids(int[] rows) {
    return new AbstractList<>() {
      @Override
      public String get(int place) {
        return model.works[rows[place]];
      }

      @Override
      public int size() {
        return rows.length;
      }
    };
  }

  private String title(int row) {
    return row < model.titles.length ? quoted(model.titles[row]) : model.works[row];
  }
}
