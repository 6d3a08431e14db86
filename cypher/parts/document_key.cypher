toString(size($source)) + ':' + $source + ':' + id
