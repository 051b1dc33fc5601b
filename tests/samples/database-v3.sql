-- Schema version 3: a tournament in play made with the id "sample", a finished one, a lobby, and the code
-- of a deleted one that was made with the id "undrawn".
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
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
INSERT INTO "codes" VALUES('JFHEYX','tournament','2bbcdaa97b61da8e51e0ea679ac7f5c02ddae62f499b1d68dbbb77b48c37ee38','9723cca6519fe857615e142ec4aeb6f1','8d653f48a0c3b1dd81aee55b0b10547f',1.79822869332412266728e+09);
INSERT INTO "codes" VALUES('WDRYAP','deleted','','969d286af21b2f7164c566e00d396f0c','0236f980811c493e5a6cb81d6ba2406d',1.79822869338202214243e+09);
INSERT INTO "codes" VALUES('NFCRTA','tournament','2bbcdaa97b61da8e51e0ea679ac7f5c02ddae62f499b1d68dbbb77b48c37ee38','c4541b9b55a4ff062868610d60e9e161','ec3474729e67cec29a9d2ecae7ab3b51',1.7982286934020812511e+09);
INSERT INTO "codes" VALUES('EC7YXF','table','2bbcdaa97b61da8e51e0ea679ac7f5c02ddae62f499b1d68dbbb77b48c37ee38','7c4e91b9da0c6332eaf646f44a8dfa98','15691c8ff30ecdaa1119f098e6b3ea62',1.79822869345382905007e+09);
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
INSERT INTO "secrets" VALUES('tokens','a740c020af56f4f7600f5aad8b799c5222087fda8724b7060f55ba3681cf87d5');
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
INSERT INTO "table_changes" VALUES('EC7YXF',1,'2680ee47b3bae5f92dfd9cee5c7c5d9f',1.79822869345394539828e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798228693.4539454}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"3ece2d69f58faa35463a237dfa2be8614a848db3c463a9658184ecda353eeed4","value":null,"stood_in":false,"votes":[]},null,null,null],"host":0,"match_id":"2680ee47b3bae5f92dfd9cee5c7c5d9f","started":"2026-12-25T19:58:13+00:00","secret":"5aab38138d951f73c1cb0090c2245aa6fd63d603cbc61d7c97e425901c6b120b","chain_end":"0dde4db5977b0cf439fd2dc947780bcbb084ac4861268d75a3e1eb7cf8e4072c","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":null,"cap_at":null}',NULL,NULL);
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tables" VALUES('EC7YXF',1,'2680ee47b3bae5f92dfd9cee5c7c5d9f',1.79825029345394539828e+09);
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
INSERT INTO "tournament_events" VALUES('JFHEYX',0,'{"type":"configure","by":"desk","at":1798228693.3155808,"changes":{"name":"Club night","rules":{"target":150}}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('JFHEYX',1,'{"type":"add_teams","by":"desk","at":1798228693.3155808,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]},{"name":"Team 3","players":["Ana 3","Cruz 3"]},{"name":"Team 4","players":["Ana 4","Cruz 4"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('JFHEYX',2,'{"type":"draw","by":"desk","at":1798228693.355305,"order":["t1","t2","t3","t4"]}','1e7c584fd1c1e98e5bfbbb8249e037ec','ba1fa8043f6c83ca788617048ea2cef8');
INSERT INTO "tournament_events" VALUES('JFHEYX',3,'{"type":"result","by":"desk","at":1798228693.367378,"match":"W1","winner":"t1","score":[150,88]}','521e1f78022dea6cf3c58befdff4fa31','7ef7b5d10d7cc1f16d5cef64160e0d78');
INSERT INTO "tournament_events" VALUES('NFCRTA',0,'{"type":"configure","by":"desk","at":1798228693.398364,"changes":{"name":"Club night","rules":{"target":150}}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('NFCRTA',1,'{"type":"add_teams","by":"desk","at":1798228693.398364,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('NFCRTA',2,'{"type":"draw","by":"desk","at":1798228693.4182522,"order":["t1","t2"]}','4f7a9d355b16851e1e55d6756a81ab6b','ba1fa8043f6c83ca788617048ea2cef8');
INSERT INTO "tournament_events" VALUES('NFCRTA',3,'{"type":"result","by":"desk","at":1798228693.4320397,"match":"W1","winner":"t1"}','4b0428df102531067a1cde14e09dcae8','9c08d3b99a4ea8c389ee6d5f7879898e');
INSERT INTO "tournament_events" VALUES('NFCRTA',4,'{"type":"result","by":"desk","at":1798228693.4428132,"match":"F1","winner":"t1"}','7ba67a09232eac7f4d68edd054daf29a','3f1415b19a65d2b79c95f54583c05238');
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
INSERT INTO "tournaments" VALUES('JFHEYX','e75fce936f8b235f3b11ee54c296e444','listed','Club night',1.79822869336737799642e+09,1.79822869336737799642e+09);
INSERT INTO "tournaments" VALUES('NFCRTA','c68687125da6cd7ff30640ae280ce37c','listed','Club night',NULL,1.79822869344281315801e+09);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_scores_wake_at ON scores (wake_at);
CREATE INDEX ix_tournament_links_owes_report ON tournament_links (owes_report);
COMMIT;
