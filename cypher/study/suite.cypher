CALL stopic.internal.suite($version, $scores, $size) YIELD rows RETURN rows
