"""The `kg` command. Each module imports its heavy libraries only when a command needs them."""
