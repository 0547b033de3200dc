"""What is kept of a model: its versions and their artifacts, and backups of a home."""
