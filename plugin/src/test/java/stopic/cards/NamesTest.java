package stopic.cards;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import stopic.Refusal;

class NamesTest {
  private static final List<Names.Entry> ENTRIES =
      List.of(
          new Names.Entry("boolq", "BoolQ", List.of()),
          new Names.Entry("cifar-10", "CIFAR-10", List.of("Tiny Ten")),
          new Names.Entry("cifar-100", "CIFAR-100", List.of("Shared")),
          new Names.Entry("conll", "CoNLL", List.of()),
          new Names.Entry("conll-plus", "CoNLL+", List.of()),
          new Names.Entry("superglue", "SuperGLUE", List.of("BoolQ", "Shared")));

  private final Names names =
      new Names(id -> ENTRIES.stream().anyMatch(it -> it.id().equals(id)), () -> ENTRIES);

  @Test
  void caseAndPunctuationDoNotMatterButPlusDoes() {
    assertEquals("cifar-10", names.one(" cifar 10"));
    assertEquals("cifar-10", names.one("tiny-ten"));
    assertEquals("conll-plus", names.one("CONLL +"));
  }

  @Test
  void ownNameComesBeforeAnotherDatasetsAlias() {
    assertEquals(List.of("boolq"), names.find("BoolQ"));
  }

  @Test
  void nameOfSeveralIsRefusedWithTheirIds() {
    assertEquals(
        "Several datasets are called 'shared'. Give one of these ids: cifar-100, superglue.",
        assertThrows(Refusal.class, () -> names.one("shared")).getMessage());
  }

  @Test
  void unknownNameGetsTheNearestOrNothing() {
    assertEquals(
        "No dataset is called 'cifar'. Did you mean cifar-10, cifar-100?", names.unknown("cifar"));
    assertEquals(
        "No dataset is called 'supergleu'. Did you mean superglue?", names.unknown("supergleu"));
    assertEquals("No dataset is called '%s'.", names.unknown("%s"));
    assertEquals(List.of(), names.find("--"));
  }
}
