"""Plain, typed, picklable values that the other layers pass to each other."""
