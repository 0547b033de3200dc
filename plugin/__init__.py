"""The sources of the Java procedures, and the Maven file that names the server."""
