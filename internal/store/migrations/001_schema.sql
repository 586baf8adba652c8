-- One schema serves SQLite and PostgreSQL. Times are Unix milliseconds.
-- A "home" is what records belong to: a server that the bot has joined, or
-- else the channel. A shard key is a server's id >> 22, or 0 outside servers.

-- +goose Up
CREATE TABLE matches (
    id         TEXT PRIMARY KEY,
    home_id    TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    shard_key  BIGINT NOT NULL,
    venue      TEXT NOT NULL,
    solo_id    TEXT NOT NULL, -- the player of a solo game, or ''
    variant    TEXT NOT NULL, -- a built-in's name, or house rules as JSON
    state      TEXT NOT NULL, -- JSON that names nobody
    version    BIGINT NOT NULL,
    deadline   BIGINT NOT NULL, -- 0 while a bout waits for its card
    ended_at   BIGINT
);
CREATE INDEX matches_running ON matches (channel_id, solo_id) WHERE ended_at IS NULL;
CREATE INDEX matches_due ON matches (deadline) WHERE ended_at IS NULL;
CREATE INDEX matches_home ON matches (home_id);

CREATE TABLE tournaments (
    id         TEXT PRIMARY KEY,
    home_id    TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    shard_key  BIGINT NOT NULL,
    venue      TEXT NOT NULL,
    variant    TEXT NOT NULL,
    state      TEXT NOT NULL,
    version    BIGINT NOT NULL,
    due        BIGINT, -- when its lobby expires or its card needs an edit
    ended_at   BIGINT
);
CREATE UNIQUE INDEX tournaments_running ON tournaments (channel_id) WHERE ended_at IS NULL;
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE INDEX tournaments_home ON tournaments (home_id);

-- Who sits where in a match or tournament. Kept apart from the state, so
-- that forgetting a person is deleting rows.
CREATE TABLE seats (
    game_id TEXT NOT NULL,
    seat    BIGINT NOT NULL, -- -1 for the host
    user_id TEXT NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX seats_user ON seats (user_id, game_id);

CREATE TABLE players (
    user_id TEXT NOT NULL,
    home_id TEXT NOT NULL,
    name    TEXT NOT NULL,
    record  TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, home_id)
);
CREATE INDEX players_home ON players (home_id, user_id);

CREATE TABLE totals (
    user_id    TEXT NOT NULL,
    home_id    TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    won        BIGINT NOT NULL,
    lost       BIGINT NOT NULL,
    drawn      BIGINT NOT NULL,
    PRIMARY KEY (user_id, home_id, channel_id)
);
CREATE INDEX totals_ranked ON totals (home_id, channel_id, won DESC, lost, user_id);

-- Each pair has two rows, one from either side.
CREATE TABLE rivalries (
    user_id  TEXT NOT NULL,
    home_id  TEXT NOT NULL,
    rival_id TEXT NOT NULL,
    won      BIGINT NOT NULL,
    lost     BIGINT NOT NULL,
    drawn    BIGINT NOT NULL,
    PRIMARY KEY (user_id, home_id, rival_id)
);
CREATE INDEX rivalries_rival ON rivalries (rival_id);

CREATE TABLE ratings (
    user_id TEXT NOT NULL,
    home_id TEXT NOT NULL,
    rating  BIGINT NOT NULL,
    month   TEXT NOT NULL,   -- of the last rated match, as 2027-01
    gain    BIGINT NOT NULL, -- in that month
    history TEXT NOT NULL,   -- JSON: the latest ratings
    PRIMARY KEY (user_id, home_id)
);
CREATE INDEX ratings_ranked ON ratings (home_id, rating DESC, user_id);
CREATE INDEX ratings_month ON ratings (home_id, month, gain DESC, user_id);

-- The matches that count toward a pair's daily limit, from either side.
CREATE TABLE rated_matches (
    user_id    TEXT NOT NULL,
    home_id    TEXT NOT NULL,
    match_id   TEXT NOT NULL,
    rival_id   TEXT NOT NULL, -- '' once forgotten
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, home_id, match_id)
);
CREATE INDEX rated_matches_rival ON rated_matches (rival_id);

-- What the learning computer knows of a player.
CREATE TABLE memories (
    user_id TEXT NOT NULL,
    home_id TEXT NOT NULL,
    variant TEXT NOT NULL,
    memory  BYTEA NOT NULL,
    PRIMARY KEY (user_id, home_id, variant)
);
CREATE INDEX memories_home ON memories (home_id);

CREATE TABLE variants (
    home_id TEXT NOT NULL,
    folded  TEXT NOT NULL, -- the name as it is looked up
    name    TEXT NOT NULL,
    draft   TEXT NOT NULL, -- JSON: the text as the admin typed it
    variant TEXT NOT NULL, -- JSON: the parsed rules
    PRIMARY KEY (home_id, folded)
);

-- Refused house rules, kept for the Fix button.
CREATE TABLE drafts (
    id         TEXT PRIMARY KEY,
    replaces   TEXT NOT NULL,
    draft      TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- Whom a member's challenges may not ping yet.
CREATE TABLE pings (
    user_id    TEXT NOT NULL,
    rival_id   TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, rival_id)
);

-- Commands already carried out, should Discord deliver one again.
CREATE TABLE receipts (
    id         TEXT PRIMARY KEY,
    match_id   TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE servers (
    id        TEXT PRIMARY KEY,
    shard_key BIGINT NOT NULL,
    left_at   BIGINT
);

-- When each of Discord's identify buckets is next free, for all processes.
CREATE TABLE identifies (
    bucket  BIGINT PRIMARY KEY,
    free_at BIGINT NOT NULL
);
