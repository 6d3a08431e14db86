// Whether `scoped` would give `document`.
$since <= document.kgDay <= $until AND
//include on_asset
