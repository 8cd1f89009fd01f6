-- A large commit that was cut short is finished in the format that it was made in.
DELETE FROM unapplied_parts;

-- An entry from an earlier format keeps its text for the log. Its buttons and its undo no longer work.
ALTER TABLE journal ADD COLUMN outdated INTEGER NOT NULL DEFAULT 1;

-- The campaigns whose documents are still in an earlier format. Each leaves as it is converted.
CREATE TABLE unconverted (campaign INTEGER PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO unconverted SELECT DISTINCT campaign, 1 FROM documents;
