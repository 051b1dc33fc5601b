-- Schema version 2: a tournament made with the id "sample", with a result, a replaced card, a live score
-- that never expires, and an online table in play, whose people joined with their names as ids.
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
INSERT INTO "codes" VALUES('77XMCK','tournament','a50c2b918b4afb5a20cd47d8fd8789097429a3f8df5487abc5f0910016f5d276','9723cca6519fe857615e142ec4aeb6f1','0451cb52e65a593f0381f6f000367f89',1798190115.87207);
INSERT INTO "codes" VALUES('HTXPMR','score','a50c2b918b4afb5a20cd47d8fd8789097429a3f8df5487abc5f0910016f5d276','a54826b4a871c4f57b19001b529e945e','3404cc81cba7544c088db9fb52f9b40b',1.79819011598805499072e+09);
INSERT INTO "codes" VALUES('YTP4CA','table','a50c2b918b4afb5a20cd47d8fd8789097429a3f8df5487abc5f0910016f5d276','dc4a6829d9c2a67d46dc0d428b0568bc','055539df4a0b804c58caf46c0cd2941a',1.79819011603759050369e+09);
CREATE TABLE scores (
	code VARCHAR NOT NULL,
	token VARCHAR NOT NULL,
	version BIGINT NOT NULL,
	"view" TEXT,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "scores" VALUES('HTXPMR','1b1aa9113878a814d5f82560528bced449095360b169efd77ded039add702734',1,'{"version":1,"record":{"format":"bones-match","version":1,"rules":{"target":150},"teams":[{"name":"Alpha","players":["Ana","Cruz"]},{"name":"Bravo","players":["Ben","Dee"]}],"events":[{"type":"score","team":1,"points":41}]},"totals":[0,41],"winner":null}',10000000000.0);
CREATE TABLE secrets (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('tokens','a0a77fcec09232f336175a049a2e405e1b39bdd48002e885a5b46d1b5780b32f');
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
INSERT INTO "table_changes" VALUES('YTP4CA',1,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011603292512897e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798190116.0329251}','{"rules":{"target":50},"timer":null,"occupants":[null,null,null,null],"host":null,"match_id":"370bbdaaa310a0fe875fbe9aae0d3f7f","started":"2026-12-25T09:15:16+00:00","secret":"98c42d955d55e6559aa4e89c8ef482f2c6b7381616557f421625969ba73f91de","chain_end":"dd95c7997be77c255ba960c457ebfe4edb614f2fabc17b912c7035b7b3c1edf3","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 2","Team 7"],"cap_at":null}',NULL,NULL);
INSERT INTO "table_changes" VALUES('YTP4CA',2,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011605979418759e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798190116.0597942}','{"rules":{"target":50},"timer":null,"occupants":[{"name":"Ana","token":"ec16a76a9bb898057f0d3f3aeba053e454282c2c6bca02f6c803007ac383f8b0","value":null,"stood_in":false,"votes":[]},null,null,null],"host":0,"match_id":"370bbdaaa310a0fe875fbe9aae0d3f7f","started":"2026-12-25T09:15:16+00:00","secret":"98c42d955d55e6559aa4e89c8ef482f2c6b7381616557f421625969ba73f91de","chain_end":"dd95c7997be77c255ba960c457ebfe4edb614f2fabc17b912c7035b7b3c1edf3","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 2","Team 7"],"cap_at":null}','d24f146582323f3a871c9a53495c447f','b5ab5bc73cce9a5474f136c325103aa4');
INSERT INTO "table_changes" VALUES('YTP4CA',3,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011607187747951e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798190116.0718775}','{"rules":{"target":50},"timer":null,"occupants":[{"name":"Ana","token":"ec16a76a9bb898057f0d3f3aeba053e454282c2c6bca02f6c803007ac383f8b0","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"26123840d0619f4b0a53e1c07c2109e65753d2768c2ca130f7cdf071022cdeeb","value":null,"stood_in":false,"votes":[]},null,null],"host":0,"match_id":"370bbdaaa310a0fe875fbe9aae0d3f7f","started":"2026-12-25T09:15:16+00:00","secret":"98c42d955d55e6559aa4e89c8ef482f2c6b7381616557f421625969ba73f91de","chain_end":"dd95c7997be77c255ba960c457ebfe4edb614f2fabc17b912c7035b7b3c1edf3","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 2","Team 7"],"cap_at":null}','3c544e7c62bf9a4d5dba3c31c7d6bf47','1436506aaeae18666d5646c426c7cca1');
INSERT INTO "table_changes" VALUES('YTP4CA',4,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011610134935376e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798190116.1013494}','{"rules":{"target":50},"timer":null,"occupants":[{"name":"Ana","token":"ec16a76a9bb898057f0d3f3aeba053e454282c2c6bca02f6c803007ac383f8b0","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"26123840d0619f4b0a53e1c07c2109e65753d2768c2ca130f7cdf071022cdeeb","value":null,"stood_in":false,"votes":[]},{"name":"Cruz","token":"8675b4ebdb0141bbe5a2ac6510a4fb439d508027c2329011b14b482dcb7013ad","value":null,"stood_in":false,"votes":[]},null],"host":0,"match_id":"370bbdaaa310a0fe875fbe9aae0d3f7f","started":"2026-12-25T09:15:16+00:00","secret":"98c42d955d55e6559aa4e89c8ef482f2c6b7381616557f421625969ba73f91de","chain_end":"dd95c7997be77c255ba960c457ebfe4edb614f2fabc17b912c7035b7b3c1edf3","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 2","Team 7"],"cap_at":null}','a60c377df5eda8576339cd3517126ae9','608686cea5e12e078ce55954e97043ca');
INSERT INTO "table_changes" VALUES('YTP4CA',5,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011612477087976e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798190116.1247709}','{"rules":{"target":50},"timer":null,"occupants":[{"name":"Ana","token":"ec16a76a9bb898057f0d3f3aeba053e454282c2c6bca02f6c803007ac383f8b0","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"26123840d0619f4b0a53e1c07c2109e65753d2768c2ca130f7cdf071022cdeeb","value":null,"stood_in":false,"votes":[]},{"name":"Cruz","token":"8675b4ebdb0141bbe5a2ac6510a4fb439d508027c2329011b14b482dcb7013ad","value":null,"stood_in":false,"votes":[]},{"name":"Dee","token":"f8b1ec316b968600cc9a7bec973fb3655a751aacf4fd62aeac2ec0261742b601","value":null,"stood_in":false,"votes":[]}],"host":0,"match_id":"370bbdaaa310a0fe875fbe9aae0d3f7f","started":"2026-12-25T09:15:16+00:00","secret":"98c42d955d55e6559aa4e89c8ef482f2c6b7381616557f421625969ba73f91de","chain_end":"dd95c7997be77c255ba960c457ebfe4edb614f2fabc17b912c7035b7b3c1edf3","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 2","Team 7"],"cap_at":null}','645cff334ea40648e0194e384de15a4b','cdb8c3b22ecd61f92a6242e3f2063088');
INSERT INTO "table_changes" VALUES('YTP4CA',6,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.7981901161526212692e+09,NULL,'[{"type":"draw","tiles":["7-3","0-0"]},{"type":"deal","hands":[["7-6","4-4","9-4","8-7","2-2","9-2","9-3","9-5","9-1","9-8"],["9-6","8-1","6-5","5-3","9-0","7-0","6-6","8-0","9-9","8-4"],["2-0","5-2","7-5","2-1","6-1","7-2","7-4","6-3","8-6","7-3"],["5-0","8-3","1-1","6-2","6-0","8-5","4-2","1-0","3-3","0-0"]]}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798190116.1526213}','{"rules":{"target":50},"timer":null,"occupants":[{"name":"Ana","token":"ec16a76a9bb898057f0d3f3aeba053e454282c2c6bca02f6c803007ac383f8b0","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"26123840d0619f4b0a53e1c07c2109e65753d2768c2ca130f7cdf071022cdeeb","value":null,"stood_in":false,"votes":[]},{"name":"Cruz","token":"8675b4ebdb0141bbe5a2ac6510a4fb439d508027c2329011b14b482dcb7013ad","value":null,"stood_in":false,"votes":[]},{"name":"Dee","token":"f8b1ec316b968600cc9a7bec973fb3655a751aacf4fd62aeac2ec0261742b601","value":null,"stood_in":false,"votes":[]}],"host":0,"match_id":"370bbdaaa310a0fe875fbe9aae0d3f7f","started":"2026-12-25T09:15:16+00:00","secret":"98c42d955d55e6559aa4e89c8ef482f2c6b7381616557f421625969ba73f91de","chain_end":"dd95c7997be77c255ba960c457ebfe4edb614f2fabc17b912c7035b7b3c1edf3","is_rematch":false,"names":["Ana","Ben","Cruz","Dee"],"values":[],"last_stand_in":0,"expired":false,"fixture":["Team 2","Team 7"],"cap_at":null}','47645aabe2b609ecd261496ea2f4313a','9766f1085c5a29207dd9acd8110f30cb');
INSERT INTO "table_changes" VALUES('YTP4CA',7,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011616801619534e+09,NULL,'[]','{"ready":[0],"deferred":null,"dealt_version":6,"active_at":1798190116.1680162}',NULL,'8c76bfa87583a4af783560c37f3aaadf','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('YTP4CA',8,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011618855595585e+09,NULL,'[]','{"ready":[0,3],"deferred":null,"dealt_version":6,"active_at":1798190116.188556}',NULL,'a44fc9423fa4c55a9654a63747a26b29','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('YTP4CA',9,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011620179700855e+09,NULL,'[]','{"ready":[0,2,3],"deferred":null,"dealt_version":6,"active_at":1798190116.201797}',NULL,'975df52b98479cea62ecfd15aeea69ed','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('YTP4CA',10,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011621557760241e+09,NULL,'[]','{"ready":[0,1,2,3],"deferred":null,"dealt_version":6,"active_at":1798190116.2155776}',NULL,'d4bbb96002d904a37c2ffef80680dfd6','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('YTP4CA',11,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011622535347943e+09,NULL,'[{"type":"play","seat":0,"tile":"4-4"}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798190116.2253535}',NULL,'5047cbc4cb8ab0816332c296d0a4042b','f6e1b88446904f390c67df893058be6e');
INSERT INTO "table_changes" VALUES('YTP4CA',12,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011623646879197e+09,NULL,'[{"type":"play","seat":1,"tile":"8-4","on":4}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798190116.2364688}',NULL,'d607897ac04ba9a71a8fca3b094c72f8','4563cc6c999a24a6b512262b471b3545');
INSERT INTO "table_changes" VALUES('YTP4CA',13,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79819011625020718577e+09,NULL,'[{"type":"play","seat":2,"tile":"8-6","on":8}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798190116.2502072}',NULL,'a89a3526c39cb4e66c923e5d2188d18c','b689e3e2d85d4eba0007dbf1f3d27ac9');
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tables" VALUES('YTP4CA',13,'370bbdaaa310a0fe875fbe9aae0d3f7f',1.79821171625020718573e+09);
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
INSERT INTO "tournament_events" VALUES('77XMCK',0,'{"type":"configure","by":"desk","at":1798190115.862023,"changes":{"name":"Club night","rules":{"target":50},"tables":3}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('77XMCK',1,'{"type":"add_teams","by":"desk","at":1798190115.862023,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]},{"name":"Team 3","players":["Ana 3","Cruz 3"]},{"name":"Team 4","players":["Ana 4","Cruz 4"]},{"name":"Team 5","players":["Ana 5","Cruz 5"]},{"name":"Team 6","players":["Ana 6","Cruz 6"]},{"name":"Team 7","players":["Ana 7","Cruz 7"]},{"name":"Team 8","players":["Ana 8","Cruz 8"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('77XMCK',2,'{"type":"draw","by":"desk","at":1798190115.9421988,"order":["t1","t2","t3","t4","t5","t6","t7","t8"]}','49bb564ab865d7c2872c31f5149c947f','ba1fa8043f6c83ca788617048ea2cef8');
INSERT INTO "tournament_events" VALUES('77XMCK',3,'{"type":"report","by":"table 1","at":1798190115.966569,"id":"a71ed5218c5b48a3ee262d4d","match":"W1","teams":["t1","t8"],"winner":"t8","score":[12,55],"table":1}',NULL,NULL);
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
INSERT INTO "tournament_links" VALUES('77XMCK',0,'score','HTXPMR','W2','t4','t5',NULL,0);
INSERT INTO "tournament_links" VALUES('77XMCK',1,'table','YTP4CA','W3','t2','t7',NULL,1);
CREATE TABLE tournament_renewals (
	code VARCHAR NOT NULL,
	holder INTEGER NOT NULL,
	generation INTEGER NOT NULL,
	request VARCHAR NOT NULL,
	PRIMARY KEY (code, holder, generation),
	CONSTRAINT one_renewal_a_request UNIQUE (code, request),
	FOREIGN KEY(code) REFERENCES tournaments (code)
);
INSERT INTO "tournament_renewals" VALUES('77XMCK',3,1,'3e8c12493022de10c2c5b6c9466fd0b1');
CREATE TABLE tournaments (
	code VARCHAR NOT NULL,
	file_id VARCHAR NOT NULL,
	seeding VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tournaments" VALUES('77XMCK','606b9a20a4d18d003370ec6837dcc15f','listed','Club night',1.79819011596656894678e+09);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_scores_wake_at ON scores (wake_at);
CREATE INDEX ix_tournament_links_owes_report ON tournament_links (owes_report);
COMMIT;
