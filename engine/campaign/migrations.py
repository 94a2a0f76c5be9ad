"""The campaign file's format. Migration N takes a file from version N − 1 to version N.

A released migration never changes. Each version, a new one too, has a file in tests/data.
"""

APPLICATION_ID = int.from_bytes(b"Bone", "big")

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE meta (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE settings (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE casters (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE snapshots (id INTEGER PRIMARY KEY, body TEXT NOT NULL UNIQUE)",
        """CREATE TABLE log (
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            secret INTEGER NOT NULL,
            caster_id TEXT NOT NULL,
            outcome TEXT NOT NULL,
            words TEXT NOT NULL,
            rules_id INTEGER REFERENCES snapshots (id),
            payload TEXT NOT NULL
        )""",
    ),
    ("CREATE TABLE in_play (id TEXT PRIMARY KEY, body TEXT NOT NULL)",),
    (
        "CREATE TABLE revisions (id TEXT NOT NULL)",
        "INSERT INTO revisions SELECT body FROM meta WHERE id = 'revision'",
        "REPLACE INTO meta SELECT 'last_entry_id', coalesce(max(id), 0) FROM log",
        # An effect knew its cast only by its caster and time, and its factor by its key's end.
        """CREATE TEMP TABLE origins AS
            SELECT id, caster_id, json_extract(payload, '$.time') AS time FROM log
            WHERE kind != 'event' AND json_valid(payload) AND time IN (
                SELECT json_extract(body, '$.time') FROM in_play WHERE json_valid(body)
            )""",
        """UPDATE in_play SET body = json_set(
            body,
            '$.cast_id', (
                SELECT coalesce(max(origins.id), 0) FROM origins
                WHERE time = json_extract(body, '$.time')
                AND caster_id = json_extract(body, '$.caster_id')
            ),
            '$.factor', CASE WHEN json_extract(body, '$.potency')
                THEN CAST(substr(id, -1) AS INTEGER) END
        ) WHERE json_valid(body) AND json_extract(body, '$.kind') = 'effect'""",
        "DROP TABLE origins",
        """UPDATE casters SET body = json_set(body, '$.is_gms', json('true'))
            WHERE json_valid(body) AND json_extract(body, '$.secret')""",
        "CREATE TABLE chapters (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
        """CREATE TEMP TABLE times AS SELECT id, json_extract(payload, '$.time') AS time
            FROM log WHERE json_valid(payload)""",
        # An evening starts after six quiet hours.
        """INSERT INTO chapters
            SELECT 'evening ' || id, json_object('kind', 'evening', 'first_id', id, 'time', time)
            FROM (SELECT id, time, time - lag(time) OVER (ORDER BY id) AS gap FROM times)
            WHERE gap IS NULL OR gap >= 21600""",
        "REPLACE INTO meta SELECT 'changed_at', coalesce(max(time), 0) FROM times",
        "DROP TABLE times",
        """CREATE INDEX improvised ON log (caster_id, id)
            WHERE instr(payload, '"improvised":true')""",
    ),
    (
        """UPDATE log SET payload = json_set(
            payload, '$.uid', 'entry ' || id, '$.pool', json_array_length(payload, '$.dice')
        ) WHERE json_valid(payload) AND kind IN ('talents', 'matrix')""",
        """UPDATE in_play SET body = json_set(
            body, '$.uid', 'open ' || id, '$.pool', json_array_length(body, '$.dice')
        ) WHERE json_valid(body) AND json_extract(body, '$.kind') = 'matrix'""",
        # Casters come to share one copy of each game, as the log's entries do.
        """INSERT OR IGNORE INTO snapshots (body)
            SELECT json_extract(body, '$.rules') FROM casters WHERE json_valid(body)""",
        """UPDATE casters SET body = json_set(json_remove(body, '$.rules'), '$.rules_id', (
            SELECT id FROM snapshots WHERE snapshots.body = json_extract(casters.body, '$.rules')
        )) WHERE json_valid(body)""",
        # Format 3 worked out what players are told from the casters as they stood. That is kept.
        """CREATE TEMP TABLE hidden AS
            SELECT id FROM casters WHERE json_valid(body) AND json_extract(body, '$.secret')""",
        """INSERT INTO hidden SELECT value FROM settings, json_each(body, '$.buried')
            WHERE json_valid(body) AND value NOT IN (SELECT id FROM casters)""",
        """CREATE TEMP TABLE party AS SELECT id FROM casters
            WHERE json_valid(body) AND json_extract(body, '$.is_gms') IS NOT 1
            AND id NOT IN hidden""",
        """UPDATE log SET payload = json_set(payload, '$.told', json_object(
            'name', CASE WHEN caster_id IN hidden THEN ''
                ELSE json_extract(payload, '$.caster') END,
            'detail', CASE WHEN caster_id IN party THEN 'all' ELSE 'outline' END
        )) WHERE json_valid(payload)""",
        """UPDATE in_play SET body = json_set(body, '$.told', json_object(
            'name', CASE WHEN json_extract(body, '$.caster_id') IN hidden THEN ''
                ELSE json_extract(body, '$.caster') END,
            'detail', CASE WHEN json_extract(body, '$.caster_id') IN party THEN 'all'
                WHEN json_extract(body, '$.stage') IN ('declared', 'chanting') THEN 'no spell'
                ELSE 'outline' END
        )) WHERE json_valid(body)""",
        """UPDATE in_play
            SET body = json_set(body, '$.secret', json('true'), '$.is_kept_secret', json('true'))
            WHERE json_valid(body) AND json_extract(body, '$.kind') = 'effect'
            AND json_extract(body, '$.caster_id') IN hidden""",
        "UPDATE settings SET body = json_remove(body, '$.buried') WHERE json_valid(body)",
        """UPDATE settings SET body = json_set(body, '$.game', CASE
            WHEN json_type(body, '$.game.rules') = 'object' THEN json_extract(body, '$.game.rules')
            ELSE 'Spell Matrix' END
        ) WHERE json_valid(body) AND json_type(body, '$.game') = 'object'""",
        "DROP TABLE hidden",
        "DROP TABLE party",
        "CREATE TABLE encounters (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
    ),
)

FORMAT_VERSION = len(MIGRATIONS)
