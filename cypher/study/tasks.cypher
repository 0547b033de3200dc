CALL stopic.internal.tasks($version) YIELD tasks RETURN tasks
