"""What labelling tools export, as the JSON form of examples. One module reads one format."""
