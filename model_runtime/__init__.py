"""Text to mentions and statements: layers, recipes, TransR, training and scoring."""
