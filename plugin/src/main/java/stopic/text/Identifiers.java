package stopic.text;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DOIs and arXiv ids, as identifiers.py spells them. Both are held to one table of cases. */
public final class Identifiers {
  private static final int LONGEST = 1_000;
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern LATEX =
      Pattern.compile("\\\\(?:url|href|path|texttt)(?=\\{)|[\\\\{}]");
  private static final Pattern DOI =
      Pattern.compile(
          "((?:://|www\\.)\\S*?)?(?<![\\w.])(?:doi\\.?)?(10\\.\\d{4,9}(?:\\.\\d+)*+/[^\\s\"“”]+)");
  private static final String LINK_TAIL =
      "(/(full|abstract|e?pdf|html|meta|fulltext(\\.html)?)|\\.full|\\.pdf)+/?$";
  private static final String ID =
      "(?:(\\d{4}\\.\\d{4,5})|(cs|math|stat|physics|nlin|[a-z]{1,5}-[a-z]{2,4})"
          + "(?:\\.[a-z]{2})?(/\\d{7}))(?:v\\d+)?(?!\\d)";
  private static final Pattern BARE =
      Pattern.compile("(?:abs/)?" + ID + "(?:\\.pdf| ?\\[[\\w.-]+\\])?[.,;]?");
  private static final Pattern MARKED =
      Pattern.compile(
          "(?:(?:arxiv|alphaxiv)\\.org/(?:abs|pdf|html|format|overview)/"
              + "|(?:huggingface|hf)\\.co/papers/"
              + "|(?:arxiv|corr)(?:[ -](?:preprint|e-?prints?|id))?[\\s:.,/]{0,3}"
              + "(?:vol\\. )?(?:abs/)?)"
              + ID);

  private Identifiers() {}

  /** The first DOI in the text, without the link or the sentence around it; or null. */
  public static String doi(String text) {
    Matcher found = DOI.matcher(plain(text));
    if (!found.find()) return null;
    String name = unpunctuated(found.group(2));
    if (found.group(1) != null) name = name.split("[?#&]")[0].replaceFirst(LINK_TAIL, "");
    name = unpunctuated(name).replaceFirst("^(10\\.1101/[\\d.]+)v\\d+$", "$1");
    return name.contains("/") ? name : null;
  }

  /** The arXiv id that the text is, or names as one, without its version; or null. */
  public static String arxiv(String text) {
    String plain = plain(text);
    Matcher found = BARE.matcher(plain);
    if (!found.matches() && !found.usePattern(MARKED).find(0)) return null;
    return found.group(1) != null ? found.group(1) : found.group(2) + found.group(3);
  }

  private static String plain(String text) {
    String decoded =
        ESCAPES
            .matcher(text.substring(0, Math.min(text.length(), LONGEST)))
            .replaceAll(
                it ->
                    Matcher.quoteReplacement(
                        URLDecoder.decode(it.group(), StandardCharsets.UTF_8)));
    String lower = decoded.toLowerCase(Locale.ROOT).replace("\\textunderscore", "_");
    return LATEX.matcher(lower).replaceAll("").strip();
  }

  /** Drops what ends a sentence, but keeps a bracket that the DOI itself opened. */
  private static String unpunctuated(String name) {
    char last = name.charAt(name.length() - 1);
    int bracket = ")]>".indexOf(last);
    boolean stray =
        bracket < 0
            ? ".,;:'’`/".indexOf(last) >= 0
            : count(name, last) > count(name, "([<".charAt(bracket));
    return stray ? unpunctuated(name.substring(0, name.length() - 1)) : name;
  }

  private static long count(String text, char wanted) {
    return text.chars().filter(it -> it == wanted).count();
  }
}
