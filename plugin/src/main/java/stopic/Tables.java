package stopic;

/** What the signals read of a version's snapshot. evidence.py says how each is made. */
final class Tables {
  final float[] recency, workIdf, focus, popularity, established;
  final Table uses, references, coupling, citers, introduces, mentions, together;
  final Table paperTerms, postings, descriptions, centroids, names;

  Tables(Parts parts) {
    recency = parts.floats("recency");
    workIdf = parts.floats("work_idf");
    focus = parts.floats("focus");
    popularity = parts.floats("popularity");
    established = parts.floats("established");
    uses = parts.table("uses");
    references = parts.table("references");
    coupling = parts.table("coupling");
    citers = parts.table("citers");
    introduces = parts.table("introduces");
    mentions = parts.table("mentions");
    together = parts.table("together");
    paperTerms = parts.table("paper_terms");
    postings = parts.table("postings");
    descriptions = parts.table("descriptions");
    centroids = parts.table("centroids");
    names = parts.table("name_datasets");
  }
}
