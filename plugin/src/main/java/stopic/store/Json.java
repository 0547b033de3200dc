package stopic.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** JSON that Python reads or writes too. Jackson comes with Neo4j. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** The numbers by which both languages read a text. */
  public static final JsonNode RULES = resource("rules");

  private Json() {}

  /** A table in the plugin's resources. */
  public static JsonNode resource(String name) {
    try (var file = Json.class.getResourceAsStream("/stopic/" + name + ".json")) {
      return MAPPER.readTree(file);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** The text as a tree, or as the maps and lists that a procedure can return. */
  public static <T> T parse(String text, Class<T> type) {
    try {
      return MAPPER.readValue(text, type);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
