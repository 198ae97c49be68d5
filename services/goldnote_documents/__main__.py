import gc

from goldnote.kit.main import main

# Reading graphs makes many objects and no cycles, so collecting often only wastes time.
gc.set_threshold(100_000)
main("documents")
