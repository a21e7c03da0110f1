"""Scores the product's output against the truth that is kept with the corpus. The method is in docs/benchmarks.md."""
