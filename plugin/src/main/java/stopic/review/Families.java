package stopic.review;

/** Datasets that are named after one another, as CIFAR-10 and CIFAR-100 are. */
public final class Families {
  private static final int SHORTEST = 3;

  private Families() {}

  /** Whether two names begin with the same run of letters. */
  public static boolean areAlike(String one, String other) {
    int end = 0;
    while (end < one.length() && Character.isLetter(one.charAt(end))) {
      end++;
    }
    return end >= SHORTEST && begins(other, one, end) && !begins(one, "the", SHORTEST);
  }

  /** Whether a name is another's with an edition or a part added: "PASCAL VOC 2007". */
  static boolean isEdition(String name, String whole) {
    return name.length() > whole.length()
        && begins(name, whole, whole.length())
        && !Character.isLetterOrDigit(name.charAt(whole.length()));
  }

  private static boolean begins(String name, String start, int length) {
    return name.regionMatches(true, 0, start, 0, length)
        && (name.length() == length || !Character.isLetter(name.charAt(length)));
  }
}
