"""Which code made a text."""

# Raise it in each release that reads any document differently. It is in every manifest and every cache key, so
# archived books become stale and cached results are made again. Format version 1 had none, and counts as 1.
EXTRACTOR_VERSION = 2
