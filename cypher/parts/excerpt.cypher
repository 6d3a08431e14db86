// The beginning of the text of `document`.
left(document.text, 300) + CASE WHEN size(document.text) > 300 THEN '…' ELSE '' END
