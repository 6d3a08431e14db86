// Gives the `document` with `id` in `source`, or null. A graph that has samples has nothing else,
// so they need no source.
OPTIONAL MATCH (named:Document {kgId: toString(size(source)) + ':' + source + ':' + id})
OPTIONAL MATCH (sample:Document {kgId: '7:kg-demo:' + id})
WITH *, coalesce(named, sample) AS document
