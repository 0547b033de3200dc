package stopic.needs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import stopic.encoder.Meaning;
import stopic.models.Bag;
import stopic.models.Table;
import stopic.models.Vectors;
import stopic.store.Artifacts;
import stopic.text.Token;

/** The handbook's tasks and then its methods, and which of them a text is about. */
final class Tasks {
  /**
   * Of a softmax regression, beside "none of them" at zero: on the text's cosine with a task's
   * nearest phrase and with its datasets, and on how much of a phrase it has word for word.
   */
  private static final float OF_PHRASE = 5.3f;

  private static final float OF_DATASETS = 7.6f;
  private static final float OF_WORDS = 1.3f;
  private static final float BIAS = -5.8f;

  /**
   * A method is often only a tool for some task. So its odds rest on its nearest phrase, on the
   * share of the text that its phrases have, and on how nearly the text names a task.
   */
  private static final float OF_METHOD = 13.1f;

  private static final float OF_SHARE = 10.2f;
  private static final float OF_A_TASK = -6.5f;
  private static final float METHOD_BIAS = -9.5f;

  /** With no encoder, a whole phrase stands for the cosines that it would have brought. */
  private static final float OF_WORDS_ALONE = 10;

  /** A task's datasets are about this near to a text, beside its nearest phrase. */
  private static final float USUAL_NEARNESS = 0.85f;

  private static final int LIKELIEST = 16;
  private static final Pattern ACRONYM = Pattern.compile("\\w*[A-Z]{2}\\w*");

  /**
   * What a text is about.
   *
   * @param chances the likeliest tasks
   * @param share how much of the text is a task's phrase, word for word
   * @param ofMethods the chance that it is about a method alone
   */
  record Match(Bag chances, float share, float ofMethods) {}

  final String[] names;

  /** Tasks by datasets: 2 where it is a dataset's first task, and 1 where it is another. */
  final Table datasets;

  final Table standards;

  private final Index index;
  private final int firstMethod;
  private final int[] taskOfPhrase;
  private final float[][] vectors;
  private final float[] lengths;
  private final float[] rarities;
  private final Map<String, List<Integer>> phrasesWith = new HashMap<>();
  private final Map<String, String> acronyms = new HashMap<>();

  Tasks(Artifacts artifacts, Index index) {
    this.index = index;
    names = artifacts.strings("tasks");
    firstMethod = artifacts.integers("first_method")[0];
    datasets = artifacts.table("task_datasets");
    standards = artifacts.table("task_standards");
    taskOfPhrase = artifacts.integers("phrase_tasks");
    vectors = artifacts.rows("phrase_vectors", taskOfPhrase.length);
    String[] phrases = artifacts.strings("phrases");
    rarities = new float[phrases.length];
    for (int phrase = 0; phrase < phrases.length; phrase++) {
      if (!isMethod(taskOfPhrase[phrase])) {
        noteAcronym(phrases[phrase], names[taskOfPhrase[phrase]]);
      }
      for (String stem : Stems.of(phrases[phrase])) {
        phrasesWith.computeIfAbsent(stem, it -> new ArrayList<>()).add(phrase);
        rarities[phrase] += index.rarity(stem);
      }
    }
    lengths = new float[names.length];
    for (int task = 0; index.embeddings != null && task < firstMethod; task++) {
      lengths[task] = index.embeddings.lengthOfEntries(datasets.row(task));
    }
  }

  boolean isMethod(int task) {
    return task >= firstMethod;
  }

  /** "NER" stands for its task, and the "KG" of "KG completion" for the words of its initials. */
  private void noteAcronym(String phrase, String task) {
    String[] words = phrase.split(" ", 2);
    if (!ACRONYM.matcher(words[0]).matches() || task.contains(words[0])) return;
    String acronym = words[0].toLowerCase(Locale.ROOT);
    String meant = words.length == 1 ? task : task.replace(" " + words[1], "");
    if (words.length == 1 || meant.replaceAll("(\\w)\\w*\\W?", "$1").equals(acronym)) {
      acronyms.put(acronym, meant);
    }
  }

  /** With tasks' names for their acronyms, which an encoder takes for the names of datasets. */
  String spelledOut(String text) {
    StringBuilder spelled = new StringBuilder();
    int copied = 0;
    for (Token token : Token.of(text)) {
      spelled.append(text, copied, token.start());
      spelled.append(acronyms.getOrDefault(token.lower(), token.written()));
      copied = token.end();
    }
    return spelled.append(text, copied, text.length()).toString();
  }

  /** {@code meaning} may be null. */
  Match match(Set<String> stems, Meaning meaning) {
    float[] had = new float[rarities.length];
    float[] shares = new float[names.length];
    float total = index.rarity(stems);
    for (String stem : stems) {
      List<Integer> phrases = phrasesWith.getOrDefault(stem, List.of());
      float rarity = index.rarity(stem);
      phrases.forEach(it -> had[it] += rarity);
      phrases.stream().map(it -> taskOfPhrase[it]).distinct().forEach(it -> shares[it] += rarity);
    }
    float[] worded = new float[names.length];
    float[] nearest = new float[names.length];
    float longest = 0;
    for (int phrase = 0; phrase < had.length; phrase++) {
      int task = taskOfPhrase[phrase];
      float part = had[phrase] > 0 ? had[phrase] / rarities[phrase] : 0;
      worded[task] = Math.max(worded[task], part * part);
      if (part > 0.999f && !isMethod(task)) longest = Math.max(longest, had[phrase]);
      if (meaning != null) {
        nearest[task] = Math.max(nearest[task], Vectors.dot(meaning.vector(), vectors[phrase]));
      }
    }
    float[] odds = new float[names.length + 1];
    float named = 0;
    for (int task = 0; task < firstMethod; task++) {
      named = Math.max(named, worded[task]);
      odds[task] =
          meaning == null
              ? BIAS + OF_WORDS_ALONE * worded[task]
              : BIAS
                  + OF_WORDS * worded[task]
                  + OF_PHRASE * nearest[task]
                  + OF_DATASETS * toDatasets(task, meaning, nearest[task]);
    }
    for (int method = firstMethod; method < names.length; method++) {
      odds[method] =
          METHOD_BIAS
              + OF_METHOD * (meaning == null ? worded[method] : nearest[method])
              + (total > 0 ? OF_SHARE * shares[method] / total : 0)
              + OF_A_TASK * named;
    }
    float[] chances = Arrays.copyOf(Vectors.softmax(odds, 1), names.length);
    Bag likeliest = Bag.top(chances, LIKELIEST, it -> true);
    double ofMethods = likeliest.map((it, chance) -> isMethod(it) ? chance : 0).total();
    float share = longest > 0 ? Math.min(1, longest / total) : 0;
    return new Match(likeliest, share, (float) ofMethods);
  }

  /** The cosine with the sum of its datasets' entries. */
  private float toDatasets(int task, Meaning meaning, float toPhrase) {
    if (lengths[task] == 0) return USUAL_NEARNESS * toPhrase;
    Bag own = datasets.row(task).map((d, weight) -> weight * meaning.toEntries()[d]);
    return (float) own.total() / lengths[task];
  }
}
