import gc

from goldnote.kit.main import main

# Graphs are many small objects with no cycles, which the default collector rescans without end.
gc.set_threshold(100_000)
main("suggest")
