package stopic.plans;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import stopic.datasets.Tables;
import stopic.datasets.Users;
import stopic.graph.Corrections;
import stopic.models.Bag;
import stopic.question.Asked;
import stopic.question.Question;
import stopic.store.Model;

/** The papers that a work like the question's would compare itself with, on a dataset. */
public final class Baselines {
  /** The weights of a pairwise ranker of which of a dataset's papers a later one cited. */
  private static final double VOTES = 3.1;

  private static final double CITED_SINCE = 1.9;
  private static final double LATELY_CITED = 0.33;
  private static final double NEARNESS = 3.2;
  private static final double AGE = -1.05;
  private static final double SAME_TASK = 1.6;
  private static final double INTRODUCED_IT = 2.1;
  private static final double BREADTH = 0.35;

  /** The nearest papers vote sharply. A wider circle tells how often a young paper is cited. */
  private static final int VOTERS = 50;

  private static final double VOTE_SCALE = 0.15;
  private static final int WIDER_CIRCLE = 200;
  private static final double WIDER_SCALE = 0.3;

  /** How many of the voters the evidence counts, and how many of those make a convention. */
  private static final int COUNTED = 20;

  private static final int CONVENTION = 4;
  private static final int FEWEST_CITERS = 3;

  /** How many times more the nearest papers cite a method of their field than others do. */
  private static final int LIFT = 5;

  /** Late citations are counted as if so many papers had made them, whatever the corpus's size. */
  private static final int CITING_PAPERS = 2_000;

  private final Transaction tx;
  private final Model model;
  private final Tables tables;
  private final Nearness nearness;
  private final Set<Integer> yours = new HashSet<>();

  /**
   * A paper to compare with.
   *
   * @param citers those of the {@code counted} nearest papers that cite it
   */
  record Baseline(int row, Node paper, boolean hasResult, List<Integer> citers, int counted) {
    boolean isConventional() {
      return citers.size() >= CONVENTION;
    }

    String evidence() {
      String verb = citers.size() == 1 ? "cites" : "cite";
      return "%d of the %d nearest papers %s it".formatted(citers.size(), counted, verb);
    }
  }

  /** For one question, and any number of datasets. */
  public Baselines(Transaction tx, Question question) {
    this(tx, question, new Nearness(question));
  }

  Baselines(Transaction tx, Question question, Nearness nearness) {
    this.tx = tx;
    this.nearness = nearness;
    model = question.model();
    tables = model.tables;
    question.papers().stream().map(Asked::row).forEach(yours::add);
  }

  /**
   * Up to {@code k} papers that many of the nearest cite and the question's papers lack, each with
   * its {@code id}, {@code title}, {@code year} and {@code because}.
   */
  public List<Map<String, Object>> uncited(int[] datasets, int k) {
    Map<Integer, Map<String, Object>> found = new LinkedHashMap<>();
    Map<Integer, Integer> citers = new HashMap<>();
    for (int dataset : datasets) {
      for (Baseline it : ranked(dataset)) {
        boolean isOn = it.hasResult || tables.uses.get(it.row, dataset) > 0;
        if (isOn && it.isConventional() && nearness.isComparable(it.row) && !isYours(it.row)) {
          Map<String, Object> fields = Papers.named(it.paper);
          fields.put("because", List.of(it.evidence()));
          found.putIfAbsent(it.row, fields);
          citers.putIfAbsent(it.row, it.citers.size());
        }
      }
    }
    return found.keySet().stream()
        .sorted(Comparator.comparing(citers::get).reversed())
        .limit(k)
        .map(found::get)
        .toList();
  }

  boolean isYours(int paper) {
    return yours.contains(paper);
  }

  /**
   * The likeliest first: the papers with a result on the dataset, and then its other users and what
   * the nearest papers cite.
   */
  List<Baseline> ranked(int dataset) {
    List<Board> boards = Leaderboards.of(tx, model, dataset);
    int[] users = Users.of(model).latest(dataset, Integer.MAX_VALUE);
    Bag circle = nearness.voters(users, WIDER_CIRCLE);
    Poll votes = new Poll(tables, nearness.say(circle.first(VOTERS), VOTE_SCALE));
    Poll wider = new Poll(tables, nearness.say(circle, WIDER_SCALE));
    Map<Integer, List<Integer>> citers = new HashMap<>();
    int[] near = Arrays.stream(circle.first(COUNTED).items()).filter(nearness::isRelated).toArray();
    for (int voter : near) {
      Poll.cited(tables, voter)
          .forEach(work -> citers.computeIfAbsent(work, it -> new ArrayList<>()).add(voter));
    }

    Map<Integer, Double> tasks = sameTask(boards);
    float[] lately = LateCitations.of(tx, model);
    IntStream others =
        IntStream.concat(
            Arrays.stream(users).filter(nearness::isComparable),
            citers.keySet().stream()
                .mapToInt(it -> it)
                .filter(it -> isMethod(it, citers.get(it).size(), lately[it])));
    List<Baseline> found =
        IntStream.concat(tasks.keySet().stream().mapToInt(it -> it), others)
            .distinct()
            .sorted()
            .mapToObj(
                row ->
                    new Baseline(
                        row,
                        Corrections.paper(tx, model.works[row]),
                        tasks.containsKey(row),
                        citers.getOrDefault(row, List.of()),
                        near.length))
            .filter(it -> it.paper != null)
            .toList();

    long latest =
        found.stream()
            .map(it -> Papers.year(it.paper))
            .filter(Objects::nonNull)
            .reduce(0L, Math::max);
    Map<Integer, Double> scores = new HashMap<>();
    for (Baseline it : found) {
      long year = Objects.requireNonNullElse(Papers.year(it.paper), latest);
      scores.put(
          it.row,
          VOTES * Math.sqrt(votes.share(it.row))
              + CITED_SINCE * Math.sqrt(wider.shareSince(it.row))
              + LATELY_CITED * Math.log1p(CITING_PAPERS * lately[it.row])
              + NEARNESS * nearness.of(it.row)
              + AGE * Math.log1p(latest - year)
              + SAME_TASK * tasks.getOrDefault(it.row, 0.0)
              + (tables.introduces.find(it.row, dataset) >= 0 ? INTRODUCED_IT : 0)
              + BREADTH * Math.log(Math.max(1, tables.uses.row(it.row).size())));
    }
    return found.stream()
        .sorted(
            Comparator.comparing((Baseline it) -> !it.hasResult)
                .thenComparing(it -> -scores.get(it.row)))
        .toList();
  }

  /**
   * Whether a paper that the nearest cite is a method of their field. A tool of every field is
   * cited as much elsewhere, and the paper of a dataset is cited for its data.
   */
  private boolean isMethod(int paper, int citers, float shareElsewhere) {
    boolean isOfTheField = 3 * citers >= COUNTED && citers >= LIFT * shareElsewhere * COUNTED;
    return tables.introduces.row(paper).size() == 0
        && citers >= FEWEST_CITERS
        && (isOfTheField || nearness.isComparable(paper));
  }

  /** For each paper with a result: the chance that its likeliest task is the question's. */
  private Map<Integer, Double> sameTask(List<Board> boards) {
    Map<String, Set<Integer>> papers = new HashMap<>();
    for (Board board : boards) {
      Set<Integer> own = papers.computeIfAbsent(board.task(), task -> new HashSet<>());
      board.figures().forEach(it -> own.add(it.paper()));
    }
    Votes votes = new Votes(nearness, boards);
    Map<Integer, Double> chances = new HashMap<>();
    for (Set<Integer> own : papers.values()) {
      double chance = votes.of(own);
      own.forEach(paper -> chances.merge(paper, chance, Math::max));
    }
    return chances;
  }
}
