-- A campaign is JSON documents under path-like keys.
CREATE TABLE documents (
    campaign INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
) WITHOUT ROWID;

-- One row per action. The short columns come first, so that a scan need not read the long ones.
CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    id INTEGER NOT NULL UNIQUE,
    campaign INTEGER NOT NULL,
    place INTEGER NOT NULL,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    pressed_on INTEGER,
    pressed TEXT,
    undoes INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    undelivered INTEGER NOT NULL DEFAULT 0,
    purge BLOB,
    request BLOB NOT NULL,
    outcome BLOB NOT NULL,
    dice BLOB NOT NULL,
    reads BLOB NOT NULL,
    changes TEXT NOT NULL  -- [[key, before, after], ...], with null where there is no document
);
CREATE INDEX journal_by_campaign ON journal (campaign, position, kind);
CREATE INDEX journal_undelivered ON journal (campaign) WHERE undelivered;
CREATE INDEX journal_purges ON journal (campaign) WHERE purge IS NOT NULL;

-- A large action's changes, cut up so that no single write holds the database for long.
-- They count from the moment that their journal row exists.
CREATE TABLE parts (
    entry INTEGER NOT NULL,
    number INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (entry, number)
);
CREATE TABLE unapplied_parts (
    entry INTEGER NOT NULL,
    number INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    PRIMARY KEY (entry, number)
) WITHOUT ROWID;

-- Inserting a list of changes here applies it.
CREATE VIEW applying (campaign, changes) AS SELECT NULL, NULL;
CREATE TRIGGER apply_changes INSTEAD OF INSERT ON applying BEGIN
    DELETE FROM documents WHERE campaign = NEW.campaign AND key IN (
        SELECT json_extract(value, '$[0]') FROM json_each(NEW.changes) WHERE json_type(value, '$[2]') = 'null'
    );
    INSERT OR REPLACE INTO documents
        SELECT NEW.campaign, json_extract(value, '$[0]'), json_extract(value, '$[2]')
        FROM json_each(NEW.changes) WHERE json_type(value, '$[2]') <> 'null';
END;

-- So a commit is one statement, which is atomic with no transaction to share or leave open.
CREATE TRIGGER commit_entry AFTER INSERT ON journal BEGIN
    INSERT INTO applying VALUES (NEW.campaign, NEW.changes);
    UPDATE journal SET undone = 1 WHERE id = NEW.undoes;
END;

CREATE TRIGGER stage_part AFTER INSERT ON parts BEGIN
    INSERT INTO unapplied_parts VALUES (NEW.entry, NEW.number, NEW.campaign);
END;

CREATE TRIGGER apply_part AFTER DELETE ON unapplied_parts BEGIN
    INSERT INTO applying SELECT campaign, changes FROM parts
        WHERE entry = OLD.entry AND number = OLD.number AND EXISTS (SELECT 1 FROM journal WHERE id = OLD.entry);
    DELETE FROM parts
        WHERE entry = OLD.entry AND number = OLD.number AND NOT EXISTS (SELECT 1 FROM journal WHERE id = OLD.entry);
END;
