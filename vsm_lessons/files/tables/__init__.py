"""CSV, TSV, JSON and xlsx files as tables."""
