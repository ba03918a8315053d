"""Choose the test that suits an experiment, run it, and say what to beware of."""
