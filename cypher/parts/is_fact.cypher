// Whether `edge`, between two entities, is a fact and not the user's own.
(edge.support IS NOT NULL AND edge.inferred IS NOT NULL AND edge.known IS NOT NULL)
