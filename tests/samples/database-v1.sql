-- Schema version 1: a table after its first game, made with the id "sample", and a score that never expires.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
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
INSERT INTO "codes" VALUES('YTKHFK','table','aafa30f62493c776d23a3914401bb95114b1cf61e7386d4298e38768cb4a4222','7c4e91b9da0c6332eaf646f44a8dfa98','15691c8ff30ecdaa1119f098e6b3ea62',1.79818234461849808694e+09);
INSERT INTO "codes" VALUES('7MK49E','score','aafa30f62493c776d23a3914401bb95114b1cf61e7386d4298e38768cb4a4222','89cd3917d96c6fb231b2e8787035fe0d','1d8fc6ceb1f94c6326d6d5483d258fcb',1.79818234488335514063e+09);
CREATE TABLE scores (
	code VARCHAR NOT NULL,
	token VARCHAR NOT NULL,
	version BIGINT NOT NULL,
	"view" TEXT,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "scores" VALUES('7MK49E','89306e41bbaa1ac03d9504aed5217793d9d928f7bfdd9cbcf60ad62758c40a06',1,'{"version":1,"record":{"format":"bones-match","version":1,"rules":{"target":150},"teams":[{"name":"Alpha","players":["Ana","Cruz"]},{"name":"Bravo","players":["Ben","Dee"]}],"events":[{"type":"score","team":0,"points":41}]},"totals":[41,0],"winner":null}',100000000000.0);
CREATE TABLE secrets (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('tokens','02db88fd66978336b8bb85ae3d5317820dbcd4effa2bf0cca6a2ca8fb9204636');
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
INSERT INTO "table_changes" VALUES('YTKHFK',1,'f85a1bbd0b43af857a65eba2bec64242',1798182344.61863,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798182344.61863}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"419e39ff43c67e65c97621d8126ba28bea8899fded6db32bc6e509efbd30023c","value":null,"stood_in":false,"votes":[]},null,null,null],"host":0,"match_id":"f85a1bbd0b43af857a65eba2bec64242","started":"2026-12-25T07:05:44+00:00","secret":"6cf3535f33439823bc89d4dac40339cec676866e00f6ba4be3620fcea098117a","chain_end":"31558a18fed62e20fd4c6c50bb7cc4d4eacd30dcee7c5db3ba115cb08ef36366","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false}',NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',2,'f85a1bbd0b43af857a65eba2bec64242',1.79818234465182757381e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798182344.6518276}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"419e39ff43c67e65c97621d8126ba28bea8899fded6db32bc6e509efbd30023c","value":null,"stood_in":false,"votes":[]},{"level":"heavy"},null,null],"host":0,"match_id":"f85a1bbd0b43af857a65eba2bec64242","started":"2026-12-25T07:05:44+00:00","secret":"6cf3535f33439823bc89d4dac40339cec676866e00f6ba4be3620fcea098117a","chain_end":"31558a18fed62e20fd4c6c50bb7cc4d4eacd30dcee7c5db3ba115cb08ef36366","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false}','80f24f3aa030f8426b20c66eac9e8fa3','c7d1b91835e4351704c1d8c22d68011a');
INSERT INTO "table_changes" VALUES('YTKHFK',3,'f85a1bbd0b43af857a65eba2bec64242',1.79818234466914057736e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798182344.6691406}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"419e39ff43c67e65c97621d8126ba28bea8899fded6db32bc6e509efbd30023c","value":null,"stood_in":false,"votes":[]},{"level":"heavy"},{"level":"heavy"},null],"host":0,"match_id":"f85a1bbd0b43af857a65eba2bec64242","started":"2026-12-25T07:05:44+00:00","secret":"6cf3535f33439823bc89d4dac40339cec676866e00f6ba4be3620fcea098117a","chain_end":"31558a18fed62e20fd4c6c50bb7cc4d4eacd30dcee7c5db3ba115cb08ef36366","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false}','25e673521f45b7aee865317ec69551e8','a2cdf1bcba1d6559439ef3f51ba2c4b0');
INSERT INTO "table_changes" VALUES('YTKHFK',4,'f85a1bbd0b43af857a65eba2bec64242',1.79818234468678712846e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798182344.6867871}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"419e39ff43c67e65c97621d8126ba28bea8899fded6db32bc6e509efbd30023c","value":null,"stood_in":false,"votes":[]},{"level":"heavy"},{"level":"heavy"},{"level":"heavy"}],"host":0,"match_id":"f85a1bbd0b43af857a65eba2bec64242","started":"2026-12-25T07:05:44+00:00","secret":"6cf3535f33439823bc89d4dac40339cec676866e00f6ba4be3620fcea098117a","chain_end":"31558a18fed62e20fd4c6c50bb7cc4d4eacd30dcee7c5db3ba115cb08ef36366","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false}','b7d6a116d0181476e1aaa70313ec562a','237f2bbda58f03cd6128feac43a34e0e');
INSERT INTO "table_changes" VALUES('YTKHFK',5,'f85a1bbd0b43af857a65eba2bec64242',1.79818234470603871347e+09,NULL,'[]','{"ready":[],"deferred":null,"dealt_version":0,"active_at":1798182344.7060387}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"419e39ff43c67e65c97621d8126ba28bea8899fded6db32bc6e509efbd30023c","value":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","stood_in":false,"votes":[]},{"level":"heavy"},{"level":"heavy"},{"level":"heavy"}],"host":0,"match_id":"f85a1bbd0b43af857a65eba2bec64242","started":"2026-12-25T07:05:44+00:00","secret":"6cf3535f33439823bc89d4dac40339cec676866e00f6ba4be3620fcea098117a","chain_end":"31558a18fed62e20fd4c6c50bb7cc4d4eacd30dcee7c5db3ba115cb08ef36366","is_rematch":false,"names":[],"values":[],"last_stand_in":0,"expired":false}','1ddac46380bc6bba100390aadf04d647','300d17f261e126ef4aa1348886c829ac');
INSERT INTO "table_changes" VALUES('YTKHFK',6,'f85a1bbd0b43af857a65eba2bec64242',1.79818234472291040414e+09,NULL,'[{"type":"draw","tiles":["6-4","9-3"]},{"type":"deal","hands":[["9-4","3-1","8-8","7-0","6-1","5-2","6-0","9-2","9-5","6-2"],["2-2","5-1","8-5","5-4","4-0","9-3","2-0","5-3","5-5","4-1"],["9-8","8-2","8-3","9-7","7-3","7-5","2-1","6-3","4-4","8-1"],["6-4","8-7","3-3","8-4","9-1","7-1","8-6","9-6","9-9","7-2"]]}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7229104}','{"rules":{"target":150},"timer":null,"occupants":[{"name":"Ana","token":"419e39ff43c67e65c97621d8126ba28bea8899fded6db32bc6e509efbd30023c","value":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","stood_in":false,"votes":[]},{"level":"heavy"},{"level":"heavy"},{"level":"heavy"}],"host":0,"match_id":"f85a1bbd0b43af857a65eba2bec64242","started":"2026-12-25T07:05:44+00:00","secret":"6cf3535f33439823bc89d4dac40339cec676866e00f6ba4be3620fcea098117a","chain_end":"31558a18fed62e20fd4c6c50bb7cc4d4eacd30dcee7c5db3ba115cb08ef36366","is_rematch":false,"names":["Ana","Bot Tito","Bot Lola","Bot Chuy"],"values":["aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"],"last_stand_in":0,"expired":false}','4ca6a4d772ed4617049b76a19af03a5c','9766f1085c5a29207dd9acd8110f30cb');
INSERT INTO "table_changes" VALUES('YTKHFK',7,'f85a1bbd0b43af857a65eba2bec64242',1.79818234473356509213e+09,NULL,'[]','{"ready":[1],"deferred":null,"dealt_version":6,"active_at":1798182344.7229104}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',8,'f85a1bbd0b43af857a65eba2bec64242',1.7981823447438280583e+09,NULL,'[]','{"ready":[0,1],"deferred":null,"dealt_version":6,"active_at":1798182344.743828}',NULL,'e1013ffe08045b8f5509f4c263ccdee6','09d230b03154ac57dabcf4aecf37cab3');
INSERT INTO "table_changes" VALUES('YTKHFK',9,'f85a1bbd0b43af857a65eba2bec64242',1.7981823447462589741e+09,NULL,'[]','{"ready":[0,1,2],"deferred":null,"dealt_version":6,"active_at":1798182344.743828}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',10,'f85a1bbd0b43af857a65eba2bec64242',1.79818234475462651253e+09,NULL,'[]','{"ready":[0,1,2,3],"deferred":null,"dealt_version":6,"active_at":1798182344.743828}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',11,'f85a1bbd0b43af857a65eba2bec64242',1.79818234476202464108e+09,NULL,'[{"type":"play","seat":3,"tile":"9-9"}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.743828}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',12,'f85a1bbd0b43af857a65eba2bec64242',1.79818234476905059815e+09,NULL,'[{"type":"play","seat":0,"tile":"9-5","on":9}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7690506}',NULL,'39bf3ab9fee87ba6f64698112c56cd9d','7705790e932d83dc3ad68de8d75183ec');
INSERT INTO "table_changes" VALUES('YTKHFK',13,'f85a1bbd0b43af857a65eba2bec64242',1.79818234477726936345e+09,NULL,'[{"type":"play","seat":1,"tile":"8-5","on":5}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7690506}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',14,'f85a1bbd0b43af857a65eba2bec64242',1.79818234477964878086e+09,NULL,'[{"type":"play","seat":2,"tile":"9-8","on":9}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7690506}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',15,'f85a1bbd0b43af857a65eba2bec64242',1.79818234478289937974e+09,NULL,'[{"type":"play","seat":3,"tile":"8-7","on":8}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7690506}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',16,'f85a1bbd0b43af857a65eba2bec64242',1.79818234478783416747e+09,NULL,'[{"type":"play","seat":0,"tile":"8-8","on":8}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7878342}',NULL,'7d7a2803ba8a764a85a9086cd599d510','82e8d9700c72707327181e049aa7d8e8');
INSERT INTO "table_changes" VALUES('YTKHFK',17,'f85a1bbd0b43af857a65eba2bec64242',1.79818234479702424998e+09,NULL,'[{"type":"pass","seat":1}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7878342}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',18,'f85a1bbd0b43af857a65eba2bec64242',1.79818234479976058002e+09,NULL,'[{"type":"play","seat":2,"tile":"9-7","on":7}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7878342}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',19,'f85a1bbd0b43af857a65eba2bec64242',1.79818234480500316625e+09,NULL,'[{"type":"play","seat":3,"tile":"9-6","on":9}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.7878342}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',20,'f85a1bbd0b43af857a65eba2bec64242',1.79818234480994820594e+09,NULL,'[{"type":"play","seat":0,"tile":"6-2","on":6}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8099482}',NULL,'9fcb6332d0eec2ad36ee57729fd72ce6','bde5f8bfaf749bb004e1e3b8328e0ce3');
INSERT INTO "table_changes" VALUES('YTKHFK',21,'f85a1bbd0b43af857a65eba2bec64242',1.79818234481448388094e+09,NULL,'[{"type":"play","seat":1,"tile":"2-2","on":2}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8099482}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',22,'f85a1bbd0b43af857a65eba2bec64242',1.79818234481739139558e+09,NULL,'[{"type":"play","seat":2,"tile":"8-3","on":8}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8099482}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',23,'f85a1bbd0b43af857a65eba2bec64242',1.7981823448224773407e+09,NULL,'[{"type":"play","seat":3,"tile":"7-2","on":2}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8099482}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',24,'f85a1bbd0b43af857a65eba2bec64242',1.79818234482543516162e+09,NULL,'[{"type":"play","seat":0,"tile":"7-0","on":7}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8254352}',NULL,'6d2e1239345c0d9b4bfb95b264be3e1b','72f19cf7646ee34255bd649236f2bdbb');
INSERT INTO "table_changes" VALUES('YTKHFK',25,'f85a1bbd0b43af857a65eba2bec64242',1.7981823448283469677e+09,NULL,'[{"type":"play","seat":1,"tile":"9-3","on":3}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8254352}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',26,'f85a1bbd0b43af857a65eba2bec64242',1.79818234483762836454e+09,NULL,'[{"type":"pass","seat":2}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8254352}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',27,'f85a1bbd0b43af857a65eba2bec64242',1.79818234483903574942e+09,NULL,'[{"type":"play","seat":3,"tile":"9-1","on":9}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8254352}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',28,'f85a1bbd0b43af857a65eba2bec64242',1.798182344841445446e+09,NULL,'[{"type":"play","seat":0,"tile":"6-1","on":1}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8414454}',NULL,'13814004c8948306ec42b16163f7999d','68526754cd2e8c81ba99eea04653b64d');
INSERT INTO "table_changes" VALUES('YTKHFK',29,'f85a1bbd0b43af857a65eba2bec64242',1.79818234484306383128e+09,NULL,'[{"type":"play","seat":1,"tile":"4-0","on":0}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8414454}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',30,'f85a1bbd0b43af857a65eba2bec64242',1.79818234484460186956e+09,NULL,'[{"type":"play","seat":2,"tile":"6-3","on":6}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8414454}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',31,'f85a1bbd0b43af857a65eba2bec64242',1.79818234484561920161e+09,NULL,'[{"type":"play","seat":3,"tile":"8-4","on":4}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8414454}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',32,'f85a1bbd0b43af857a65eba2bec64242',1.79818234484889435771e+09,NULL,'[{"type":"play","seat":0,"tile":"3-1","on":3}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8488944}',NULL,'d520a600db7ea6f1f7bd858b92124364','0467cd32912d724dd0f989c22a474de2');
INSERT INTO "table_changes" VALUES('YTKHFK',33,'f85a1bbd0b43af857a65eba2bec64242',1.79818234485027718546e+09,NULL,'[{"type":"play","seat":1,"tile":"5-1","on":1}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8488944}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',34,'f85a1bbd0b43af857a65eba2bec64242',1.7981823448520896435e+09,NULL,'[{"type":"play","seat":2,"tile":"7-5","on":5}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8488944}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',35,'f85a1bbd0b43af857a65eba2bec64242',1.7981823448536179066e+09,NULL,'[{"type":"play","seat":3,"tile":"8-6","on":8}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8488944}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',36,'f85a1bbd0b43af857a65eba2bec64242',1.79818234485538864129e+09,NULL,'[{"type":"play","seat":0,"tile":"6-0","on":6}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8553886}',NULL,'92afd88cba17ee6ea74b6a7ed308782c','84404292c3162b65e1834706cea976ab');
INSERT INTO "table_changes" VALUES('YTKHFK',37,'f85a1bbd0b43af857a65eba2bec64242',1798182344.85705,NULL,'[{"type":"play","seat":1,"tile":"2-0","on":0}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8553886}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',38,'f85a1bbd0b43af857a65eba2bec64242',1.79818234485793852807e+09,NULL,'[{"type":"play","seat":2,"tile":"7-3","on":7}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8553886}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',39,'f85a1bbd0b43af857a65eba2bec64242',1.79818234485901522635e+09,NULL,'[{"type":"play","seat":3,"tile":"3-3","on":3}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8553886}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',40,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486081409461e+09,NULL,'[{"type":"play","seat":0,"tile":"9-2","on":2}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.860814}',NULL,'5a3f3d48e867013531e837c3224da230','f282e2e39229475c9d6ec3cb5aaf1aa3');
INSERT INTO "table_changes" VALUES('YTKHFK',41,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486252069475e+09,NULL,'[{"type":"play","seat":1,"tile":"5-3","on":3}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.860814}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',42,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486362910269e+09,NULL,'[{"type":"pass","seat":2}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.860814}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',43,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486473941795e+09,NULL,'[{"type":"pass","seat":3}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.860814}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',44,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486641669272e+09,NULL,'[{"type":"play","seat":0,"tile":"9-4","on":9}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8664167}',NULL,'79ad5e4736db1aca415188e74a5e715b','c84969b3c1a5125ea35d5d1586ec8bc8');
INSERT INTO "table_changes" VALUES('YTKHFK',45,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486749672883e+09,NULL,'[{"type":"play","seat":1,"tile":"5-5","on":5}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8664167}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',46,'f85a1bbd0b43af857a65eba2bec64242',1.79818234486913418766e+09,NULL,'[{"type":"play","seat":2,"tile":"4-4","on":4}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8664167}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',47,'f85a1bbd0b43af857a65eba2bec64242',1.79818234487025451658e+09,NULL,'[{"type":"play","seat":3,"tile":"6-4","on":4}]','{"ready":[],"deferred":null,"dealt_version":6,"active_at":1798182344.8664167}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',48,'f85a1bbd0b43af857a65eba2bec64242',1.79818234487206411362e+09,NULL,'[{"type":"play","seat":0,"tile":"5-2","on":5},{"type":"deal","hands":[["1-0","5-4","2-0","7-5","8-4","9-2","8-6","9-1","7-7","8-3"],["7-0","5-5","8-2","7-2","8-0","7-3","4-2","8-5","2-2","8-7"],["9-7","4-3","2-1","6-3","6-0","6-4","5-3","9-3","9-5","8-1"],["6-6","7-1","9-0","0-0","9-8","5-2","4-4","3-1","6-1","9-6"]]}]','{"ready":[],"deferred":null,"dealt_version":48,"active_at":1798182344.872064}',NULL,'cc0406feb3461552fb9f4fb2c5d157f5','361f45fc3291eb92e6d8502f6dac48d1');
INSERT INTO "table_changes" VALUES('YTKHFK',49,'f85a1bbd0b43af857a65eba2bec64242',1.79818234487412166597e+09,NULL,'[]','{"ready":[1],"deferred":null,"dealt_version":48,"active_at":1798182344.872064}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',50,'f85a1bbd0b43af857a65eba2bec64242',1.79818234487541294104e+09,NULL,'[]','{"ready":[1,2],"deferred":null,"dealt_version":48,"active_at":1798182344.872064}',NULL,NULL,NULL);
INSERT INTO "table_changes" VALUES('YTKHFK',51,'f85a1bbd0b43af857a65eba2bec64242',1.79818234487646818157e+09,NULL,'[]','{"ready":[1,2,3],"deferred":null,"dealt_version":48,"active_at":1798182344.872064}',NULL,NULL,NULL);
CREATE TABLE tables (
	code VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	match_id VARCHAR NOT NULL,
	wake_at DOUBLE,
	PRIMARY KEY (code),
	FOREIGN KEY(code) REFERENCES codes (code)
);
INSERT INTO "tables" VALUES('YTKHFK',51,'f85a1bbd0b43af857a65eba2bec64242',1.79820394487206411358e+09);
CREATE INDEX ix_codes_owner ON codes (owner);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_scores_wake_at ON scores (wake_at);
COMMIT;
