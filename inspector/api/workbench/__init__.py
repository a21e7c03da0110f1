"""The app without its screen: a list of files that is checked in the background, and the work done on them."""
