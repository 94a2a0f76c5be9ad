"""The campaign file's format. Migration N takes a file from version N − 1 to version N.

A released migration never changes. A new one needs a file of the version before it in tests/data.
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
)

FORMAT_VERSION = len(MIGRATIONS)
