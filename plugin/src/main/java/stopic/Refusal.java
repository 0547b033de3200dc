package stopic;

/** Why a question cannot be answered. Clients find the message by this class's name. */
class Refusal extends RuntimeException {
  Refusal(String format, Object... arguments) {
    super(String.format(format, arguments), null, false, false);
  }

  static final class NotTrained extends Refusal {
    NotTrained() {
      super("There is no model yet. Run `stopic build CORPUS`, or `stopic train` after ingesting.");
    }
  }
}
