"""Runs in neo4j-graphrag's environment: writes the graph on standard input, and prints seconds."""

import asyncio
import json
import sys
import time

from neo4j import GraphDatabase
from neo4j_graphrag.components.kg_writer import Neo4jWriter
from neo4j_graphrag.components.types import Neo4jGraph

if __name__ == "__main__":
    given = json.load(sys.stdin)
    server, graph = given["server"], Neo4jGraph(**given["graph"])
    with GraphDatabase.driver(server["uri"], auth=(server["user"], server["password"])) as driver:
        writer = Neo4jWriter(driver, server["database"])
        start = time.perf_counter()
        result = asyncio.run(writer.run(graph))
        if result.status != "SUCCESS":
            sys.exit(str(result))
        print(time.perf_counter() - start)
