-- Schema version 6: database-v4.sql, which one member has since joined.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('6');
CREATE TABLE club_members (
	code VARCHAR NOT NULL, 
	member VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	joined DOUBLE NOT NULL, 
	shut_out BOOLEAN NOT NULL, 
	PRIMARY KEY (code, member), 
	FOREIGN KEY(code) REFERENCES clubs (code)
);
INSERT INTO "club_members" VALUES('FHPANE','c14a4e6a88eda7bf','fd285b5b42b32d4dae36c5881f56435524e26ee7985ecb8fd43ac0a67990da71','Ana',1.79867970315678048134e+09,0);
CREATE TABLE club_versions (
	code VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	stamp VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	revision VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	text TEXT, 
	PRIMARY KEY (code, position), 
	FOREIGN KEY(code) REFERENCES clubs (code)
);
INSERT INTO "club_versions" VALUES('FHPANE',1,'167d17223e47','player/504db5aeeabd937a','fe2633ad72716f33d0fd0bcd',142,'{"key":"player/504db5aeeabd937a","revision":"fe2633ad72716f33d0fd0bcd","replaces":[],"body":{"name":"Tito"},"keeper":true,"migrated":"server"}');
INSERT INTO "club_versions" VALUES('FHPANE',2,'11cea52b1a25','player/231f6523efb1f10c','6f8dacf0f404d0691d0c905b',159,'{"key":"player/231f6523efb1f10c","revision":"6f8dacf0f404d0691d0c905b","replaces":[],"body":{"name":"Cruz","same_as":"Tito"},"keeper":true,"migrated":"server"}');
INSERT INTO "club_versions" VALUES('FHPANE',3,'d62a15f12c64','season/1700000000','c59326174b4cd19ac3f2a164',141,'{"key":"season/1700000000","revision":"c59326174b4cd19ac3f2a164","replaces":[],"body":{"start":1700000000},"keeper":true,"migrated":"server"}');
INSERT INTO "club_versions" VALUES('FHPANE',4,'a5d47809588b','match/one','fa032b7a0b3e389f76cd071f',661,'{"key":"match/one","revision":"fa032b7a0b3e389f76cd071f","replaces":[],"body":{"events":[{"points":150,"team":0,"type":"score"}],"format":"bones-match","id":"one","rules":{"target":150},"started":"2026-01-01T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"version":1},"device":"e548a7f5144272aab59b6a2a862606c570836f6dd7db9d273db342f5605442b8","keeper":false,"migrated":"server","summary":{"id":"one","started":"2026-01-01T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,0],"target":150,"games":1,"winner":0,"is_played":false,"has_bots":false}}');
INSERT INTO "club_versions" VALUES('FHPANE',5,'3ca09c964961','match/two','fe0925e3ccbbae8efe6eee49',193,'{"key":"match/two","revision":"fe0925e3ccbbae8efe6eee49","replaces":[],"body":null,"device":"e548a7f5144272aab59b6a2a862606c570836f6dd7db9d273db342f5605442b8","keeper":true,"migrated":"server"}');
CREATE TABLE clubs (
	code VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	links VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	size INTEGER NOT NULL,
	changed_at DOUBLE, club_id VARCHAR DEFAULT '' NOT NULL, previous_key VARCHAR DEFAULT '' NOT NULL, invitations VARCHAR DEFAULT '' NOT NULL, epoch VARCHAR DEFAULT '' NOT NULL, key_request VARCHAR DEFAULT '' NOT NULL, key_is_restored BOOLEAN DEFAULT 0 NOT NULL, count INTEGER DEFAULT '0' NOT NULL,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "clubs" VALUES('FHPANE','Tuesday club','21e72724add7bf3b843d438b8bea3bcb3a5cb661bfc9214a35f852e38f690001','29ca084c5b37882172d257a7416d2ac6bb695590985d87373ac9c0d655fcd45b',5,1296,1.79867970312277531625e+09,'7721450bdba2e9ee194d8a00','','29ca084c5b37882172d257a7416d2ac6bb695590985d87373ac9c0d655fcd45b','','',0,5);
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
	expires_at DOUBLE,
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
	version INTEGER, 
	match_id VARCHAR NOT NULL, 
	at DOUBLE NOT NULL, 
	deadline DOUBLE, 
	events TEXT NOT NULL, 
	turn TEXT NOT NULL, 
	setup TEXT, 
	request VARCHAR, 
	body VARCHAR, 
	CONSTRAINT one_change_a_version UNIQUE (code, version), 
	CONSTRAINT one_change_a_request UNIQUE (code, request), 
	FOREIGN KEY(code) REFERENCES tables (code)
);
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	due_at DOUBLE,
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
	under_way_at DOUBLE, changed_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tournament_links_owes_report ON tournament_links (owes_report);
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE INDEX ix_scores_expires_at ON scores (expires_at);
CREATE INDEX club_versions_by_key ON club_versions (code, "key");
CREATE INDEX ix_club_members_token ON club_members (token);
COMMIT;
