// A dataset's card, by its id, name or alias.
CALL stopic.profile("SQuAD") YIELD card
RETURN card.name AS dataset, card.summary AS summary, card.warning AS warning,
  card.paper.title AS paper, [other IN card.used_with | other.name] AS used_with
