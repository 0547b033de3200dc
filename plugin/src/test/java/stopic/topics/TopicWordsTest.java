package stopic.topics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;
import stopic.SmallGraph;
import stopic.models.Bag;

class TopicWordsTest {
  /** Each of two topics is made of one word. */
  private final TopicWords topics =
      new TopicWords(
          new SmallGraph()
              .integers("vocabulary", 0, 1)
              .floats("topic_words", 1, 0, 0, 1)
              .artifacts());

  @Test
  void topicsShareTheTextAsTheirWordsDo() {
    float[] shares = topics.of(new Bag(new int[] {0, 1, 2}, new float[] {3, 1, 5}));
    assertArrayEquals(new float[] {.76f / 1.02f, .26f / 1.02f}, shares, 1e-6f);
  }

  @Test
  void textsWithNoWordOfTheTopicsHaveNone() {
    assertNull(topics.of(new Bag(new int[] {2}, new float[] {1})));
  }
}
