-- 0 holds the seat, 1 asks for it, 2 held one earlier. For those, `seat` is a place in the record's `former` list.
ALTER TABLE people RENAME COLUMN applying TO role;
