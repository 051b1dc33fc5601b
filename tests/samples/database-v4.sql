-- Schema version 4: a club made with the id "sample", with a match, a removed one, a merge and two seasons.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
CREATE TABLE club_matches (
	code VARCHAR NOT NULL,
	match_id VARCHAR NOT NULL,
	sender VARCHAR NOT NULL,
	version BIGINT NOT NULL,
	summary TEXT,
	record TEXT,
	PRIMARY KEY (code, match_id),
	FOREIGN KEY(code) REFERENCES clubs (code)
);
INSERT INTO "club_matches" VALUES('FHPANE','one','e548a7f5144272aab59b6a2a862606c570836f6dd7db9d273db342f5605442b8',0,'{"id":"one","started":"2026-01-01T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,0],"target":150,"games":1,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"one","started":"2026-01-01T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('FHPANE','two','e548a7f5144272aab59b6a2a862606c570836f6dd7db9d273db342f5605442b8',0,NULL,NULL);
CREATE TABLE clubs (
	code VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	links VARCHAR NOT NULL,
	settings TEXT NOT NULL,
	version INTEGER NOT NULL,
	size INTEGER NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "clubs" VALUES('FHPANE','Tuesday club','21e72724add7bf3b843d438b8bea3bcb3a5cb661bfc9214a35f852e38f690001','29ca084c5b37882172d257a7416d2ac6bb695590985d87373ac9c0d655fcd45b','{"players":[{"name":"Tito","known_as":["Cruz"],"listed":true}],"seasons":[1700000000]}',4,241,1.79823028426631355281e+09);
CREATE TABLE codes (
	code VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	owner VARCHAR NOT NULL,
	request VARCHAR NOT NULL,
	body VARCHAR NOT NULL,
	at DOUBLE NOT NULL,
	PRIMARY KEY (code),
	CONSTRAINT one_code_a_request UNIQUE (request)
);
INSERT INTO "codes" VALUES('FHPANE','club','426af7bb991578f263f4af7099a01807796e2495deac2938ce8c08d4464d2438','0b86b94cf9d4a45955b561cb54fd8806','d811dfaa976a44faded2e033bcce987f',1.79823028407862210275e+09);
CREATE TABLE scores (
	code VARCHAR NOT NULL,
	token VARCHAR NOT NULL,
	version BIGINT NOT NULL,
	"view" TEXT,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
CREATE TABLE secrets (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('tokens','8bf391b75a0e03fdabedab465f1f4a165613f4fbb7306d042de4c8f76a20bcbc');
CREATE TABLE table_changes (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	at DOUBLE NOT NULL,
	deadline DOUBLE,
	events TEXT NOT NULL,
	turn TEXT NOT NULL,
	setup TEXT,
	request VARCHAR,
	body VARCHAR,
	PRIMARY KEY (code, version),
	CONSTRAINT one_change_a_request UNIQUE (code, request),
	FOREIGN KEY(code) REFERENCES tables (code)
);
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
CREATE TABLE tournament_events (
	code VARCHAR NOT NULL,
	position INTEGER NOT NULL,
	event TEXT NOT NULL,
	request VARCHAR,
	body VARCHAR,
	PRIMARY KEY (code, position),
	CONSTRAINT one_event_a_request UNIQUE (code, request),
	FOREIGN KEY(code) REFERENCES tournaments (code)
);
CREATE TABLE tournament_links (
	code VARCHAR NOT NULL,
	position INTEGER NOT NULL,
	kind VARCHAR NOT NULL,
	target VARCHAR NOT NULL,
	match_id VARCHAR NOT NULL,
	first_team VARCHAR NOT NULL,
	second_team VARCHAR NOT NULL,
	inherited TEXT,
	owes_report BOOLEAN NOT NULL,
	PRIMARY KEY (code, position),
	FOREIGN KEY(code) REFERENCES tournaments (code),
	FOREIGN KEY(target) REFERENCES codes (code)
);
CREATE TABLE tournament_renewals (
	code VARCHAR NOT NULL,
	holder INTEGER NOT NULL,
	generation INTEGER NOT NULL,
	request VARCHAR NOT NULL,
	PRIMARY KEY (code, holder, generation),
	CONSTRAINT one_renewal_a_request UNIQUE (code, request),
	FOREIGN KEY(code) REFERENCES tournaments (code)
);
CREATE TABLE tournaments (
	code VARCHAR NOT NULL,
	file_id VARCHAR NOT NULL,
	seeding VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	wake_at DOUBLE, changed_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_scores_wake_at ON scores (wake_at);
CREATE INDEX ix_tournament_links_owes_report ON tournament_links (owes_report);
COMMIT;
