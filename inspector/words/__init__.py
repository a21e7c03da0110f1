"""Word statistics: which words count, the files of a corpus, and a word in its context."""
