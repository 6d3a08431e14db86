// Whether `document` is on the asset that was asked for, or names it.
($tags IS NULL OR document.kgAsset IN $tags OR ($naming <> [] AND document.kgId IN $naming))
