"""The results of the evaluation and the experiments, as they are shipped and shown."""
