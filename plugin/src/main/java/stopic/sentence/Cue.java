package stopic.sentence;

import java.util.regex.Pattern;

/** The ways in which English rules out what follows. The first that matches at a place counts. */
enum Cue {
  /** "Alternatives to X": X goes, but its use still says what the asker works on. */
  REPLACING(
      "(?:alternatives?|replacements?|substitutes?|successors?) (?:to|for|of)|instead of"
          + "|in place of|in addition to|already (?:us(?:e|ed|ing)|ha(?:ve|d)|tried|know|got"
          + "|(?:train|evaluat|test)ed)|(?:harder|newer|bigger|larger|smaller|better|cleaner"
          + "|more \\w+) than"),
  /** It rules out a subject too, as in "but no movie reviews". */
  FIRM(
      "(?:but|and|[,;:(]) ?(?:please )?(?:not(?! only| just)|no)|other than|rather than"
          + "|except(?: for)?|exclud(?:e|ing)|(?:apart|aside) from|besides|nothing|neither"
          + "|anything but|(?:that|which) (?:(?:is|are|do|does) not|(?:is|are|do|does)n['’]?t)"
          + "|not (?:from|about|based on|including|interested in)|(?:tired|sick|bored) (?:of|with)"
          + "|(?:can ?not|can['’]?t|do not|don['’]?t|won['’]?t|must not|not allowed to)"
          + " (?:want to use|use|want|need|include|suggest|recommend)|(?<=^|[,;.] )(?:avoid|skip)"
          + "|leave out"),
  /** Too common before other things ("without labels") to rule out more than a known phrase. */
  SOFT("not(?! only| just)|no|non|nor|never|without|beyond|avoid(?:ing)?|skip|minus");

  /** After a dataset's name, anywhere: the asker has it and wants others. */
  static final Pattern WANTS_OTHERS =
      words(
          "(?:what|something|anything) (?:else|different|other|new(?:er)?|harder|next)"
              + "|(?:different|other|another|more|additional|alternative|further)(?: \\w+)?"
              + " (?:data ?sets?|sets?|benchmarks?|corpus|corpora|options?|ones?)"
              + "|alternatives|any others?");

  /** Straight after a dataset's name. */
  static final Pattern DISMISSES =
      words(
          "(?:is|are|was|were|has been|have been|seems?|got) (?:now |already |far |much )?"
              + "(?:too \\w+|saturated|solved|overused|retracted|withdrawn|excluded|banned"
              + "|off[ -]limits|ruled out|not (?:an option|allowed|available|enough|suitable))"
              + "|(?:won['’]?t|will not|doesn['’]?t|does not) (?:do|work|fit)");

  /** Why something is ruled out. That says nothing of what is wanted. */
  static final Pattern EXPLAINS = words("(?:since|because|as (?:it|they))\\b[^,;.]*");

  /** Words that only say that this is a request. They blur its meaning. */
  static final Pattern ASKS =
      words(
          "(?:(?:i|we)(?:['’](?:m|re|d)| am| are| would)? )(?:need|want|like|look(?:ing)? for"
              + "|work(?:ing)? on)(?: to(?: use)?)?|looking for|(?:are|is) there(?: any| a)?"
              + "|(?:can|could) you (?:recommend|suggest|find)|please"
              + "|(?-i:data ?sets?|[Bb]enchmarks?|Datasets?(?= for))(?: for| on| about)?");

  final Pattern pattern;

  Cue(String ways) {
    pattern = words(ways);
  }

  private static Pattern words(String ways) {
    return Pattern.compile(
        "(?:\\b|(?=[,;:(]))(?:" + ways.replace(" ?", "\\s*").replace(" ", "\\s") + ")\\b",
        Pattern.CASE_INSENSITIVE);
  }
}
