"""Cross-validate several models on the same splits."""
