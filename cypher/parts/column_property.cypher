// The property that holds the user's column `column`.
column + CASE WHEN column =~ '(?s)(id|source|text|kg[A-Z].*)_*' THEN '_' ELSE '' END
