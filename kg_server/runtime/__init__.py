"""What runs behind the service: the batcher, the worker and the jobs."""
