-- Schema version 2, as the first release stored it: tournaments made with the ids "no-shows", "finalists" and
-- "online". evenings-v2.json is what that release showed of each.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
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
INSERT INTO "codes" VALUES('THWEP9','tournament','c13a939a7e725a2c236974480bd8e523a194fc9990d3ebf2e6aba909b0cfc9de','8fc8168910b86df8d22cd0fb755e1346','e6bd88f0e640b66565f9c49154bd4c75',1.79822864562201642987e+09);
INSERT INTO "codes" VALUES('DWFMCF','tournament','c13a939a7e725a2c236974480bd8e523a194fc9990d3ebf2e6aba909b0cfc9de','ba2c5ecb8a2e1c2185c767637a528846','17a3b3e6c53bb38733332a6f55c426b4',1.79822864575624203676e+09);
INSERT INTO "codes" VALUES('CPDEMN','tournament','c13a939a7e725a2c236974480bd8e523a194fc9990d3ebf2e6aba909b0cfc9de','76c534c23dc50b9bd2645e9167c19bcf','b980c0bfdc0860a913370b0422e23465',1.79822864590496492385e+09);
INSERT INTO "codes" VALUES('K7YD4P','table','','b192b931785a1332e3c09351d3a0974b','055539df4a0b804c58caf46c0cd2941a',1.79822864594052910804e+09);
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
INSERT INTO "secrets" VALUES('tokens','0127970b9898bc1d889618d06d5ba5c5e1c8b1ec35fc9f98946d1fe908846d7d');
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
INSERT INTO "table_changes" VALUES('K7YD4P',1,'b5b9549036bef0e3c437a7ae44acb764',1.79822864593745756142e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798228645.9374576}','{"rules":{"target":150},"timer":null,"occupants":[null,null,null,null],"host":null,"match_id":"b5b9549036bef0e3c437a7ae44acb764","started":"2026-12-25T19:57:25+00:00","secret":"54096b2629a282c63a6e8e2990558bf85b1ab69b4bf73ac72ace155404da1b4b","chain_end":"67eae42bdbfbdc2b0d41d26fe08ad890ac3b95602a31d11433e4b2078d1cf94b","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 1","Team 4"],"cap_at":null}',NULL,NULL);
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tables" VALUES('K7YD4P',1,'b5b9549036bef0e3c437a7ae44acb764',1.17982286459374580383e+10);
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
INSERT INTO "tournament_events" VALUES('THWEP9',0,'{"type":"configure","by":"desk","at":1798228645.6160476,"changes":{"name":"Club night","rules":{"target":150},"tables":2}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('THWEP9',1,'{"type":"add_teams","by":"desk","at":1798228645.6160476,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]},{"name":"Team 3","players":["Ana 3","Cruz 3"]},{"name":"Team 4","players":["Ana 4","Cruz 4"]},{"name":"Team 5","players":["Ana 5","Cruz 5"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('THWEP9',2,'{"type":"draw","by":"desk","at":1798228645.6619253,"order":["t1","t2","t3","t4","t5"]}','0525281428c611f857a82a1318c154b4','ba1fa8043f6c83ca788617048ea2cef8');
INSERT INTO "tournament_events" VALUES('THWEP9',3,'{"type":"withdraw","by":"desk","at":1798228645.6834054,"teams":["t4","t5"]}','12651f6ee6288e3755a6947273e4f217','c840e79cd747c9ed6d4c40bed4a15888');
INSERT INTO "tournament_events" VALUES('THWEP9',4,'{"type":"result","by":"desk","at":1798228645.704267,"match":"W3","winner":"t2","score":[155,70]}','8f549d5f9021fdafcf3bf14262283f76','3720aadb8a6954fff0548bddcd9af957');
INSERT INTO "tournament_events" VALUES('THWEP9',5,'{"type":"result","by":"desk","at":1798228645.7172048,"match":"W4","winner":"t1","score":[155,70]}','9e9783e5a3d9d23e2d117b84d92d5974','fcd0a4ea5f03f042b4298d59def373bb');
INSERT INTO "tournament_events" VALUES('THWEP9',6,'{"type":"result","by":"desk","at":1798228645.735466,"match":"L3","winner":"t2","score":[155,70]}','2ad91cbd5334494e81d160b2536cfe86','88ec1922e0a753c57fe2cf66e689e587');
INSERT INTO "tournament_events" VALUES('THWEP9',7,'{"type":"result","by":"desk","at":1798228645.7426684,"match":"F1","winner":"t1","score":[155,70]}','1712837c34f335904cf3c89d8d1f2aae','ab985fc8435e3410133a4befe0cbf9e0');
INSERT INTO "tournament_events" VALUES('DWFMCF',0,'{"type":"configure","by":"desk","at":1798228645.748944,"changes":{"name":"Club night","rules":{"target":150},"tables":2}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('DWFMCF',1,'{"type":"add_teams","by":"desk","at":1798228645.748944,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]},{"name":"Team 3","players":["Ana 3","Cruz 3"]},{"name":"Team 4","players":["Ana 4","Cruz 4"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('DWFMCF',2,'{"type":"draw","by":"desk","at":1798228645.7730536,"order":["t1","t2","t3","t4"]}','c0a8822bcb40c468b2f6fd2d17ca07e1','ba1fa8043f6c83ca788617048ea2cef8');
INSERT INTO "tournament_events" VALUES('DWFMCF',3,'{"type":"report","by":"table 1","at":1798228645.7814891,"id":"46732e2cbe4da247e3775b28","match":"W1","teams":["t1","t4"],"winner":"t1","score":[1520,88],"table":1}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('DWFMCF',4,'{"type":"hold","by":"desk","at":1798228645.7916722,"match":"W2"}','94484d4f347a0716d2883b2d4088ede8','bb821dd52850d01ff06d62cb943a09e0');
INSERT INTO "tournament_events" VALUES('DWFMCF',5,'{"type":"configure","by":"desk","at":1798228645.8055809,"changes":{"time_cap":30,"rules":{"target":100}}}','f9182e9c11dbcc38dda003abc889b5fb','78afdd04d22d56c6ef8fefa3667fe177');
INSERT INTO "tournament_events" VALUES('DWFMCF',6,'{"type":"release","by":"desk","at":1798228645.818124,"match":"W2"}','5d759f548401d25eaf5e78e00ef465c6','f7743b0cbe7ac21ff2a28d760c599208');
INSERT INTO "tournament_events" VALUES('DWFMCF',7,'{"type":"result","by":"desk","at":1798228645.8320756,"match":"W2","winner":"t2","score":[155,70]}','ed8787fc115a2a6fa0fb1af57f47bebe','afa1396567b381e0f21ba149bcc095df');
INSERT INTO "tournament_events" VALUES('DWFMCF',8,'{"type":"result","by":"desk","at":1798228645.848331,"match":"W3","winner":"t1","score":[155,70]}','2ba0992012f5f3c1d3eac240e27670ca','e3e0e95853290f46ee1c3b104c7e6205');
INSERT INTO "tournament_events" VALUES('DWFMCF',9,'{"type":"result","by":"desk","at":1798228645.8640904,"match":"L1","winner":"t4","score":[155,70]}','377dc5eb1506c93f3ffac63dc4ca7389','2eb742bf97e5d37f67fe9fb974e36af6');
INSERT INTO "tournament_events" VALUES('DWFMCF',10,'{"type":"result","by":"desk","at":1798228645.8765287,"match":"L2","winner":"t2","score":[155,70]}','a50f4811e48369e30acf6e6378908b00','309e9f21bbda73126fd417d751b02ca9');
INSERT INTO "tournament_events" VALUES('DWFMCF',11,'{"type":"withdraw","by":"desk","at":1798228645.8923182,"teams":["t1","t2"]}','b34ccc26da7a7aaac67c5fd48b65d169','b4d612dd2ab2b01ac01cb2dd6367bc02');
INSERT INTO "tournament_events" VALUES('CPDEMN',0,'{"type":"configure","by":"desk","at":1798228645.8973792,"changes":{"name":"Club night","rules":{"target":150},"tables":2}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('CPDEMN',1,'{"type":"add_teams","by":"desk","at":1798228645.8973792,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]},{"name":"Team 3","players":["Ana 3","Cruz 3"]},{"name":"Team 4","players":["Ana 4","Cruz 4"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('CPDEMN',2,'{"type":"draw","by":"desk","at":1798228645.92993,"order":["t1","t2","t3","t4"]}','02bf3e5ba36d7081727339db1ab22976','ba1fa8043f6c83ca788617048ea2cef8');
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
INSERT INTO "tournament_links" VALUES('CPDEMN',0,'table','K7YD4P','W1','t1','t4',NULL,1);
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
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tournaments" VALUES('THWEP9','7586d12e3e2ebb22457d3113977b77a6','listed','Club night',NULL);
INSERT INTO "tournaments" VALUES('DWFMCF','9dd7cddeb80933ecded8535fa859dfe6','listed','Club night',NULL);
INSERT INTO "tournaments" VALUES('CPDEMN','b569eb2979c67e740eeb166b29830247','listed','Club night',1798228645.92993);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_scores_wake_at ON scores (wake_at);
CREATE INDEX ix_tournament_links_owes_report ON tournament_links (owes_report);
COMMIT;
