"""Text to mentions and statements: layers, recipes, TransR, training and scoring."""

import gc
import os

# ONNX Runtime and Hugging Face report their use by default. These count only before their import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

# By default, torch's threads wait for each other by spinning for milliseconds. Beside one busy
# program, that makes training seven times as slow. These count only before torch is imported.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    os.environ["OMP_WAIT_POLICY"] = "PASSIVE"

# A full collection walks all of torch and transformers. At Python's own rate, that takes a tenth
# of the time to read orders.
gc.set_threshold(*gc.get_threshold()[:2], 200)
