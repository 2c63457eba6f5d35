"""Makes the package's two networks: `python build.py train engine` and `train estimator`."""
