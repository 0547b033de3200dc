package stopic;

import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.RelationshipType;

/** The labels and relationship types that the procedures read. See docs/graph.md. */
final class Schema {
  /** The newest layout that this plugin reads; FORMAT in connection.py. */
  static final long FORMAT = 1;

  static final Label GRAPH = Label.label("StopicGraph");
  static final Label MODEL = Label.label("StopicModel");
  static final Label WORK = Label.label("StopicPaper");
  static final Label PAPER = Label.label("Paper");
  static final Label DATASET = Label.label("StopicDataset");

  static final RelationshipType CITES = RelationshipType.withName("CITES");
  static final RelationshipType USES = RelationshipType.withName("USES");
  static final RelationshipType HOLDS = RelationshipType.withName("HOLDS");
  static final RelationshipType HAS_TOPIC = RelationshipType.withName("HAS_TOPIC");

  private Schema() {}
}
