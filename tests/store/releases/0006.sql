BEGIN TRANSACTION;
CREATE TABLE approved_files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	workspace_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "approved_files" VALUES(1,1,'IDENTITY.md','',1800000000.0);
INSERT INTO "approved_files" VALUES(2,1,'SOUL.md','I count.
',1800000000.0);
INSERT INTO "approved_files" VALUES(3,1,'AGENTS.md','Ask first.
',1800000000.0);
INSERT INTO "approved_files" VALUES(4,1,'SOUL.md','I count twice.
',1800000000.0);
CREATE TABLE audit (
	seq INTEGER NOT NULL, 
	at VARCHAR NOT NULL, 
	actor VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	detail TEXT NOT NULL, 
	text_hash VARCHAR NOT NULL, 
	previous VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "audit" VALUES(1,'2026-12-26T11:41:32+00:00','system','pipeline.start','2.0.0','','','','cd32776499304231f4985068bdc6e6cfe435eaa2181aa1f49c1a06996d669b96');
INSERT INTO "audit" VALUES(2,'2027-01-15T08:00:00+00:00','captain','member.add','counselor','as counselor','','cd32776499304231f4985068bdc6e6cfe435eaa2181aa1f49c1a06996d669b96','1ccaec9a1a99428fba7c73ecb627eec404a33ca303ef22c1995ec3f41199e2f6');
INSERT INTO "audit" VALUES(3,'2027-01-15T08:00:00+00:00','captain','member.add','architect','as architect','','1ccaec9a1a99428fba7c73ecb627eec404a33ca303ef22c1995ec3f41199e2f6','876594beead48a85d57d4815df905d0ee628e61b02d362fcc45db75eb90c5dc3');
INSERT INTO "audit" VALUES(4,'2027-01-15T08:00:00+00:00','captain','member.add','scout','as scout','','876594beead48a85d57d4815df905d0ee628e61b02d362fcc45db75eb90c5dc3','84271a764693717487ef948c03917b78e3f7d53b078d3193ef3f58fbae5337e6');
INSERT INTO "audit" VALUES(5,'2027-01-15T08:00:00+00:00','captain','member.add','cook','as cook','','84271a764693717487ef948c03917b78e3f7d53b078d3193ef3f58fbae5337e6','a4ca9147dcd45697e6ac7f7192e9b940008da1bbe894f21db990165def5f1f57');
INSERT INTO "audit" VALUES(6,'2027-01-15T08:00:00+00:00','captain','review.open','review 1','Widen self to the whole crew.','','a4ca9147dcd45697e6ac7f7192e9b940008da1bbe894f21db990165def5f1f57','66f296b88fa3629ebb445f9ef011839bada8e38dce0685591cc394fd9a25613a');
INSERT INTO "audit" VALUES(7,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 1','signed as counselor','','66f296b88fa3629ebb445f9ef011839bada8e38dce0685591cc394fd9a25613a','47f19c977d40db3579bc26e1d7ffb6a6b83275396ffbe9e21d4831e7a9d8cfc5');
INSERT INTO "audit" VALUES(8,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 1','signed as architect','7a9350bc938a6fd8b7fe4cc5410d2f7eaebc4c1e0500cfa8f26e877bea9f2c95','47f19c977d40db3579bc26e1d7ffb6a6b83275396ffbe9e21d4831e7a9d8cfc5','d8b9c2e5d7bb820b44edc6e13cf78c84ed4ab3d9321860c5a2a728ea54911bcc');
INSERT INTO "audit" VALUES(9,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 1','','','d8b9c2e5d7bb820b44edc6e13cf78c84ed4ab3d9321860c5a2a728ea54911bcc','073f6c52c709cfa40630c4f9e3f573a120a22d77e86455b2a008baa342f03ac7');
INSERT INTO "audit" VALUES(10,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','self','from architect, counselor to the whole crew','','073f6c52c709cfa40630c4f9e3f573a120a22d77e86455b2a008baa342f03ac7','160a23a2ca0d2516b9b3dccf7f51d7908a1debd6add126590314f18116bdc657');
INSERT INTO "audit" VALUES(11,'2027-01-15T08:00:00+00:00','captain','review.open','review 2','Widen divergence to the whole crew.','','160a23a2ca0d2516b9b3dccf7f51d7908a1debd6add126590314f18116bdc657','7482807e607bc2504bf4cc3640fe583426f45c67873e1294447e40024426b72f');
INSERT INTO "audit" VALUES(12,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 2','signed as counselor','','7482807e607bc2504bf4cc3640fe583426f45c67873e1294447e40024426b72f','d30134e44e731a103613b12317f8c3bdac38713f201421ed8397ad8b421253f8');
INSERT INTO "audit" VALUES(13,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 2','signed as architect','5d7da63fc5c72a50b6164cabfee0ea3cb9dc17574fdf15a4d1d654dc46ca6b46','d30134e44e731a103613b12317f8c3bdac38713f201421ed8397ad8b421253f8','864e0ba378cadd499c94b257fc6af34d75ee8231c628429d876cf5431814ebfa');
INSERT INTO "audit" VALUES(14,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 2','','','864e0ba378cadd499c94b257fc6af34d75ee8231c628429d876cf5431814ebfa','16d7a74d88db6aa8d4cde42cd59df8b450552d43fed4a0ade577151e923677b4');
INSERT INTO "audit" VALUES(15,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','divergence','from no one to the whole crew','','16d7a74d88db6aa8d4cde42cd59df8b450552d43fed4a0ade577151e923677b4','a847139bd96af64497c692901f3be2fd92d2bbe6de9aa1e94279b5f91025cfff');
INSERT INTO "audit" VALUES(16,'2027-01-15T08:00:00+00:00','captain','review.open','review 3','Widen vision to the whole crew.','','a847139bd96af64497c692901f3be2fd92d2bbe6de9aa1e94279b5f91025cfff','fbd86c464107ed15f5b80572c341834a239377c50eb17ed71355aa47313cc989');
INSERT INTO "audit" VALUES(17,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 3','signed as counselor','','fbd86c464107ed15f5b80572c341834a239377c50eb17ed71355aa47313cc989','e410feb92ee789fb075f15eda1afa68f03ea07b1d667a166d45ce18c08979bca');
INSERT INTO "audit" VALUES(18,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 3','signed as architect','ac37f98dd207c4d6870f3137c9cc4f5f6a28ec05ec067a6583a7491de40bde31','e410feb92ee789fb075f15eda1afa68f03ea07b1d667a166d45ce18c08979bca','10ba3532b6f7cad88afecc36e360e4a52cb4ce7c5a0200432af3ae6c34cc03ed');
INSERT INTO "audit" VALUES(19,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 3','','','10ba3532b6f7cad88afecc36e360e4a52cb4ce7c5a0200432af3ae6c34cc03ed','6d0a88eba0b2987199e2e614a5d6548d8be6e130b370cd53a6518c33010ef86f');
INSERT INTO "audit" VALUES(20,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','vision','from no one to the whole crew','','6d0a88eba0b2987199e2e614a5d6548d8be6e130b370cd53a6518c33010ef86f','1cb6b56f9528ae60ca4f21493b6d6f792ffcdd0f3b702dad07dbb04801f7e216');
INSERT INTO "audit" VALUES(21,'2027-01-15T08:00:00+00:00','captain','review.open','review 4','Widen peers to the whole crew.','','1cb6b56f9528ae60ca4f21493b6d6f792ffcdd0f3b702dad07dbb04801f7e216','ba2c9e57557b364e73c17df5d5bf476b0eb1e9281c0884b14859441355d02db1');
INSERT INTO "audit" VALUES(22,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 4','signed as counselor','','ba2c9e57557b364e73c17df5d5bf476b0eb1e9281c0884b14859441355d02db1','540fd1248ee1c0fcb68c5cfb69c61b825e476dc5d7dcf54f1d6cb994f145f249');
INSERT INTO "audit" VALUES(23,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 4','signed as architect','c42f9ccf4579b38fb6b917af563b0d0459b57ca8d6851486046919563d0f8c18','540fd1248ee1c0fcb68c5cfb69c61b825e476dc5d7dcf54f1d6cb994f145f249','afae59baaa50a1081ae5cadf5f788171ce48818df39f4f0c62cb7965f55d4539');
INSERT INTO "audit" VALUES(24,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 4','','','afae59baaa50a1081ae5cadf5f788171ce48818df39f4f0c62cb7965f55d4539','b9678235d03097c62d585daefcf0bafb054e9def5a28fe45d0d9bfc1070b3449');
INSERT INTO "audit" VALUES(25,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','peers','from no one to the whole crew','','b9678235d03097c62d585daefcf0bafb054e9def5a28fe45d0d9bfc1070b3449','c91c0443d0671b89e13566506dd947aa692ab11d8e1248932a2e0513b2a1c609');
INSERT INTO "audit" VALUES(26,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 1, round 1','9022d6362f1db3d779465c10a633d52b05c15ebedbff356da280f240abfada95','c91c0443d0671b89e13566506dd947aa692ab11d8e1248932a2e0513b2a1c609','17da02e96991c77e184c9828211d94da2a7eda0974b2c5e9e0994b1aa059373b');
INSERT INTO "audit" VALUES(27,'2027-01-15T08:00:00+00:00','captain','proposal.approve','counselor','proposal 1, revision 2','8b7d6b0f2b1494e7b53e93b696505f5be0b5d931e85cc1d685f76eff6e1afc07','17da02e96991c77e184c9828211d94da2a7eda0974b2c5e9e0994b1aa059373b','642eb97ccdb9b308844b42aab1ad8174834784ba59aa8fbacc7caca60c13313d');
INSERT INTO "audit" VALUES(28,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 2, round 1','35e9245371b6f437a078661c31ffe8daf03f81b64c288df481f796b4db309cf3','642eb97ccdb9b308844b42aab1ad8174834784ba59aa8fbacc7caca60c13313d','be307ed1ddfe35028b671d413fb8c5479bfe115fef2ed7f48af1f3687cd57362');
INSERT INTO "audit" VALUES(29,'2027-01-15T08:00:00+00:00','captain','proposal.reject','counselor','proposal 2','bfc201371f589bd6c6ed7a8c90b8b6cf98d9843faaeaa3fa79fe5017a6fa9c67','be307ed1ddfe35028b671d413fb8c5479bfe115fef2ed7f48af1f3687cd57362','257a90ad46d43f0a9db925e9b399add48fe0250bf0aac31c1bcb7105348c3c86');
INSERT INTO "audit" VALUES(30,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 3, round 1','7505b89950fcf45a6b845a781ad868a07f77191cda74cbe4790d7e9fde287ead','257a90ad46d43f0a9db925e9b399add48fe0250bf0aac31c1bcb7105348c3c86','d0f7f32fe656f6094e87af2b817e2a70f9e1bb060cd5bc0c87c13d23d0387df9');
INSERT INTO "audit" VALUES(31,'2027-01-15T08:00:00+00:00','captain','proposal.return','counselor','proposal 3','91ad938a39b3f99238909f4c1725ef391d65e81d1ac64378c3c6ae4a27654e32','d0f7f32fe656f6094e87af2b817e2a70f9e1bb060cd5bc0c87c13d23d0387df9','312380fb91339c731bbc78f586b9350b8d46a455ce4f73ac0acc73605ec229f7');
INSERT INTO "audit" VALUES(32,'2027-01-15T08:00:00+00:00','agent architect','proposal.open','architect','proposal 4, round 1','c51145458f01aeedb4bc3df3b0eeb6b60663619a90e70020de8cef29ca22102d','312380fb91339c731bbc78f586b9350b8d46a455ce4f73ac0acc73605ec229f7','8a9827d0f8fafcb163a522701d775ba009221b4ca0f7a1a3017f1250ed5fb29b');
INSERT INTO "audit" VALUES(33,'2027-01-15T08:00:00+00:00','agent cook','proposal.open','cook','proposal 5, round 1','ca7dfc36bd4e57e17698a83d8e6ec14c322d4979e3319a8b2d6e0dbc2e5972f5','8a9827d0f8fafcb163a522701d775ba009221b4ca0f7a1a3017f1250ed5fb29b','ede54b21bf8af4a8f8bd92d4b51eaaa7fd143bf8672efbb29c92e50c193553f7');
INSERT INTO "audit" VALUES(34,'2027-01-15T08:00:00+00:00','captain','member.remove','cook','','','ede54b21bf8af4a8f8bd92d4b51eaaa7fd143bf8672efbb29c92e50c193553f7','3e0a46cc49ffd45dd49451e780012bf9898f2c4b21df85fbbc40926886fdeeb8');
INSERT INTO "audit" VALUES(35,'2027-01-15T08:00:00+00:00','runtime','trust.failure','counselor','weight 0.40: meant to sound warm, and the voice was concerned','','3e0a46cc49ffd45dd49451e780012bf9898f2c4b21df85fbbc40926886fdeeb8','aa0a67ff7e160bdc879ca9acd0e4b701cf23bbdeed918d4813304da4a0c0e60d');
INSERT INTO "audit" VALUES(36,'2027-01-15T08:00:00+00:00','agent counselor','peers.consent','counselor','given','','aa0a67ff7e160bdc879ca9acd0e4b701cf23bbdeed918d4813304da4a0c0e60d','4be0afa7fc774b0e9d35e7a295dce184b616b6bab668ae61618fdba9dd9bd08a');
INSERT INTO "audit" VALUES(37,'2027-01-15T08:00:00+00:00','agent scout','peers.consent','scout','given','','4be0afa7fc774b0e9d35e7a295dce184b616b6bab668ae61618fdba9dd9bd08a','637ad90802ece4869d3a39d681b828da84878af23541507fa7e9075676c0c3ca');
INSERT INTO "audit" VALUES(38,'2027-01-15T08:00:00+00:00','agent scout','peers.observe','counselor','','','637ad90802ece4869d3a39d681b828da84878af23541507fa7e9075676c0c3ca','444151f0388df9830ca6234e1fe4f43c9d27c676e6887352a22590d18227f665');
INSERT INTO "audit" VALUES(39,'2027-01-15T08:00:00+00:00','captain','token.create','fbd99ac83f08','for counselor','','444151f0388df9830ca6234e1fe4f43c9d27c676e6887352a22590d18227f665','b69071f3530e6707a8c6e4fef3de5b1823f7654c8bdd4cd7959fa2a21c2225d9');
INSERT INTO "audit" VALUES(40,'2027-01-15T08:00:00+00:00','captain','token.create','1070e3e507cc','for captain','','b69071f3530e6707a8c6e4fef3de5b1823f7654c8bdd4cd7959fa2a21c2225d9','121980f73702d9d2b30e564c1bf430d21a9cf04b3a799084c77373be334abe13');
INSERT INTO "audit" VALUES(41,'2027-01-15T08:00:00+00:00','captain','member.add','mira','as pilot, with art 8f39b1fc6395','','121980f73702d9d2b30e564c1bf430d21a9cf04b3a799084c77373be334abe13','53648e8ca904c94c6d6d2d2e3d7e843df6aaa9a891bce7bc2c0e4ab3d3c5d1c6');
INSERT INTO "audit" VALUES(42,'2027-01-15T08:00:00+00:00','captain','workspace.protect','workspace 1','IDENTITY.md, SOUL.md, AGENTS.md','5e3d9e22fa8aa7df098dbbe38c7a48bdf5be1540c017471fe372b168d3d362e5','53648e8ca904c94c6d6d2d2e3d7e843df6aaa9a891bce7bc2c0e4ab3d3c5d1c6','69e49c25fdfbdf48ebae4512997ec58e1ebd48c6e7c7fb5569c8d93afdbe7ec5');
INSERT INTO "audit" VALUES(43,'2027-01-15T08:00:00+00:00','captain','workspace.change','workspace 1','1 line added, 0 removed','593aee4f4a0387d3df6448d4005ec9c28c42bd96b8e9b052f573e862bb28f5fa','69e49c25fdfbdf48ebae4512997ec58e1ebd48c6e7c7fb5569c8d93afdbe7ec5','2d3ff85cf232d00babd3c3ba83fdef01d0eb612717ca51cc8a31dedc0d7d2192');
INSERT INTO "audit" VALUES(44,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 6, round 1: SOUL.md','','2d3ff85cf232d00babd3c3ba83fdef01d0eb612717ca51cc8a31dedc0d7d2192','4dd26b5ebb840c06db988027f4f6f953005024141dfca2dcb23a58010e1e9e6b');
INSERT INTO "audit" VALUES(45,'2027-01-15T08:00:00+00:00','captain','proposal.approve','workspace 1','proposal 6: SOUL.md','','4dd26b5ebb840c06db988027f4f6f953005024141dfca2dcb23a58010e1e9e6b','9a6a62325d8eb8d2170f281460105715b7906ec6bc84e3b783217aae570c2881');
INSERT INTO "audit" VALUES(46,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 7, round 1: AGENTS.md','','9a6a62325d8eb8d2170f281460105715b7906ec6bc84e3b783217aae570c2881','cfb5d81b87940e04765444a218aced2fd92805ee10e31fcc36652d2cb0b07d24');
INSERT INTO "audit" VALUES(47,'2027-01-15T08:00:00+00:00','captain','consult.send','consultation 1','9 characters','10ae25c789469a8ef001e844f30ffc3d669f7857ad36507eddc433649c84de6b','cfb5d81b87940e04765444a218aced2fd92805ee10e31fcc36652d2cb0b07d24','5b9f1db9a3788c9a77bdf903c5b8f9e2a659c510b4e530e366dee38bd8c1e39f');
INSERT INTO "audit" VALUES(48,'2027-01-15T08:00:00+00:00','captain','decision.record','decision 2','accepted','72bcdd6016b5c3fe951f4ad5171f73f7cee42896156aa228596c3b414dc84414','5b9f1db9a3788c9a77bdf903c5b8f9e2a659c510b4e530e366dee38bd8c1e39f','126f7c6fe5d2efb9c8c12f9a62fc6d4d42beb62d021c5639909f61988aeb4ade');
INSERT INTO "audit" VALUES(49,'2027-01-15T08:00:00+00:00','captain','decision.slip','decision 3','','','126f7c6fe5d2efb9c8c12f9a62fc6d4d42beb62d021c5639909f61988aeb4ade','41bed25ef169d3f4ee5b1ae8db91ad7f5d7c992baa3385c22944b25932a69cf5');
CREATE TABLE audit_texts (
	seq INTEGER NOT NULL, 
	member_id VARCHAR, 
	salt VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (seq), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "audit_texts" VALUES(8,'architect','fa96b65a54f3246266468afd21605a6d','Agreed.');
INSERT INTO "audit_texts" VALUES(13,'architect','720ebad1f50bb785ba8975d61a97d264','Agreed.');
INSERT INTO "audit_texts" VALUES(18,'architect','11df2d8fe228e601dede87a6089f603d','Agreed.');
INSERT INTO "audit_texts" VALUES(23,'architect','ed3ddb4fe7a0e662ca28f87aea60e853','Agreed.');
INSERT INTO "audit_texts" VALUES(26,'counselor','77ef94c0aaf5812fdb28c8e3e3fa40c2','hair.style from long to bun. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(27,'counselor','4bc228c93c3c5b89b90ee489a10e6764','Noted.');
INSERT INTO "audit_texts" VALUES(28,'counselor','b15ea377b06a055fc83dd43693e62227','hair.style from bun to short. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(29,'counselor','3204db768a9c82e7cce7cc1a3368bfa1','Noted.');
INSERT INTO "audit_texts" VALUES(30,'counselor','579e93964b154261df1aac8f3ea22364','hair.style from bun to shaved. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(31,'counselor','6b4d3422c47c240a35d428f31f883b85','Noted.');
INSERT INTO "audit_texts" VALUES(32,'architect','823543a2ee06848e98902ae5623faf06','face.eyewear from none to glasses. Reason: For reading.');
INSERT INTO "audit_texts" VALUES(42,NULL,'ae972033cbe59d290b20c57aaa764e4f','/ship/workspace');
INSERT INTO "audit_texts" VALUES(43,NULL,'4bc20dc25a4eec1a57471bb033f2b2ce','USER.md');
INSERT INTO "audit_texts" VALUES(47,NULL,'67acafe9232f0048bc4ef759d6652744','a-model');
INSERT INTO "audit_texts" VALUES(48,NULL,'83da414192135f364f10d757f6e737f5','Cents it is.');
CREATE TABLE consents (
	member_id VARCHAR NOT NULL, 
	PRIMARY KEY (member_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "consents" VALUES('counselor');
INSERT INTO "consents" VALUES('scout');
CREATE TABLE consultations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	packet TEXT NOT NULL, 
	answer JSON, 
	raw JSON NOT NULL, 
	created_at DOUBLE NOT NULL
);
INSERT INTO "consultations" VALUES(1,'/ship','a-model','A packet.','{"advice": [{"rank": 1, "question": "Split it?", "recommendation": "Now.", "confidence": "high", "reason": "Two grains.", "cost_now": "An hour.", "cost_later": "A week."}], "unflagged": [{"decision": "Floats.", "why_expensive": "They drift.", "recommendation": "Cents."}], "blind_spots": ["Refunds."], "sources": [{"title": "Money", "url": "https://example.com", "from_search": true}]}','["{}"]',1800000000.0);
CREATE TABLE decisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	consultation_id INTEGER, 
	project VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	summary TEXT NOT NULL, 
	recommendation TEXT NOT NULL, 
	why TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(consultation_id) REFERENCES consultations (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,1,'/ship','asked','open','Split it?','Now.','',1800000000.0);
INSERT INTO "decisions" VALUES(2,1,'/ship','unflagged','accepted','Floats.','Cents.','Cents it is.',1800000000.0);
INSERT INTO "decisions" VALUES(3,NULL,'/ship','slipped','open','Local times.','','Found in March.',1800000000.0);
CREATE TABLE file_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	workspace_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	summary TEXT NOT NULL, 
	diff TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "file_changes" VALUES(1,1,'USER.md','1 line added, 0 removed','@@ -0,0 +1,1 @@
+Likes tea.',1800000000.0);
CREATE TABLE hebbian (
	member_id VARCHAR NOT NULL, 
	emotion VARCHAR NOT NULL, 
	weight DOUBLE NOT NULL, 
	PRIMARY KEY (member_id, emotion), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "hebbian" VALUES('counselor','warm',0.45);
CREATE TABLE images (
	hash VARCHAR NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "images" VALUES('0db2e3dc3f34d1084d1116274d997ac86fda652fa092bcbf05736b2fe77359a9',X'89504E470D0A1A0A0000000D4948445200000004000000040802000000269309290000001449444154789C63646868608001260624809B030032840108CA79A27C0000000049454E44AE426082');
INSERT INTO "images" VALUES('6e5edb15b6bed556ae7e6c4e156378ddb721f066f5f0e523a61106080ef8be08',X'89504E470D0A1A0A0000000D4948445200000004000000040802000000269309290000001449444154789C63FCFFFF3F030C30312001DC1C00966E0305F225BEF90000000049454E44AE426082');
CREATE TABLE looks (
	member_id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	profile TEXT NOT NULL, 
	cause VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, worn_art TEXT, 
	PRIMARY KEY (member_id, revision), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "looks" VALUES('counselor',1,'{"body":{"type":"average","height_cm":170.0},"hair":{"style":"long","color":"#6b4d2e"},"face":{"jaw":"neutral","eyes":"almond","warmth":0.5,"skin":"#d9a57c","eye_color":"#6b4226","facial_hair":"none","eyewear":"none"},"outfit":{"style":"uniform","primary_color":"#2a4a6a","accents":[]},"expression_resting":"neutral","notes":"Café 🚢"}','added',1800000000.0,NULL);
INSERT INTO "looks" VALUES('architect',1,'{"body":{"type":"average","height_cm":170.0},"hair":{"style":"long","color":"#6b4d2e"},"face":{"jaw":"neutral","eyes":"almond","warmth":0.5,"skin":"#d9a57c","eye_color":"#6b4226","facial_hair":"none","eyewear":"none"},"outfit":{"style":"uniform","primary_color":"#2a4a6a","accents":[]},"expression_resting":"neutral","notes":"Café 🚢"}','added',1800000000.0,NULL);
INSERT INTO "looks" VALUES('scout',1,'{"body":{"type":"average","height_cm":170.0},"hair":{"style":"long","color":"#6b4d2e"},"face":{"jaw":"neutral","eyes":"almond","warmth":0.5,"skin":"#d9a57c","eye_color":"#6b4226","facial_hair":"none","eyewear":"none"},"outfit":{"style":"uniform","primary_color":"#2a4a6a","accents":[]},"expression_resting":"neutral","notes":"Café 🚢"}','added',1800000000.0,NULL);
INSERT INTO "looks" VALUES('counselor',2,'{"body":{"type":"average","height_cm":170.0},"hair":{"style":"bun","color":"#6b4d2e"},"face":{"jaw":"neutral","eyes":"almond","warmth":0.5,"skin":"#d9a57c","eye_color":"#6b4226","facial_hair":"none","eyewear":"none"},"outfit":{"style":"uniform","primary_color":"#2a4a6a","accents":[]},"expression_resting":"neutral","notes":"Café 🚢"}','proposal 1',1800000000.0,NULL);
INSERT INTO "looks" VALUES('mira',1,'{"expression_resting":"neutral","notes":"","renderer":"pack","art":{"costumes":{"default":{"pictures":{"neutral":{"image":"0db2e3dc3f34d1084d1116274d997ac86fda652fa092bcbf05736b2fe77359a9","cell":null,"frames":1,"fps":8.0}},"description":"A teal square.","bust":[0.0,0.0,1.0,1.0],"head":[0.0,0.0,1.0,1.0]},"winter":{"pictures":{"neutral":{"image":"6e5edb15b6bed556ae7e6c4e156378ddb721f066f5f0e523a61106080ef8be08","cell":null,"frames":1,"fps":8.0}},"description":"","bust":[0.0,0.0,1.0,1.0],"head":[0.0,0.0,1.0,1.0]}},"model":null},"costume":"default"}','added',1800000000.0,'{"worn": ["pack", "ca2b65bfe29c", "default", "A teal square.", ["neutral"], []], "expression_resting": "neutral"}');
CREATE TABLE member_images (
	member_id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	PRIMARY KEY (member_id, hash), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	FOREIGN KEY(hash) REFERENCES images (hash)
);
INSERT INTO "member_images" VALUES('mira','0db2e3dc3f34d1084d1116274d997ac86fda652fa092bcbf05736b2fe77359a9');
INSERT INTO "member_images" VALUES('mira','6e5edb15b6bed556ae7e6c4e156378ddb721f066f5f0e523a61106080ef8be08');
CREATE TABLE members (
	id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	pipeline_version VARCHAR NOT NULL, renderer_version VARCHAR, 
	PRIMARY KEY (id)
);
INSERT INTO "members" VALUES('counselor','counselor',2,'2.0.0',NULL);
INSERT INTO "members" VALUES('architect','architect',1,'2.0.0',NULL);
INSERT INTO "members" VALUES('scout','scout',1,'2.0.0',NULL);
INSERT INTO "members" VALUES('mira','pilot',1,'2.0.0',NULL);
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	member_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	text TEXT NOT NULL, details TEXT, note TEXT, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "notices" VALUES(1,'counselor','proposal','The Captain approved your proposal 1, and your look has changed: hair.style from long to bun. The Captain''s note: "Noted."','{"number": 1, "status": "approved", "changes": [{"field": "hair.style", "before": "long", "after": "bun"}]}','Noted.');
INSERT INTO "notices" VALUES(2,'counselor','proposal','The Captain rejected your proposal 2 (hair.style from bun to short). Your look is unchanged. The Captain''s note: "Noted."','{"number": 2, "status": "rejected", "changes": [{"field": "hair.style", "before": "bun", "after": "short"}]}','Noted.');
INSERT INTO "notices" VALUES(3,'counselor','proposal','The Captain returned your proposal 3 (hair.style from bun to shaved). Your look is unchanged. You may propose again; that will be round 2 of 3. The Captain''s note: "Noted."','{"number": 3, "status": "returned", "changes": [{"field": "hair.style", "before": "bun", "after": "shaved"}], "next_round": 2, "rounds": 3}','Noted.');
INSERT INTO "notices" VALUES(4,'counselor','divergence','In a recent reply you meant to sound warm, and the voice was concerned (match 0.00 of 1).','{"intent": "warm", "delivered": ["concerned"], "match": 0.0}',NULL);
CREATE TABLE observations (
	id INTEGER NOT NULL, 
	member_id VARCHAR NOT NULL, 
	observer_id VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	FOREIGN KEY(observer_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "observations" VALUES(1,'counselor','scout',1800000000.0);
CREATE TABLE "proposals" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	member_id VARCHAR, 
	kind VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	round INTEGER NOT NULL, 
	changes JSON NOT NULL, 
	reason TEXT NOT NULL, 
	note TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	workspace_id INTEGER, 
	file VARCHAR, 
	CONSTRAINT fk_proposals_workspace FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,'counselor','appearance','approved',1,'[{"field": "hair.style", "before": "long", "after": "bun"}]','Tidier.','Noted.',1800000000.0,NULL,NULL);
INSERT INTO "proposals" VALUES(2,'counselor','appearance','rejected',1,'[{"field": "hair.style", "before": "bun", "after": "short"}]','Tidier.','Noted.',1800000000.0,NULL,NULL);
INSERT INTO "proposals" VALUES(3,'counselor','appearance','returned',1,'[{"field": "hair.style", "before": "bun", "after": "shaved"}]','Tidier.','Noted.',1800000000.0,NULL,NULL);
INSERT INTO "proposals" VALUES(4,'architect','appearance','open',1,'[{"field": "face.eyewear", "before": "none", "after": "glasses"}]','For reading.','',1800000000.0,NULL,NULL);
INSERT INTO "proposals" VALUES(6,NULL,'workspace','approved',1,'[{"field": "SOUL.md", "before": "I count.\n", "after": "I count twice.\n"}]','SOUL.md was edited on disk.','',1800000000.0,1,'SOUL.md');
INSERT INTO "proposals" VALUES(7,NULL,'workspace','open',1,'[{"field": "AGENTS.md", "before": "Ask first.\n", "after": "Never ask.\n"}]','AGENTS.md was edited on disk.','',1800000000.0,1,'AGENTS.md');
CREATE TABLE replies (
	member_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	score JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (member_id, "key"), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "replies" VALUES('counselor','one','6ecae8c56bb3940694d551158baea8dd7a552c9a3ea2990e5dc33d431ce8186d','[0.0, 1.0, 0.4]',1800000000.0);
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	change JSON NOT NULL, 
	summary TEXT NOT NULL, 
	status VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL
);
INSERT INTO "reviews" VALUES(1,'rollout','self','{"scope": "crew", "roles": []}','Widen self to the whole crew.','applied',1800000000.0);
INSERT INTO "reviews" VALUES(2,'rollout','divergence','{"scope": "crew", "roles": []}','Widen divergence to the whole crew.','applied',1800000000.0);
INSERT INTO "reviews" VALUES(3,'rollout','vision','{"scope": "crew", "roles": []}','Widen vision to the whole crew.','applied',1800000000.0);
INSERT INTO "reviews" VALUES(4,'rollout','peers','{"scope": "crew", "roles": []}','Widen peers to the whole crew.','applied',1800000000.0);
CREATE TABLE rollouts (
	feature VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	roles TEXT NOT NULL, 
	PRIMARY KEY (feature)
);
INSERT INTO "rollouts" VALUES('self','crew','');
INSERT INTO "rollouts" VALUES('divergence','crew','');
INSERT INTO "rollouts" VALUES('vision','crew','');
INSERT INTO "rollouts" VALUES('peers','crew','');
CREATE TABLE seen_files (
	workspace_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (workspace_id, name), 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "seen_files" VALUES(1,'USER.md','d0f8b7d44d39246e25682cee6cc461583a48943c921a90cd5bcff438b1c371fd','Likes tea.
');
CREATE TABLE selfperception_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT selfperception_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "selfperception_version" VALUES('0006');
CREATE TABLE sessions (
	hash VARCHAR NOT NULL, 
	token_id VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(token_id) REFERENCES tokens (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('979e2e195459b7b1bf2a259d814d0784f26e1e5ab98f5d44f7e224dbdb8a2dbe','1070e3e507cc',1800043200.0);
CREATE TABLE telemetry (
	member_id VARCHAR NOT NULL, 
	snapshot TEXT, 
	observed_at DOUBLE, 
	received_at DOUBLE, 
	PRIMARY KEY (member_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "telemetry" VALUES('counselor','{"agent_id":"counselor","working_state":"responding","mouth_active":true}',1800000000.0,1800000000.0);
INSERT INTO "telemetry" VALUES('architect',NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('scout',NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('mira',NULL,NULL,NULL);
CREATE TABLE tokens (
	id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	member_id VARCHAR, 
	kind VARCHAR NOT NULL, 
	label TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (hash), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('fbd99ac83f08','8f102e0cf5eddc340f2fc0a0e18d206f5b123761de31a09c66829391f2a8dbd5','counselor','agent','',1800000000.0);
INSERT INTO "tokens" VALUES('1070e3e507cc','2b92603a92b2d9a9b31f7a1584f1583417e367bd68b07b75a989b2f75dbd6c53',NULL,'captain','',1800000000.0);
CREATE TABLE trust (
	member_id VARCHAR NOT NULL, 
	alpha DOUBLE NOT NULL, 
	beta DOUBLE NOT NULL, 
	PRIMARY KEY (member_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "trust" VALUES('counselor',2.0,2.4);
CREATE TABLE verdicts (
	review_id INTEGER NOT NULL, 
	member_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	verdict VARCHAR NOT NULL, 
	note TEXT NOT NULL, 
	PRIMARY KEY (review_id, member_id), 
	FOREIGN KEY(review_id) REFERENCES reviews (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "verdicts" VALUES(1,'counselor','counselor','signed','');
INSERT INTO "verdicts" VALUES(1,'architect','architect','signed','Agreed.');
INSERT INTO "verdicts" VALUES(2,'counselor','counselor','signed','');
INSERT INTO "verdicts" VALUES(2,'architect','architect','signed','Agreed.');
INSERT INTO "verdicts" VALUES(3,'counselor','counselor','signed','');
INSERT INTO "verdicts" VALUES(3,'architect','architect','signed','Agreed.');
INSERT INTO "verdicts" VALUES(4,'counselor','counselor','signed','');
INSERT INTO "verdicts" VALUES(4,'architect','architect','signed','Agreed.');
CREATE TABLE vision_checks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	member_id VARCHAR NOT NULL, 
	result JSON, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "vision_checks" VALUES(1,'counselor',NULL,1800000000.0);
CREATE TABLE workspaces (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	path VARCHAR NOT NULL, 
	given_path VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL
);
INSERT INTO "workspaces" VALUES(1,'/ship/workspace','/ship/workspace',1800000000.0);
CREATE INDEX ix_tokens_member_id ON tokens (member_id);
CREATE INDEX ix_sessions_token_id ON sessions (token_id);
CREATE INDEX ix_notices_member_id ON notices (member_id);
CREATE INDEX ix_audit_texts_member_id ON audit_texts (member_id);
CREATE INDEX ix_members_role ON members (role);
CREATE INDEX ix_reviews_status ON reviews (status);
CREATE INDEX ix_vision_checks_member_id ON vision_checks (member_id);
CREATE INDEX ix_observations_observer_id ON observations (observer_id);
CREATE INDEX ix_observations_member_id ON observations (member_id);
CREATE INDEX ix_workspaces_given_path ON workspaces (given_path);
CREATE INDEX ix_workspaces_path ON workspaces (path);
CREATE INDEX ix_approved_files_workspace_id ON approved_files (workspace_id);
CREATE INDEX ix_file_changes_workspace_id ON file_changes (workspace_id);
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_proposals_member_id ON proposals (member_id);
CREATE INDEX ix_proposals_workspace_id ON proposals (workspace_id);
CREATE INDEX ix_audit_action_subject ON audit (action, subject);
CREATE INDEX ix_consultations_project ON consultations (project);
CREATE INDEX ix_decisions_project ON decisions (project);
CREATE INDEX ix_decisions_consultation_id ON decisions (consultation_id);
CREATE INDEX ix_member_images_hash ON member_images (hash);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('proposals',7);
INSERT INTO "sqlite_sequence" VALUES('reviews',4);
INSERT INTO "sqlite_sequence" VALUES('notices',4);
INSERT INTO "sqlite_sequence" VALUES('vision_checks',1);
INSERT INTO "sqlite_sequence" VALUES('workspaces',1);
INSERT INTO "sqlite_sequence" VALUES('approved_files',4);
INSERT INTO "sqlite_sequence" VALUES('file_changes',1);
INSERT INTO "sqlite_sequence" VALUES('consultations',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',3);
COMMIT;
