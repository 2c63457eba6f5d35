import gc

# The solvers keep millions of objects and make no cycles. At the usual threshold the collector
# would walk them over and over.
gc.set_threshold(100_000)
