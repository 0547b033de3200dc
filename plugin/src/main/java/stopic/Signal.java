package stopic;

import java.util.Locale;

/** The kinds of evidence that the blend weighs. docs/ranking.md says what each measures. */
enum Signal {
  USED(Reason.USED),
  USED_CENTRAL(Reason.USED),
  COUPLED(Reason.COUPLED),
  COUPLED_RIDGE(Reason.COUPLED),
  CITERS(Reason.CITERS),
  CITERS_BEST(Reason.CITERS),
  REFERENCES(Reason.REFERENCES),
  INTRODUCED(Reason.INTRODUCED),
  MENTIONED(Reason.MENTIONED),
  PAPERS_SIMILAR(Reason.SIMILAR),
  PAPERS_DESCRIBED(Reason.DESCRIBED),
  PAPERS_TOPICS(Reason.TOPICS),
  TEXT_SIMILAR(Reason.SIMILAR),
  TEXT_CENTROID(Reason.SIMILAR),
  TEXT_DESCRIBED(Reason.DESCRIBED),
  NAMED(Reason.NAMED),
  TEXT_TOPICS(Reason.TOPICS),
  TOGETHER(Reason.TOGETHER),
  POPULAR(Reason.POPULAR),
  ESTABLISHED(Reason.POPULAR);

  /** What a user is told. Signals that measure one thing in two ways share a reason. */
  enum Reason {
    USED,
    COUPLED,
    CITERS,
    REFERENCES,
    INTRODUCED,
    MENTIONED,
    SIMILAR,
    DESCRIBED,
    NAMED,
    TOPICS,
    TOGETHER,
    POPULAR;

    final String label = name().toLowerCase(Locale.ROOT);
  }

  final Reason reason;

  Signal(Reason reason) {
    this.reason = reason;
  }
}
