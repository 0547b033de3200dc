"""Sources of papers. Each yields records, and `merging` alone turns records into a corpus."""
