// Gives the `document` with `id` in `source`, or null. A graph that has samples has nothing else,
// so they need no source.
OPTIONAL MATCH (named:Document {kgId: toString(size(source)) + ':' + source + ':' + id})
OPTIONAL MATCH (sample:Document {kgId:
  //include sample_prefix
  + id})
WITH *, coalesce(named, sample) AS document
