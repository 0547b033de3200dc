package stopic;

/** Why a question cannot be answered. Clients find the message by this class's name. */
public class Refusal extends RuntimeException {
  public Refusal(String format, Object... arguments) {
    super(String.format(format, arguments), null, false, false);
  }

  public static final class NotTrained extends Refusal {
    public NotTrained() {
      super("There is no model yet. Run `stopic build CORPUS`, or `stopic train` after ingesting.");
    }
  }
}
