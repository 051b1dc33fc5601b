-- Schema version 4: the club that phones-v1-club.json has two phones of.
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
INSERT INTO "club_matches" VALUES('PEXNDX','both-fixed','89e3216b3c151bdd463438b8284e15a06743eeafdde58e5727b7038353d335fe',1798679536038,'{"id":"both-fixed","started":"2026-03-09T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,6],"target":150,"games":2,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"both-fixed","started":"2026-03-09T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":1,"points":6},{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('PEXNDX','plain','89e3216b3c151bdd463438b8284e15a06743eeafdde58e5727b7038353d335fe',0,'{"id":"plain","started":"2026-03-01T20:00:00+00:00","teams":[{"name":"","players":["Ana","Tito"]},{"name":"","players":["Ben","José"]}],"totals":[150,0],"target":150,"games":1,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"plain","started":"2026-03-01T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Tito"]},{"name":"","players":["Ben","José"]}],"events":[{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('PEXNDX','stale','89e3216b3c151bdd463438b8284e15a06743eeafdde58e5727b7038353d335fe',1798679536049,'{"id":"stale","started":"2026-03-02T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,11],"target":150,"games":2,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"stale","started":"2026-03-02T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":1,"points":11},{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('PEXNDX','twin-a','89e3216b3c151bdd463438b8284e15a06743eeafdde58e5727b7038353d335fe',0,'{"id":"twin-a","started":"2026-03-03T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,20],"target":150,"games":2,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"twin-a","started":"2026-03-03T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":1,"points":20},{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('PEXNDX','fixed-offline','77dd49d003613195af314d268bc91ce514287d0c2966f7aeb2d1ff09ad56f981',0,'{"id":"fixed-offline","started":"2026-03-05T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,40],"target":150,"games":2,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"fixed-offline","started":"2026-03-05T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":1,"points":40},{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('PEXNDX','removed','77dd49d003613195af314d268bc91ce514287d0c2966f7aeb2d1ff09ad56f981',0,NULL,NULL);
INSERT INTO "club_matches" VALUES('PEXNDX','twin-b','77dd49d003613195af314d268bc91ce514287d0c2966f7aeb2d1ff09ad56f981',0,'{"id":"twin-b","started":"2026-03-03T20:05:00+00:00","teams":[{"name":"","players":["Ben","Dee"]},{"name":"","players":["Ana","Cruz"]}],"totals":[20,150],"target":150,"games":2,"winner":1,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"twin-b","started":"2026-03-03T20:05:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ben","Dee"]},{"name":"","players":["Ana","Cruz"]}],"events":[{"type":"score","team":0,"points":20},{"type":"score","team":1,"points":150}]}');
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
INSERT INTO "clubs" VALUES('PEXNDX','Tuesday club','1122278e8bdadb58a5e628c1563408bc2f1d9dca633aee31a95e0b26ef6a0c79','81b718f6dda0b1041ab1517f870246df9c569902bd122f260b26976169ae5dbd','{"players":[{"name":"Alberto","known_as":["Tito"],"listed":true}],"seasons":[1750000000]}',13,1664,1.79867953614436769478e+09);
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
INSERT INTO "codes" VALUES('PEXNDX','club','6ae6b75c34b072e466574057ea29716a874da7b909bdc8f4d5b5cf96fc9a6ea9','0b86b94cf9d4a45955b561cb54fd8806','d811dfaa976a44faded2e033bcce987f',1.79867953529336428641e+09);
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
INSERT INTO "secrets" VALUES('tokens','0c0d0b32ab3cc222009bb93fb41ed5a5fc04df331c27b2796f178af200dda05e');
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
