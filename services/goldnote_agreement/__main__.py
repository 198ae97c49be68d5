import gc

from goldnote.kit.main import main

# Reading a corpus makes millions of objects and no cycles. At the usual threshold, looking for
# cycles takes three quarters of the time.
gc.set_threshold(100_000)
main("agreement")
