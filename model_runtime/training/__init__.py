"""From examples to a calibrated model."""
