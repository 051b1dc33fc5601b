-- Schema version 5: backup-v4.sqlite3, restored.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('5');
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
INSERT INTO "club_matches" VALUES('D3WX3X','one','f6b8de3a7e123d4cc5b80c9d07878c965bbeded4a6a4bb983986c91b7c5312c6',0,'{"id":"one","started":"2026-01-01T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,0],"target":150,"games":1,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"one","started":"2026-01-01T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":0,"points":150}]}');
INSERT INTO "club_matches" VALUES('D3WX3X','two','f6b8de3a7e123d4cc5b80c9d07878c965bbeded4a6a4bb983986c91b7c5312c6',0,NULL,NULL);
INSERT INTO "club_matches" VALUES('D3WX3X','three','f6b8de3a7e123d4cc5b80c9d07878c965bbeded4a6a4bb983986c91b7c5312c6',0,'{"id":"three","started":"2026-01-15T20:00:00+00:00","teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"totals":[150,0],"target":150,"games":1,"winner":0,"is_played":false,"has_bots":false}','{"format":"bones-match","version":1,"id":"three","started":"2026-01-15T20:00:00+00:00","rules":{"target":150},"teams":[{"name":"","players":["Ana","Cruz"]},{"name":"","players":["Ben","Dee"]}],"events":[{"type":"score","team":0,"points":150}]}');
CREATE TABLE clubs (
	code VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	links VARCHAR NOT NULL,
	settings TEXT NOT NULL,
	version INTEGER NOT NULL,
	size INTEGER NOT NULL,
	changed_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "clubs" VALUES('D3WX3X','Tuesday club','6011b1b5f9fe3ced218b365843ba49bbc594ee5ce890cb68f6937748f37a5a4e','1c20c2ce111ac85939b37b788923433cc730f235b92350b69ca38576250ac64b','{"players":[{"name":"Tito","known_as":["tito","dee"],"listed":true}],"seasons":[1767900000]}',5,484,1.79867870494137525559e+09);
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
INSERT INTO "codes" VALUES('RJ3NRM','tournament','346b16796df855adb0bddd3ef1cac8625ba9a8bc26890b9a0149fd2df44a0887','9723cca6519fe857615e142ec4aeb6f1','bf0dcab5335f3d0abbae890334f56354',1.7986787025098171234e+09);
INSERT INTO "codes" VALUES('99WHJJ','score','346b16796df855adb0bddd3ef1cac8625ba9a8bc26890b9a0149fd2df44a0887','89cd3917d96c6fb231b2e8787035fe0d','1d8fc6ceb1f94c6326d6d5483d258fcb',1.79867870353353381156e+09);
INSERT INTO "codes" VALUES('WMN79C','table','346b16796df855adb0bddd3ef1cac8625ba9a8bc26890b9a0149fd2df44a0887','7c4e91b9da0c6332eaf646f44a8dfa98','15691c8ff30ecdaa1119f098e6b3ea62',1.79867870385648536682e+09);
INSERT INTO "codes" VALUES('D3WX3X','club','346b16796df855adb0bddd3ef1cac8625ba9a8bc26890b9a0149fd2df44a0887','0b86b94cf9d4a45955b561cb54fd8806','d811dfaa976a44faded2e033bcce987f',1.79867870456029748911e+09);
CREATE TABLE scores (
	code VARCHAR NOT NULL,
	token VARCHAR NOT NULL,
	version BIGINT NOT NULL,
	"view" TEXT,
	expires_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "scores" VALUES('99WHJJ','c997f75654eb2157e88ebec6836accbf5487937479007c6d03c6f5c0d8b32ba6',1,'{"version":1,"record":{"format":"bones-match","version":1,"rules":{"target":150},"teams":[{"name":"Alpha","players":["Ana","Cruz"]},{"name":"Bravo","players":["Ben","Dee"]}],"events":[{"type":"score","team":0,"points":41}]},"totals":[41,0],"winner":null}',1.79928350372246098525e+09);
CREATE TABLE secrets (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('tokens','760923edc4f69052e169c0879c66a8650f0964a613f77e86c7d0ebeb1ee0f89f');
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
INSERT INTO "table_changes" VALUES('WMN79C',1,'cdc64297b0a996b2515696e19c755942',1.7986787038574929237e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798678703.857493}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"e3a7ac91e4527224ecc0513d3d645ab8814d285be13f766a61403b3b1f425605","value":null,"stood_in":false,"votes":[]},null,null,null],"host":0,"match_id":"cdc64297b0a996b2515696e19c755942","started":"2026-12-31T00:58:23+00:00","secret":"891f98edc7e3b12bb938a581deb1cab82da59887ac0b181ca60f0f348b23bfbc","chain_end":"2a79939d24420c2092b051851adb44e6d8ece9e838e8b9abd1c7cd1ea0e56852","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":null,"final":null,"cap_at":null,"latecomers":[]}',NULL,NULL);
INSERT INTO "table_changes" VALUES('WMN79C',2,'cdc64297b0a996b2515696e19c755942',1.79867870391194248193e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798678703.9119425}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"e3a7ac91e4527224ecc0513d3d645ab8814d285be13f766a61403b3b1f425605","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"337c0e5aa6b849db54d3417f28e7baf3ce790aee7f65c01f38154b6852c1f5b1","value":null,"stood_in":false,"votes":[]},null,null],"host":0,"match_id":"cdc64297b0a996b2515696e19c755942","started":"2026-12-31T00:58:23+00:00","secret":"891f98edc7e3b12bb938a581deb1cab82da59887ac0b181ca60f0f348b23bfbc","chain_end":"2a79939d24420c2092b051851adb44e6d8ece9e838e8b9abd1c7cd1ea0e56852","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":null,"final":null,"cap_at":null,"latecomers":[]}','3c544e7c62bf9a4d5dba3c31c7d6bf47','1436506aaeae18666d5646c426c7cca1');
INSERT INTO "table_changes" VALUES('WMN79C',3,'cdc64297b0a996b2515696e19c755942',1.79867870395055818558e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798678703.9505582}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"e3a7ac91e4527224ecc0513d3d645ab8814d285be13f766a61403b3b1f425605","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"337c0e5aa6b849db54d3417f28e7baf3ce790aee7f65c01f38154b6852c1f5b1","value":null,"stood_in":false,"votes":[]},{"name":"Cruz","token":"9685570fbfe6414cc1cd0a21c133d869835d09154055bdbbef70e2de0080df6e","value":null,"stood_in":false,"votes":[]},null],"host":0,"match_id":"cdc64297b0a996b2515696e19c755942","started":"2026-12-31T00:58:23+00:00","secret":"891f98edc7e3b12bb938a581deb1cab82da59887ac0b181ca60f0f348b23bfbc","chain_end":"2a79939d24420c2092b051851adb44e6d8ece9e838e8b9abd1c7cd1ea0e56852","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":null,"final":null,"cap_at":null,"latecomers":[]}','a60c377df5eda8576339cd3517126ae9','608686cea5e12e078ce55954e97043ca');
INSERT INTO "table_changes" VALUES('WMN79C',4,'cdc64297b0a996b2515696e19c755942',1.798678703970063448e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798678703.9700634}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"e3a7ac91e4527224ecc0513d3d645ab8814d285be13f766a61403b3b1f425605","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"337c0e5aa6b849db54d3417f28e7baf3ce790aee7f65c01f38154b6852c1f5b1","value":null,"stood_in":false,"votes":[]},{"name":"Cruz","token":"9685570fbfe6414cc1cd0a21c133d869835d09154055bdbbef70e2de0080df6e","value":null,"stood_in":false,"votes":[]},{"name":"Dee","token":"d9ca70d510f2c577bc2150fa1202d7a442bd6f8d1a80e5a1716abcd08d13721c","value":null,"stood_in":false,"votes":[]}],"host":0,"match_id":"cdc64297b0a996b2515696e19c755942","started":"2026-12-31T00:58:23+00:00","secret":"891f98edc7e3b12bb938a581deb1cab82da59887ac0b181ca60f0f348b23bfbc","chain_end":"2a79939d24420c2092b051851adb44e6d8ece9e838e8b9abd1c7cd1ea0e56852","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false,"fixture":null,"final":null,"cap_at":null,"latecomers":[]}','645cff334ea40648e0194e384de15a4b','cdb8c3b22ecd61f92a6242e3f2063088');
INSERT INTO "table_changes" VALUES('WMN79C',NULL,'',1.798678703970063448e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798678703.9700634}',NULL,'7e4b08794c505c70de91526e5952b53b','b58a7b7393c55261cc7a9c13d1cb151f');
INSERT INTO "table_changes" VALUES('WMN79C',5,'cdc64297b0a996b2515696e19c755942',1.79867870405124020581e+09,NULL,'[{"type":"draw","tiles":["5-3","9-6"]},{"type":"deal","hands":[["8-5","3-0","9-4","4-0","7-7","6-6","0-0","7-2","7-5","7-4"],["3-1","5-3","7-3","1-0","5-4","5-2","4-1","8-2","9-1","2-2"],["8-8","4-4","9-5","6-0","6-2","4-2","8-7","8-0","5-0","7-1"],["8-6","2-0","6-4","8-4","9-9","3-2","9-3","9-2","9-8","6-1"]]}]','{"ready":[],"deferred":null,"dealt_version":5,"active_at":1798678704.0512402}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"e3a7ac91e4527224ecc0513d3d645ab8814d285be13f766a61403b3b1f425605","value":null,"stood_in":false,"votes":[]},{"name":"Ben","token":"337c0e5aa6b849db54d3417f28e7baf3ce790aee7f65c01f38154b6852c1f5b1","value":null,"stood_in":false,"votes":[]},{"name":"Cruz","token":"9685570fbfe6414cc1cd0a21c133d869835d09154055bdbbef70e2de0080df6e","value":null,"stood_in":false,"votes":[]},{"name":"Dee","token":"d9ca70d510f2c577bc2150fa1202d7a442bd6f8d1a80e5a1716abcd08d13721c","value":null,"stood_in":false,"votes":[]}],"host":0,"match_id":"cdc64297b0a996b2515696e19c755942","started":"2026-12-31T00:58:24+00:00","secret":"891f98edc7e3b12bb938a581deb1cab82da59887ac0b181ca60f0f348b23bfbc","chain_end":"2a79939d24420c2092b051851adb44e6d8ece9e838e8b9abd1c7cd1ea0e56852","is_rematch":false,"names":["Ana","Ben","Cruz","Dee"],"values":[],"last_stand_in":0,"expired":false,"fixture":null,"final":null,"cap_at":null,"latecomers":[]}','0f98fdb500f63404659a2318d6ba52cb','9766f1085c5a29207dd9acd8110f30cb');
INSERT INTO "table_changes" VALUES('WMN79C',6,'cdc64297b0a996b2515696e19c755942',1.79867870409389185907e+09,NULL,'[]','{"ready":[0],"deferred":null,"dealt_version":5,"active_at":1798678704.0938919}',NULL,'c12828a7cb4a1421da517aee4c85155f','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('WMN79C',7,'cdc64297b0a996b2515696e19c755942',1.79867870412231421468e+09,NULL,'[]','{"ready":[0,3],"deferred":null,"dealt_version":5,"active_at":1798678704.1223142}',NULL,'eef979e8fc3e93d2591593614f0b69b4','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('WMN79C',8,'cdc64297b0a996b2515696e19c755942',1.79867870415434813503e+09,NULL,'[]','{"ready":[0,2,3],"deferred":null,"dealt_version":5,"active_at":1798678704.1543481}',NULL,'f2af805008f494ef3fee1b188703bd21','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('WMN79C',9,'cdc64297b0a996b2515696e19c755942',1.79867870419313073161e+09,NULL,'[]','{"ready":[0,1,2,3],"deferred":null,"dealt_version":5,"active_at":1798678704.1931307}',NULL,'7a22b2d519b77a50ec9b9270432853c2','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('WMN79C',10,'cdc64297b0a996b2515696e19c755942',1.7986787042301957607e+09,NULL,'[{"type":"play","seat":1,"tile":"2-2"}]','{"ready":[],"deferred":null,"dealt_version":5,"active_at":1798678704.2301958}',NULL,'d71dc6417c01c8f3be288fb1a6b8e8c8','4fcf13facdff8a80249e490ddb4fbcf9');
INSERT INTO "table_changes" VALUES('WMN79C',11,'cdc64297b0a996b2515696e19c755942',1.79867870427294468879e+09,NULL,'[{"type":"play","seat":2,"tile":"4-2","on":2}]','{"ready":[],"deferred":null,"dealt_version":5,"active_at":1798678704.2729447}',NULL,'5b75e5515a50030db96df4d198a8efd5','2375be44827b5ef6bf136becdc28b853');
INSERT INTO "table_changes" VALUES('WMN79C',12,'cdc64297b0a996b2515696e19c755942',1.79867870431460189816e+09,NULL,'[{"type":"play","seat":3,"tile":"9-2","on":2}]','{"ready":[],"deferred":null,"dealt_version":5,"active_at":1798678704.314602}',NULL,'8db9209e39cccd3cd69c99e0e805ef94','f282e2e39229475c9d6ec3cb5aaf1aa3');
INSERT INTO "table_changes" VALUES('WMN79C',13,'cdc64297b0a996b2515696e19c755942',1.79867870435421013837e+09,NULL,'[{"type":"play","seat":0,"tile":"9-4","on":9}]','{"ready":[],"deferred":null,"dealt_version":5,"active_at":1798678704.3542101}',NULL,'68b630ddb1110b455fe5b8a6d35059ab','c84969b3c1a5125ea35d5d1586ec8bc8');
INSERT INTO "table_changes" VALUES('WMN79C',14,'cdc64297b0a996b2515696e19c755942',1.79867870438892674448e+09,NULL,'[{"type":"play","seat":1,"tile":"5-4","on":4}]','{"ready":[],"deferred":null,"dealt_version":5,"active_at":1798678704.3889267}',NULL,'4e66fbc60d99d0c582962f0b04007ab9','ab5a1a77fce5a9d79243930873899d0f');
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	due_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tables" VALUES('WMN79C',14,'cdc64297b0a996b2515696e19c755942',1.79870030438892674444e+09);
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
INSERT INTO "tournament_events" VALUES('RJ3NRM',0,'{"type":"configure","by":"desk","at":1798678702.477939,"changes":{"name":"Club night","rules":{"target":150},"tables":2}}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('RJ3NRM',1,'{"type":"add_teams","by":"desk","at":1798678702.477939,"teams":[{"name":"Team 1","players":["Ana 1","Cruz 1"]},{"name":"Team 2","players":["Ana 2","Cruz 2"]},{"name":"Team 3","players":["Ana 3","Cruz 3"]},{"name":"Team 4","players":["Ana 4","Cruz 4"]},{"name":"Team 5","players":["Ana 5","Cruz 5"]},{"name":"Team 6","players":["Ana 6","Cruz 6"]}],"checked_in":true}',NULL,NULL);
INSERT INTO "tournament_events" VALUES('RJ3NRM',2,'{"type":"configure","by":"desk","at":1798678702.6463838,"changes":{"time_cap":30}}','78ae2600946ec1da6dcba0bc4663cc7b','61496937c3a3b3d207949d2602596506');
INSERT INTO "tournament_events" VALUES('RJ3NRM',3,'{"type":"configure","changes":{},"note":"open_sign_up","by":"desk","at":1798678702.7057936}','1a5b174914bde6b6e61c1ffc4bcd27db','794b09b00473a9ca7583250beacf621f');
INSERT INTO "tournament_events" VALUES('RJ3NRM',4,'{"type":"configure","changes":{},"note":"propose","by":"sign-up","at":1798678702.8461792,"id":"572b98876138240dfcdb20b7","change":{"type":"add_teams","by":"sign-up","at":1798678702.8461792,"teams":[{"name":"Ñandú","players":["Raúl","Inés"]}]}}','572b98876138240dfcdb20b7f5a3f3f9','53815a284bfb679532371c082f7b6243');
INSERT INTO "tournament_events" VALUES('RJ3NRM',5,'{"type":"configure","changes":{},"note":"propose","by":"sign-up","at":1798678702.8902476,"id":"2c78922ab91223dc3a5ef8db","change":{"type":"add_teams","by":"sign-up","at":1798678702.8902476,"teams":[{"name":"Late","players":["Max","Eva"]}]}}','2c78922ab91223dc3a5ef8dbac77d3ab','15577394795f14a7adfc77253db5edad');
INSERT INTO "tournament_events" VALUES('RJ3NRM',6,'{"type":"configure","changes":{},"note":"decline","by":"desk","at":1798678702.9586823,"answers":"2c78922ab91223dc3a5ef8db"}','3c0e41bb4afda1ba2955721e88e8c63e','4b53b81655bdae965cd70e626cbf9def');
INSERT INTO "tournament_events" VALUES('RJ3NRM',7,'{"type":"configure","changes":{},"note":"paid","by":"desk","at":1798678703.0026238,"teams":["t1","t3"]}','b0e8f86c3684f38beba8e3aa3955b4eb','3e25ad77a540f00176bc8ee8d9dc4422');
INSERT INTO "tournament_events" VALUES('RJ3NRM',8,'{"type":"draw","by":"desk","at":1798678703.037175,"order":["t1","t2","t3","t4","t5","t6"]}','446803071cbcc14ceca2e00c95a98200','ba1fa8043f6c83ca788617048ea2cef8');
INSERT INTO "tournament_events" VALUES('RJ3NRM',9,'{"type":"configure","changes":{},"note":"announce","by":"desk","at":1798678703.0868409,"text":"Pizza at nine"}','0ed2d0a8f61e0e331e39475fa5c6e3c6','55c7b52aafde62dec3a1458461e7dcd7');
INSERT INTO "tournament_events" VALUES('RJ3NRM',10,'{"type":"hold","by":"desk","at":1798678703.145411,"match":"W2","keeps_cap":true}','e539d9cb8ac23b5d817df261f5776511','e57a63149b35b1c51ad9e28703f0caef');
INSERT INTO "tournament_events" VALUES('RJ3NRM',11,'{"type":"release","by":"desk","at":1798678703.191363,"match":"W2"}','4061d4dc749e267bed2f417729a640d4','f7743b0cbe7ac21ff2a28d760c599208');
INSERT INTO "tournament_events" VALUES('RJ3NRM',12,'{"type":"result","by":"desk","at":1798678703.2357686,"match":"W1","winner":"t4","score":[152,88]}','e299d4fa83e983249b8fe21bcce095bf','89746d0270bf83fba2b6665ecf230b30');
INSERT INTO "tournament_events" VALUES('RJ3NRM',13,'{"type":"withdraw","by":"desk","at":1798678703.2896562,"teams":["t5"],"no_wins":true}','433645dcffd9e256d770b40c2f352de0','a2d8b50e544ecf935bfddfde4350d3e1');
INSERT INTO "tournament_events" VALUES('RJ3NRM',14,'{"type":"report","by":"table 2","at":1798678703.3522363,"id":"bc8ba8890ab9c538c211d0ad","match":"W2","teams":["t3","t6"],"winner":"t3","score":[900,3],"table":256,"questioned_at":2}',NULL,NULL);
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
INSERT INTO "tournament_renewals" VALUES('RJ3NRM',2,1,'3e8c12493022de10c2c5b6c9466fd0b1');
CREATE TABLE tournaments (
	code VARCHAR NOT NULL,
	file_id VARCHAR NOT NULL,
	seeding VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	under_way_at DOUBLE, changed_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tournaments" VALUES('RJ3NRM','d387149e48a190caae30b08df72f64a2','listed','Club night',1798678703.35296,1.79867870341321277622e+09);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tournament_links_owes_report ON tournament_links (owes_report);
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE INDEX ix_scores_expires_at ON scores (expires_at);
COMMIT;
