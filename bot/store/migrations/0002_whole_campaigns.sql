-- A large commit that was cut short is finished in the format that it was made in.
DELETE FROM unapplied_parts;

-- An entry from an earlier format keeps its text for the log. Its buttons and its undo no longer work.
ALTER TABLE journal ADD COLUMN outdated INTEGER NOT NULL DEFAULT 1;

-- The campaigns whose documents are still in an earlier format. Each leaves as it is converted.
CREATE TABLE unconverted (campaign INTEGER PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO unconverted SELECT DISTINCT campaign, 1 FROM documents;

-- Most commits delete nothing and undo nothing, and need not pay for either.
DROP TRIGGER apply_changes;
CREATE TRIGGER apply_writes INSTEAD OF INSERT ON applying BEGIN
    INSERT INTO documents
        SELECT NEW.campaign, json_extract(value, '$[0]'), json_extract(value, '$[2]')
        FROM json_each(NEW.changes) WHERE json_type(value, '$[2]') <> 'null'
        ON CONFLICT (campaign, key) DO UPDATE SET value = excluded.value;
END;
CREATE TRIGGER apply_deletions INSTEAD OF INSERT ON applying WHEN instr(NEW.changes, 'null]') BEGIN
    DELETE FROM documents WHERE campaign = NEW.campaign AND key IN (
        SELECT json_extract(value, '$[0]') FROM json_each(NEW.changes) WHERE json_type(value, '$[2]') = 'null'
    );
END;

DROP TRIGGER commit_entry;
CREATE TRIGGER commit_entry AFTER INSERT ON journal BEGIN
    INSERT INTO applying VALUES (NEW.campaign, NEW.changes);
END;
CREATE TRIGGER mark_undone AFTER INSERT ON journal WHEN NEW.undoes IS NOT NULL BEGIN
    UPDATE journal SET undone = 1 WHERE id = NEW.undoes;
END;
