"""The errors that stopic raises. Each message says what was wrong, where, and what to do."""


class StopicError(Exception):
    """The root of every error that stopic raises on purpose."""


class InputError(StopicError):
    """A corpus, a source or a bibliography cannot be read as it is."""


class QuestionError(StopicError):
    """A question cannot be answered as it was put."""


class NotTrainedError(StopicError):
    """The graph has no model yet."""


class DatabaseError(StopicError):
    """Neo4j cannot be installed, started, reached or used."""
