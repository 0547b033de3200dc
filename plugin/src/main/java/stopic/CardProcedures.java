package stopic;

import java.util.Map;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;
import stopic.cards.Card;
import stopic.cards.Catalogue;
import stopic.cards.Names;
import stopic.graph.Corrections;
import stopic.question.Options;
import stopic.store.Model;

/** The public procedure about one dataset. */
public class CardProcedures {
  @Context public Transaction tx;

  /** The card is null if the live model has none for the dataset. */
  public record Profile(Node dataset, Map<String, Object> card) {}

  /** Refuses an unknown name, and offers the nearest. */
  @Procedure(name = "stopic.profile", mode = Mode.READ)
  @Description("A dataset's card, by its id, name or alias.")
  public Stream<Profile> profile(@Name("name") String name) {
    if (name == null || name.isBlank()) {
      throw new Refusal("Name a dataset.");
    }
    Catalogue catalogue = Model.live(tx).catalogue;
    String id = new Names(tx).one(Options.limited("name", name));
    Integer row = catalogue.rows.get(id);
    Card card = row == null ? null : catalogue.card(row);
    return Stream.of(
        new Profile(Corrections.dataset(tx, id), card == null ? null : card.asMap(tx)));
  }
}
