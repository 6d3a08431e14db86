// What the keys of the demo's samples begin with.
'7:kg-demo:'
