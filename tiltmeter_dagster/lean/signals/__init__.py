"""One module for each signal. It declares a step with `is_signal=True` that returns a `Signal`."""
