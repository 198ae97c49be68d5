import gc

from goldnote.kit.main import main

# A batch makes many hits and no cycles, so collecting often only wastes time.
gc.set_threshold(100_000)
main("ontology")
