"""Two Ray nodes on loopback. It prints their address, and kills the second when given a line."""

import os
import sys

os.environ |= {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
os.environ |= {"RAY_TMPDIR": sys.argv[1]}

from ray._private.node import Node
from ray.cluster_utils import Cluster

# Ray starts this process even with the dashboard and usage reports off, and it asks the cloud
# providers' metadata addresses where it runs.
assert callable(Node.start_api_server)
Node.start_api_server = lambda *_, **__: None

node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 400 << 20}
cluster = Cluster()
quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
cluster.add_node(**node, include_dashboard=False, _system_config=quick)
second = cluster.add_node(**node)
print(cluster.address, flush=True)
for _ in sys.stdin:
    cluster.remove_node(second, allow_graceful=False)
    print("killed", flush=True)
cluster.shutdown()
