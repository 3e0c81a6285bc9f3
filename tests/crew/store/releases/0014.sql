BEGIN TRANSACTION;
CREATE TABLE acts (
	"key" VARCHAR NOT NULL, 
	member_id VARCHAR, 
	digest VARCHAR NOT NULL, 
	result TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "acts" VALUES('one','architect','4028ecb411981c7096ab34e8f23e8a0158bd50e4dceae598da755c766f7a4503','2',1800000000.0);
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
INSERT INTO "audit" VALUES(1,'2027-01-02T15:09:42+00:00','system','pipeline.start','3.0.0','','','','09c243f14bd9ee0b26f8ab65cd93560efb9c9bbdbfdd5a5fa9a1a8eeec63c52e');
INSERT INTO "audit" VALUES(2,'2027-01-15T08:00:00+00:00','captain','member.add','counselor','as counselor','','09c243f14bd9ee0b26f8ab65cd93560efb9c9bbdbfdd5a5fa9a1a8eeec63c52e','824592c10857dcfd7fa600cf4553afcbc68f2aef084099425e123c1864a164dd');
INSERT INTO "audit" VALUES(3,'2027-01-15T08:00:00+00:00','captain','member.add','architect','as architect','','824592c10857dcfd7fa600cf4553afcbc68f2aef084099425e123c1864a164dd','e844a4e68efbe74c0fedfe929616b3437b20e109f47ca4648499e87f4ffebfc9');
INSERT INTO "audit" VALUES(4,'2027-01-15T08:00:00+00:00','captain','member.add','scout','as scout','','e844a4e68efbe74c0fedfe929616b3437b20e109f47ca4648499e87f4ffebfc9','573fa7462149272f27ed1541f7711e328796bd8244882ad582de3f7424712f1b');
INSERT INTO "audit" VALUES(5,'2027-01-15T08:00:00+00:00','captain','member.add','cook','as cook','','573fa7462149272f27ed1541f7711e328796bd8244882ad582de3f7424712f1b','7ccdf28696fe1b2470c33adf7bc3af64d5fadab74e1fb774bbffdb99dc5e74e9');
INSERT INTO "audit" VALUES(6,'2027-01-15T08:00:00+00:00','captain','review.open','review 1','Widen self to the whole crew.','','7ccdf28696fe1b2470c33adf7bc3af64d5fadab74e1fb774bbffdb99dc5e74e9','e41e0d234be9294a6db17996d4790007c1f18d7c3c56b3c490c818e1ccf0179c');
INSERT INTO "audit" VALUES(7,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 1','signed as counselor','','e41e0d234be9294a6db17996d4790007c1f18d7c3c56b3c490c818e1ccf0179c','006595cbbdb6f2cd7d02c708e06827ed14e22caecaf4a74aef1b7c809e893605');
INSERT INTO "audit" VALUES(8,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 1','signed as architect','2382b3f7c72542d931bf024fd51832b4c19009b7382d4baa07c83f32a7eafd2b','006595cbbdb6f2cd7d02c708e06827ed14e22caecaf4a74aef1b7c809e893605','1445085d93a917130404d796332b40fef1cee4b0d5528143fd2aba52edc75bd4');
INSERT INTO "audit" VALUES(9,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 1','','','1445085d93a917130404d796332b40fef1cee4b0d5528143fd2aba52edc75bd4','a4052668a72f8bd3fdac95e5f439a89e60480b7d260d0115f5b8b2022c88aca3');
INSERT INTO "audit" VALUES(10,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','self','from architect, counselor to the whole crew','','a4052668a72f8bd3fdac95e5f439a89e60480b7d260d0115f5b8b2022c88aca3','64c1edadcafe14966814ab544d567cb4f7ea0829cf76d90968bf79855110b459');
INSERT INTO "audit" VALUES(11,'2027-01-15T08:00:00+00:00','captain','review.open','review 2','Widen divergence to the whole crew.','','64c1edadcafe14966814ab544d567cb4f7ea0829cf76d90968bf79855110b459','d71d95f7c78c803b0bc47d806012e9e68a6f63bb594b5e927d5b3d79780b11af');
INSERT INTO "audit" VALUES(12,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 2','signed as counselor','','d71d95f7c78c803b0bc47d806012e9e68a6f63bb594b5e927d5b3d79780b11af','9007837b1c3103dc0bf73d46488ad2434e27a4cc1cca7f58f092c1ffa6893ba8');
INSERT INTO "audit" VALUES(13,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 2','signed as architect','5b0a8757449786b22c287afd3569b1aeea673fef0e602942e659db7db79972b1','9007837b1c3103dc0bf73d46488ad2434e27a4cc1cca7f58f092c1ffa6893ba8','6c5b82957ce54ec894c343cbb2d8f6ed1205a3b6a3bd74955437465cb709d75e');
INSERT INTO "audit" VALUES(14,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 2','','','6c5b82957ce54ec894c343cbb2d8f6ed1205a3b6a3bd74955437465cb709d75e','38a584e5e23a24aec62c1c36271b64f13abc39f63725c5327486d27dab73088f');
INSERT INTO "audit" VALUES(15,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','divergence','from no one to the whole crew','','38a584e5e23a24aec62c1c36271b64f13abc39f63725c5327486d27dab73088f','bbbf1c725b61f12a650ea908e2ca76120326d88b7a7d6efdad7114f3a708858e');
INSERT INTO "audit" VALUES(16,'2027-01-15T08:00:00+00:00','captain','review.open','review 3','Widen vision to the whole crew.','','bbbf1c725b61f12a650ea908e2ca76120326d88b7a7d6efdad7114f3a708858e','a5eec6dc14f0cb8daadb5e36f912f52e7c6e7866807ee8c3bef7bd63120bddd8');
INSERT INTO "audit" VALUES(17,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 3','signed as counselor','','a5eec6dc14f0cb8daadb5e36f912f52e7c6e7866807ee8c3bef7bd63120bddd8','c2c72363b13468ccc20381bffe0bda5090b06e327a096f774b5ce584889604a3');
INSERT INTO "audit" VALUES(18,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 3','signed as architect','9caecccfd5179fc47320ee5f8c41821656e90b4aa448262db7418e5fbc3c6050','c2c72363b13468ccc20381bffe0bda5090b06e327a096f774b5ce584889604a3','804875b4ed4c2ebf9f55c352200e8c675d3b23f445d3b3c21e11be587a8d190a');
INSERT INTO "audit" VALUES(19,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 3','','','804875b4ed4c2ebf9f55c352200e8c675d3b23f445d3b3c21e11be587a8d190a','3f4177ebf1a1f5806767aafc7486baf91cfe14d2d3be6509633ab0b93ba20317');
INSERT INTO "audit" VALUES(20,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','vision','from no one to the whole crew','','3f4177ebf1a1f5806767aafc7486baf91cfe14d2d3be6509633ab0b93ba20317','99988e62728c728b1780fc64ba229194cb96f8f0bb6c1956a70d29ccf77ae86b');
INSERT INTO "audit" VALUES(21,'2027-01-15T08:00:00+00:00','captain','review.open','review 4','Widen peers to the whole crew.','','99988e62728c728b1780fc64ba229194cb96f8f0bb6c1956a70d29ccf77ae86b','ff92ae8a8e6f4e047331905cb6bd08b297193bc4b24021c534caac1fe1a59803');
INSERT INTO "audit" VALUES(22,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 4','signed as counselor','','ff92ae8a8e6f4e047331905cb6bd08b297193bc4b24021c534caac1fe1a59803','0cd4b4e87ab040dae3d3cca8d9265747bbcfdfa725f780ab46b2139872353430');
INSERT INTO "audit" VALUES(23,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 4','signed as architect','67ee9dd16c3d3b70cb12c78c4653067a935e96d78c4a441bf9866ae746aa56df','0cd4b4e87ab040dae3d3cca8d9265747bbcfdfa725f780ab46b2139872353430','5f65d502f563beb413cc83044ea20116e2671fc93c39fa3c6c305d5e4f301d2e');
INSERT INTO "audit" VALUES(24,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 4','','','5f65d502f563beb413cc83044ea20116e2671fc93c39fa3c6c305d5e4f301d2e','c89b10c6e0873539f520422a23f948e537fa1b4164e7469241ed77a5b15bceaa');
INSERT INTO "audit" VALUES(25,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','peers','from no one to the whole crew','','c89b10c6e0873539f520422a23f948e537fa1b4164e7469241ed77a5b15bceaa','4adbd0cb59fa8f4ffb668e6afca3593d6ee315b1226bbf6f2afde19f04255767');
INSERT INTO "audit" VALUES(26,'2027-01-15T08:00:00+00:00','captain','review.open','review 5','Widen emotions to the whole crew.','','4adbd0cb59fa8f4ffb668e6afca3593d6ee315b1226bbf6f2afde19f04255767','187b0442442675829d157072034c9ff48b654865796cf26370d15cdbf1aec9b2');
INSERT INTO "audit" VALUES(27,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 5','signed as counselor','','187b0442442675829d157072034c9ff48b654865796cf26370d15cdbf1aec9b2','80fa20db84a4cf54252705f52625acd929658d3a887ad2063a40722b8d1238dc');
INSERT INTO "audit" VALUES(28,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 5','signed as architect','6caab12f5394f807e58cdf69fd953175495804ec86a57ca9497d39466af40c3c','80fa20db84a4cf54252705f52625acd929658d3a887ad2063a40722b8d1238dc','fdf2fd4a79651fe8694ffd2df80933cc0e125e739eeca148426e368739b71205');
INSERT INTO "audit" VALUES(29,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 5','','','fdf2fd4a79651fe8694ffd2df80933cc0e125e739eeca148426e368739b71205','e8d1a41d439fc2421318b71de4b77c700c8fa2b3b8d07c1626a1500758a12716');
INSERT INTO "audit" VALUES(30,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','emotions','from no one to the whole crew','','e8d1a41d439fc2421318b71de4b77c700c8fa2b3b8d07c1626a1500758a12716','1852dece2ce37882d487f4c1494312349e8b21fad9d71cf1938cba32b6a110df');
INSERT INTO "audit" VALUES(31,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 1, round 1','0f11c1f7f9aa1902b29a27e37e42c8aa2d39227c98d858edcfc09aabfc5018ab','1852dece2ce37882d487f4c1494312349e8b21fad9d71cf1938cba32b6a110df','35354216e38b9ff9a902e4469bf3674fe6481963e6d876f687895712a230db2f');
INSERT INTO "audit" VALUES(32,'2027-01-15T08:00:00+00:00','captain','proposal.approve','counselor','proposal 1, revision 2','0510429ddd832f53ac6bd0d00867809ffa3b0f5bf1ce87c653984af3a52d95b2','35354216e38b9ff9a902e4469bf3674fe6481963e6d876f687895712a230db2f','2c06a4d1ac50858c6bd4c58f8cb79ee0ce917225bc50082dd28c9628e8da36a1');
INSERT INTO "audit" VALUES(33,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 2, round 1','564dfcc907601e5c22c46d3d1eb441169aff978a9c959ddbdd9ce7b8eb45cf69','2c06a4d1ac50858c6bd4c58f8cb79ee0ce917225bc50082dd28c9628e8da36a1','37322bd661cdf033f0e8cded05bb6f538a7541dc78d27cb93ca39d1f3ae167d0');
INSERT INTO "audit" VALUES(34,'2027-01-15T08:00:00+00:00','captain','proposal.reject','counselor','proposal 2','12f3aeaa026bdd3d4ef1f023e5e5278d62c78cd5fc437d2f0bde07867127d2d5','37322bd661cdf033f0e8cded05bb6f538a7541dc78d27cb93ca39d1f3ae167d0','1fd5f0cbc5eb9989312c912c7a7a76745b332ba3f9424f6eb521508e55ebd8ba');
INSERT INTO "audit" VALUES(35,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 3, round 1','76b3d08ae85e84f0087bfacfd73e0396e7f5876c32f6a01903c57507d623d291','1fd5f0cbc5eb9989312c912c7a7a76745b332ba3f9424f6eb521508e55ebd8ba','1347d3987a93dfaa561a46ddf155e98d31c8278429f8f7d6bceaf017e92c008c');
INSERT INTO "audit" VALUES(36,'2027-01-15T08:00:00+00:00','captain','proposal.return','counselor','proposal 3','5e4b9b254c1a0f45f0b8d2d5e2efd996ce96255a3efe9ca9def2a23e0ea8df1c','1347d3987a93dfaa561a46ddf155e98d31c8278429f8f7d6bceaf017e92c008c','25e45bc365439757cc72f60ce133ef6dd9484e7ba6d8dd56ae7ea7f933873382');
INSERT INTO "audit" VALUES(37,'2027-01-15T08:00:00+00:00','agent architect','proposal.open','architect','proposal 4, round 1','f961e86d989f33a6b33dca8e6ade43e3e53a258664f50e749c368b6d8b95d802','25e45bc365439757cc72f60ce133ef6dd9484e7ba6d8dd56ae7ea7f933873382','89a0e37fe3af8de2571a4024f08ddd3c503b8f7fe6ab9f35caf10f8a8f3e643e');
INSERT INTO "audit" VALUES(38,'2027-01-15T08:00:00+00:00','agent cook','proposal.open','cook','proposal 5, round 1','aa8785e68cc8a4d44e0291316f060bddd4be42ac6eb40134f44b9afc30e5e7cc','89a0e37fe3af8de2571a4024f08ddd3c503b8f7fe6ab9f35caf10f8a8f3e643e','56f32c5f7bfd388bd6f1196d897be19eaea7b2c50fda153743fdf3a645a59411');
INSERT INTO "audit" VALUES(39,'2027-01-15T08:00:00+00:00','captain','member.remove','cook','','','56f32c5f7bfd388bd6f1196d897be19eaea7b2c50fda153743fdf3a645a59411','0e0612867accc062dc455e8d312761fc373dd5aa1c80aad8fdeedd809681cff6');
INSERT INTO "audit" VALUES(40,'2027-01-15T08:00:00+00:00','runtime','trust.failure','counselor','weight 0.40: meant to sound warm, and the voice was concerned','','0e0612867accc062dc455e8d312761fc373dd5aa1c80aad8fdeedd809681cff6','e051fdda2f2bf9c47f9a5952d8934e723e9fa5df4e420ed3c7414a37be4eac44');
INSERT INTO "audit" VALUES(41,'2027-01-15T08:00:00+00:00','agent counselor','peers.consent','counselor','given','','e051fdda2f2bf9c47f9a5952d8934e723e9fa5df4e420ed3c7414a37be4eac44','6ee6bac7308152605b1b3f2569285d0a6d5ed011115fa7c1b19e2adfaeb6e02c');
INSERT INTO "audit" VALUES(42,'2027-01-15T08:00:00+00:00','agent scout','peers.consent','scout','given','','6ee6bac7308152605b1b3f2569285d0a6d5ed011115fa7c1b19e2adfaeb6e02c','89bbd4da2eba4a20c942813eed70050f553abec3e55de2fa5ca7c6cfaca39dda');
INSERT INTO "audit" VALUES(43,'2027-01-15T08:00:00+00:00','agent scout','peers.observe','counselor','','','89bbd4da2eba4a20c942813eed70050f553abec3e55de2fa5ca7c6cfaca39dda','b38adc596f192c0a79e86b17cea1ac5e8be39adf881deebf6f14368067c252a4');
INSERT INTO "audit" VALUES(44,'2027-01-15T08:00:00+00:00','captain','token.create','85e88df421e8','for counselor','','b38adc596f192c0a79e86b17cea1ac5e8be39adf881deebf6f14368067c252a4','a8fffcef0777672bd8436844ebfafe13fc4aa6463c3a635d14d0175a94949ae8');
INSERT INTO "audit" VALUES(45,'2027-01-15T08:00:00+00:00','captain','token.create','79227863483d','for captain','','a8fffcef0777672bd8436844ebfafe13fc4aa6463c3a635d14d0175a94949ae8','4659fec78a90f19525b295bf7b56ac55641059b5b59ae36b199bc93acd986ad3');
INSERT INTO "audit" VALUES(46,'2027-01-15T08:00:00+00:00','captain','member.add','mira','as pilot, with art 8f39b1fc6395','','4659fec78a90f19525b295bf7b56ac55641059b5b59ae36b199bc93acd986ad3','0e7fa80f64303e6336ddf8ef4937be1339527ae41fbacf9f42272b23be97b16c');
INSERT INTO "audit" VALUES(47,'2027-01-15T08:00:00+00:00','captain','workspace.protect','workspace 1','IDENTITY.md, SOUL.md, AGENTS.md; with a marker','0f1ea3cee63aa0814daa4d2c596ef304b16c42933dbb10fc5a4b0b378e76f4e1','0e7fa80f64303e6336ddf8ef4937be1339527ae41fbacf9f42272b23be97b16c','90b6a0aff359aea037211b4bb9ed77429887897670dae5673fee4afca5e2ac8d');
INSERT INTO "audit" VALUES(48,'2027-01-15T08:00:00+00:00','captain','workspace.change','workspace 1','1 line added, 0 removed','3df8b015637e9f84399e182bb1cf0e771e8dd418aa3e54f6aed590bf026f5b28','90b6a0aff359aea037211b4bb9ed77429887897670dae5673fee4afca5e2ac8d','9511fc6bd43e1f746fddc5be1369e679abad32a9498dc0f5bfdba6330d1048a2');
INSERT INTO "audit" VALUES(49,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 6, round 1: SOUL.md','','9511fc6bd43e1f746fddc5be1369e679abad32a9498dc0f5bfdba6330d1048a2','939a709f0eb4d0e9f5af489f11498ba4e623846c88aeca513e634ff4fe53690a');
INSERT INTO "audit" VALUES(50,'2027-01-15T08:00:00+00:00','captain','proposal.approve','workspace 1','proposal 6: SOUL.md','','939a709f0eb4d0e9f5af489f11498ba4e623846c88aeca513e634ff4fe53690a','af8af14a569de396bae92cd80c33ef07f46557d87ad637d573fcc2a60e994345');
INSERT INTO "audit" VALUES(51,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 7, round 1: AGENTS.md','','af8af14a569de396bae92cd80c33ef07f46557d87ad637d573fcc2a60e994345','b9ee34afd7389efaf32a2fa9a73e75f1451aee5b6039c9c081f72be35c7143d2');
INSERT INTO "audit" VALUES(52,'2027-01-15T08:00:00+00:00','captain','consult.send','consultation 1','9 characters','a19a941c6596ae8ce8a290f67f0d3b0b197bab29dc1967f05ea4a7ccafcdbb32','b9ee34afd7389efaf32a2fa9a73e75f1451aee5b6039c9c081f72be35c7143d2','9f5d0edde1e0bf86396d27d6b39a193f00203fd03aa7292209ba67dd01db3eb0');
INSERT INTO "audit" VALUES(53,'2027-01-15T08:00:00+00:00','captain','decision.record','decision 2','accepted','','9f5d0edde1e0bf86396d27d6b39a193f00203fd03aa7292209ba67dd01db3eb0','eac598bd2cb39acc3300979585a98fd247c203c2255a6590d67f1abbc7690d6c');
INSERT INTO "audit" VALUES(54,'2027-01-15T08:00:00+00:00','captain','decision.slip','decision 3','','','eac598bd2cb39acc3300979585a98fd247c203c2255a6590d67f1abbc7690d6c','b39be5966a716c6c2004f1f4ff24c78fdb1ae842a8c433ded1415a8899281528');
INSERT INTO "audit" VALUES(55,'2027-01-15T08:00:00+00:00','captain','token.create','307f08abea5f','for captain','6304951dc73e13c628bd378cb3937deb310ff7b814d615cd897980d6d81281d4','b39be5966a716c6c2004f1f4ff24c78fdb1ae842a8c433ded1415a8899281528','06e6327030e91fd8770da0b2f9a4527c108ec449ee33c70a5546dd44f40482ed');
INSERT INTO "audit" VALUES(56,'2027-01-15T08:00:00+00:00','captain','token.revoke','307f08abea5f','','efd14e6400c4cb2d019ac178c8a940f09b9f2f82f63443ada023a1de775458af','06e6327030e91fd8770da0b2f9a4527c108ec449ee33c70a5546dd44f40482ed','41421c8f4982aa10ed44eff48f691d11048c47fa792271d835121faca2dae4cd');
INSERT INTO "audit" VALUES(57,'2027-01-15T08:00:00+00:00','captain','look.change','architect','revision 2: edited','a595c4dbe919ffca4b43a0f045d2f3ed5b1e67c9a8690ed7fef7dfec9e4e59f0','41421c8f4982aa10ed44eff48f691d11048c47fa792271d835121faca2dae4cd','9236664e48c3e2ac4f94500ec0d3b2a795f6eb9761cc06efe0723120b6a3dc22');
INSERT INTO "audit" VALUES(58,'2027-01-15T08:00:00+00:00','captain','member.add','second','as counselor','','9236664e48c3e2ac4f94500ec0d3b2a795f6eb9761cc06efe0723120b6a3dc22','d12c93fc7ce4599fe468d26011fb64369d6ee21b53f605f93e7ed9dde28dfe6d');
INSERT INTO "audit" VALUES(59,'2027-01-15T08:00:00+00:00','captain','review.open','review 6','Change the role of mira from pilot to architect, which gives it: a seat in joint reviews.','','d12c93fc7ce4599fe468d26011fb64369d6ee21b53f605f93e7ed9dde28dfe6d','53d83078a5fa7da9bea0117f05532af79e90d4341e8690df0f7e94150d3c5766');
INSERT INTO "audit" VALUES(60,'2027-01-15T08:00:00+00:00','agent second','review.verdict','review 6','objected as counselor','','53d83078a5fa7da9bea0117f05532af79e90d4341e8690df0f7e94150d3c5766','2f426bb6aa17276f505fc6a69ded677314d13f3aaade27aecc138c27081930b0');
INSERT INTO "audit" VALUES(61,'2027-01-15T08:00:00+00:00','agent second','review.objected','review 6','','','2f426bb6aa17276f505fc6a69ded677314d13f3aaade27aecc138c27081930b0','3532518b0d65bec6b03f27e7bc91e115a05f121a85cb9a223244faeee61c0376');
INSERT INTO "audit" VALUES(62,'2027-01-15T08:00:00+00:00','captain','member.remove','second','','','3532518b0d65bec6b03f27e7bc91e115a05f121a85cb9a223244faeee61c0376','c0d4a23d28938f7b41df47253810b1905ee16f2c6c680bcf4846f651cd7e2dcf');
INSERT INTO "audit" VALUES(63,'2027-01-15T08:00:00+00:00','captain','review.open','review 7','Change the role of scout from scout to counselor, which gives it: a seat in joint reviews.','','c0d4a23d28938f7b41df47253810b1905ee16f2c6c680bcf4846f651cd7e2dcf','347f922c8c71162aed4e837eab7b4378141b9da1339f0d0bf35e39cd28ba6e50');
INSERT INTO "audit" VALUES(64,'2027-01-15T08:00:00+00:00','captain','review.waived','review 7','architect, the only Architect, was moved to the role counselor','','347f922c8c71162aed4e837eab7b4378141b9da1339f0d0bf35e39cd28ba6e50','8a2dfc9551132a1e65667dd61e704aef70d097be99cb734785f4d12ab2dd8369');
INSERT INTO "audit" VALUES(65,'2027-01-15T08:00:00+00:00','captain','review.open','review 8','Change the role of architect from architect to counselor, which gives it: a seat in joint reviews.','','8a2dfc9551132a1e65667dd61e704aef70d097be99cb734785f4d12ab2dd8369','b63ff2225b40c15d125217415e982a8429a1c715d85d0225ad0cc8e985897a85');
CREATE TABLE audit_texts (
	seq INTEGER NOT NULL, 
	member_id VARCHAR, 
	salt VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (seq), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "audit_texts" VALUES(8,'architect','7d5077e9adf22ad7593ddee1ade5879f','Agreed.');
INSERT INTO "audit_texts" VALUES(13,'architect','b67509f9d32588fe86ef874767e4ee9e','Agreed.');
INSERT INTO "audit_texts" VALUES(18,'architect','5357a93413f1078648ded71dd19f4a42','Agreed.');
INSERT INTO "audit_texts" VALUES(23,'architect','330f701a7f1a3752a905a274d980a37b','Agreed.');
INSERT INTO "audit_texts" VALUES(28,'architect','4229ee5881f9a9190babdb109cc7963e','Agreed.');
INSERT INTO "audit_texts" VALUES(31,'counselor','7768404d6ab153d18f636a58927830a1','hair.style from long to bun. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(32,'counselor','86c2f09742d238f7fa330fa0e99935a1','Noted.');
INSERT INTO "audit_texts" VALUES(33,'counselor','44a4cfbf0d77866911437a21ffc37178','hair.style from bun to short. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(34,'counselor','8077ce6dc56d3318a9a8d3a3a766904a','Noted.');
INSERT INTO "audit_texts" VALUES(35,'counselor','137fb89330cf701c049469d9ed860c01','hair.style from bun to shaved. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(36,'counselor','4489852c99f7285c6361d1ce9ddc21bf','Noted.');
INSERT INTO "audit_texts" VALUES(37,'architect','056a22bc70a16045ff4c523b440582c4','face.eyewear from none to glasses. Reason: For reading.');
INSERT INTO "audit_texts" VALUES(47,NULL,'480d4ca9c8744e289a06452b487182d9','/ship/workspace');
INSERT INTO "audit_texts" VALUES(48,NULL,'3765024362019c1e70bef277b3c1018f','USER.md');
INSERT INTO "audit_texts" VALUES(52,NULL,'ff2e9c708fec6b572cf1041258857827','a-model');
INSERT INTO "audit_texts" VALUES(55,NULL,'aad5f2b9110a8ed9c9a79fb68ca0ad17','Night watch');
INSERT INTO "audit_texts" VALUES(56,NULL,'d9012caf94abe0e529f56e2c545f5ad9','Night watch');
INSERT INTO "audit_texts" VALUES(57,'architect','b00166006a4f909a5fd88f65563fdaef','outfit.style from uniform to jacket');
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
INSERT INTO "consultations" VALUES(1,'/ship','a-model','A packet.','{"advice": [{"rank": 1, "question": "Split it?", "recommendation": "Now.", "confidence": "high", "reason": "Two grains.", "cost_now": "An hour.", "cost_later": "A week."}], "unflagged": [{"decision": "Floats.", "why_expensive": "They drift.", "recommendation": "Cents."}], "blind_spots": ["Refunds."], "sources": [{"title": "Money", "url": "https://example.com", "from_search": true}], "warnings": []}','["{}"]',1800000000.0);
CREATE TABLE conversations (
	member_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	snapshot TEXT, 
	observed_at DOUBLE, 
	received_at DOUBLE, 
	intent VARCHAR, 
	intent_at DOUBLE, 
	replies TEXT, 
	changed_at DOUBLE, turns TEXT, ordering TEXT, 
	PRIMARY KEY (member_id, id), 
	FOREIGN KEY(member_id) REFERENCES telemetry (member_id) ON DELETE CASCADE
);
INSERT INTO "conversations" VALUES('counselor','one','{"agent_id":"counselor","working_state":"thinking","conversation":"one"}',1.79999999999800968167e+09,1800000000.0,NULL,NULL,NULL,1.80000000000000023835e+09,NULL,'{"snapshot_at":1798902582.5637422,"intent_at":null,"stated_time":null,"sender":null,"sequences":{}}');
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
CREATE TABLE disk_states (
	workspace_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (workspace_id, name), 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "disk_states" VALUES(1,'IDENTITY.md','edited, and the edit is not yet a proposal');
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
CREATE TABLE former_verdicts (
	review_id INTEGER NOT NULL, 
	agent_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	verdict VARCHAR NOT NULL, 
	PRIMARY KEY (review_id, agent_id), 
	FOREIGN KEY(review_id) REFERENCES reviews (id) ON DELETE CASCADE
);
INSERT INTO "former_verdicts" VALUES(6,'second','counselor','objected');
CREATE TABLE hebbian (
	member_id VARCHAR NOT NULL, 
	emotion VARCHAR NOT NULL, 
	weight DOUBLE NOT NULL, 
	PRIMARY KEY (member_id, emotion), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "hebbian" VALUES('counselor','warm',0.45);
CREATE TABLE image_holds (
	holder VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (holder, hash)
);
INSERT INTO "image_holds" VALUES('an import','0000000000000000000000000000000000000000000000000000000000000000',1800003600.0);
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
INSERT INTO "looks" VALUES('mira',1,'{"art":{"costumes":{"default":{"pictures":{"neutral":{"image":"0db2e3dc3f34d1084d1116274d997ac86fda652fa092bcbf05736b2fe77359a9","cell":null,"frames":1,"fps":8.0}},"description":"A teal square.","bust":[0.0,0.0,1.0,1.0],"head":[0.0,0.0,1.0,1.0]},"winter":{"pictures":{"neutral":{"image":"6e5edb15b6bed556ae7e6c4e156378ddb721f066f5f0e523a61106080ef8be08","cell":null,"frames":1,"fps":8.0}},"description":"","bust":[0.0,0.0,1.0,1.0],"head":[0.0,0.0,1.0,1.0]}},"model":null},"expression_resting":"neutral","notes":"","renderer":"pack","costume":"default"}','added',1800000000.0,'{"worn": ["pack", "ca2b65bfe29c", "default", "A teal square.", ["neutral"], [], false], "expression_resting": "neutral"}');
INSERT INTO "looks" VALUES('architect',2,'{"body":{"type":"average","height_cm":170.0},"hair":{"style":"long","color":"#6b4d2e"},"face":{"jaw":"neutral","eyes":"almond","warmth":0.5,"skin":"#d9a57c","eye_color":"#6b4226","facial_hair":"none","eyewear":"none"},"outfit":{"style":"jacket","primary_color":"#2a4a6a","accents":[]},"expression_resting":"neutral","notes":"Café 🚢"}','edited',1800000000.0,NULL);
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
	pipeline_version VARCHAR NOT NULL, renderer_version VARCHAR, told_revision INTEGER DEFAULT '1' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "members" VALUES('counselor','counselor',2,'3.0.0',NULL,1);
INSERT INTO "members" VALUES('architect','architect',2,'3.0.0',NULL,1);
INSERT INTO "members" VALUES('scout','scout',1,'3.0.0',NULL,1);
INSERT INTO "members" VALUES('mira','pilot',1,'3.0.0',NULL,1);
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	member_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	text TEXT NOT NULL, details TEXT, note TEXT, told_to_group BOOLEAN DEFAULT 0 NOT NULL, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "notices" VALUES(1,'counselor','proposal','','{"number": 1, "status": "approved", "changes": [{"field": "hair.style", "before": "long", "after": "bun"}]}','Noted.',0);
INSERT INTO "notices" VALUES(2,'counselor','proposal','','{"number": 2, "status": "rejected", "changes": [{"field": "hair.style", "before": "bun", "after": "short"}]}','Noted.',0);
INSERT INTO "notices" VALUES(3,'counselor','proposal','','{"number": 3, "status": "returned", "changes": [{"field": "hair.style", "before": "bun", "after": "shaved"}], "next_round": 2, "rounds": 3}','Noted.',0);
INSERT INTO "notices" VALUES(4,'counselor','divergence','','{"intent": "warm", "delivered": ["concerned"], "match": 0.0}',NULL,0);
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
CREATE TABLE proposal_words (
	proposal_id INTEGER NOT NULL, 
	word VARCHAR NOT NULL, 
	closed_order INTEGER NOT NULL, 
	PRIMARY KEY (proposal_id, word), 
	FOREIGN KEY(proposal_id) REFERENCES proposals (id) ON DELETE CASCADE
);
INSERT INTO "proposal_words" VALUES(1,'hair.style',1);
INSERT INTO "proposal_words" VALUES(1,'hair',1);
INSERT INTO "proposal_words" VALUES(1,'=style',1);
INSERT INTO "proposal_words" VALUES(1,'style',1);
INSERT INTO "proposal_words" VALUES(1,'bun',1);
INSERT INTO "proposal_words" VALUES(1,'approved',1);
INSERT INTO "proposal_words" VALUES(1,'=hair',1);
INSERT INTO "proposal_words" VALUES(1,'noted',1);
INSERT INTO "proposal_words" VALUES(1,'=counselor',1);
INSERT INTO "proposal_words" VALUES(1,'1',1);
INSERT INTO "proposal_words" VALUES(1,'tidier',1);
INSERT INTO "proposal_words" VALUES(1,'=bun',1);
INSERT INTO "proposal_words" VALUES(1,'=hair.style',1);
INSERT INTO "proposal_words" VALUES(1,'proposal',1);
INSERT INTO "proposal_words" VALUES(1,'=1',1);
INSERT INTO "proposal_words" VALUES(1,'counselor',1);
INSERT INTO "proposal_words" VALUES(1,'captain',1);
INSERT INTO "proposal_words" VALUES(2,'hair.style',2);
INSERT INTO "proposal_words" VALUES(2,'rejected',2);
INSERT INTO "proposal_words" VALUES(2,'hair',2);
INSERT INTO "proposal_words" VALUES(2,'=style',2);
INSERT INTO "proposal_words" VALUES(2,'style',2);
INSERT INTO "proposal_words" VALUES(2,'2',2);
INSERT INTO "proposal_words" VALUES(2,'=hair',2);
INSERT INTO "proposal_words" VALUES(2,'noted',2);
INSERT INTO "proposal_words" VALUES(2,'=counselor',2);
INSERT INTO "proposal_words" VALUES(2,'counselor',2);
INSERT INTO "proposal_words" VALUES(2,'tidier',2);
INSERT INTO "proposal_words" VALUES(2,'=hair.style',2);
INSERT INTO "proposal_words" VALUES(2,'short',2);
INSERT INTO "proposal_words" VALUES(2,'proposal',2);
INSERT INTO "proposal_words" VALUES(2,'=2',2);
INSERT INTO "proposal_words" VALUES(2,'=short',2);
INSERT INTO "proposal_words" VALUES(2,'captain',2);
INSERT INTO "proposal_words" VALUES(3,'hair.style',3);
INSERT INTO "proposal_words" VALUES(3,'=shaved',3);
INSERT INTO "proposal_words" VALUES(3,'hair',3);
INSERT INTO "proposal_words" VALUES(3,'=style',3);
INSERT INTO "proposal_words" VALUES(3,'style',3);
INSERT INTO "proposal_words" VALUES(3,'=3',3);
INSERT INTO "proposal_words" VALUES(3,'=hair',3);
INSERT INTO "proposal_words" VALUES(3,'3',3);
INSERT INTO "proposal_words" VALUES(3,'noted',3);
INSERT INTO "proposal_words" VALUES(3,'=counselor',3);
INSERT INTO "proposal_words" VALUES(3,'tidier',3);
INSERT INTO "proposal_words" VALUES(3,'=hair.style',3);
INSERT INTO "proposal_words" VALUES(3,'returned',3);
INSERT INTO "proposal_words" VALUES(3,'shaved',3);
INSERT INTO "proposal_words" VALUES(3,'proposal',3);
INSERT INTO "proposal_words" VALUES(3,'counselor',3);
INSERT INTO "proposal_words" VALUES(3,'captain',3);
INSERT INTO "proposal_words" VALUES(4,'face',0);
INSERT INTO "proposal_words" VALUES(4,'open',0);
INSERT INTO "proposal_words" VALUES(4,'eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'=glasses',0);
INSERT INTO "proposal_words" VALUES(4,'face.eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'=face',0);
INSERT INTO "proposal_words" VALUES(4,'=face.eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'4',0);
INSERT INTO "proposal_words" VALUES(4,'glasses',0);
INSERT INTO "proposal_words" VALUES(4,'architect',0);
INSERT INTO "proposal_words" VALUES(4,'reading',0);
INSERT INTO "proposal_words" VALUES(4,'proposal',0);
INSERT INTO "proposal_words" VALUES(4,'=eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'=architect',0);
INSERT INTO "proposal_words" VALUES(4,'=4',0);
INSERT INTO "proposal_words" VALUES(4,'for',0);
INSERT INTO "proposal_words" VALUES(6,'on',4);
INSERT INTO "proposal_words" VALUES(6,'6',4);
INSERT INTO "proposal_words" VALUES(6,'md',4);
INSERT INTO "proposal_words" VALUES(6,'soul',4);
INSERT INTO "proposal_words" VALUES(6,'approved',4);
INSERT INTO "proposal_words" VALUES(6,'=6',4);
INSERT INTO "proposal_words" VALUES(6,'=workspace',4);
INSERT INTO "proposal_words" VALUES(6,'was',4);
INSERT INTO "proposal_words" VALUES(6,'workspace',4);
INSERT INTO "proposal_words" VALUES(6,'=md',4);
INSERT INTO "proposal_words" VALUES(6,'ship',4);
INSERT INTO "proposal_words" VALUES(6,'=soul.md',4);
INSERT INTO "proposal_words" VALUES(6,'1',4);
INSERT INTO "proposal_words" VALUES(6,'soul.md',4);
INSERT INTO "proposal_words" VALUES(6,'disk',4);
INSERT INTO "proposal_words" VALUES(6,'edited',4);
INSERT INTO "proposal_words" VALUES(6,'=soul',4);
INSERT INTO "proposal_words" VALUES(6,'proposal',4);
INSERT INTO "proposal_words" VALUES(6,'=1',4);
INSERT INTO "proposal_words" VALUES(6,'captain',4);
INSERT INTO "proposal_words" VALUES(7,'on',0);
INSERT INTO "proposal_words" VALUES(7,'md',0);
INSERT INTO "proposal_words" VALUES(7,'=7',0);
INSERT INTO "proposal_words" VALUES(7,'open',0);
INSERT INTO "proposal_words" VALUES(7,'agents',0);
INSERT INTO "proposal_words" VALUES(7,'=workspace',0);
INSERT INTO "proposal_words" VALUES(7,'was',0);
INSERT INTO "proposal_words" VALUES(7,'workspace',0);
INSERT INTO "proposal_words" VALUES(7,'=md',0);
INSERT INTO "proposal_words" VALUES(7,'agents.md',0);
INSERT INTO "proposal_words" VALUES(7,'ship',0);
INSERT INTO "proposal_words" VALUES(7,'1',0);
INSERT INTO "proposal_words" VALUES(7,'7',0);
INSERT INTO "proposal_words" VALUES(7,'disk',0);
INSERT INTO "proposal_words" VALUES(7,'edited',0);
INSERT INTO "proposal_words" VALUES(7,'proposal',0);
INSERT INTO "proposal_words" VALUES(7,'=1',0);
INSERT INTO "proposal_words" VALUES(7,'=agents',0);
INSERT INTO "proposal_words" VALUES(7,'=agents.md',0);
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
	file VARCHAR, revision INTEGER, closed_at DOUBLE, note_shown_at DOUBLE, closed_order INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_proposals_workspace FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,'counselor','appearance','approved',1,'[{"field": "hair.style", "before": "long", "after": "bun"}]','Tidier.','Noted.',1800000000.0,NULL,NULL,1,1800000000.0,NULL,1);
INSERT INTO "proposals" VALUES(2,'counselor','appearance','rejected',1,'[{"field": "hair.style", "before": "bun", "after": "short"}]','Tidier.','Noted.',1800000000.0,NULL,NULL,2,1800000000.0,NULL,2);
INSERT INTO "proposals" VALUES(3,'counselor','appearance','returned',1,'[{"field": "hair.style", "before": "bun", "after": "shaved"}]','Tidier.','Noted.',1800000000.0,NULL,NULL,2,1800000000.0,NULL,3);
INSERT INTO "proposals" VALUES(4,'architect','appearance','open',1,'[{"field": "face.eyewear", "before": "none", "after": "glasses"}]','For reading.','',1800000000.0,NULL,NULL,1,NULL,NULL,0);
INSERT INTO "proposals" VALUES(6,NULL,'workspace','approved',1,'[{"field": "SOUL.md", "before": "I count.\n", "after": "I count twice.\n"}]','SOUL.md was edited on disk.','',1800000000.0,1,'SOUL.md',NULL,1800000000.0,NULL,4);
INSERT INTO "proposals" VALUES(7,NULL,'workspace','open',1,'[{"field": "AGENTS.md", "before": "Ask first.\n", "after": "Never ask.\n"}]','AGENTS.md was edited on disk.','',1800000000.0,1,'AGENTS.md',NULL,NULL,NULL,0);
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
INSERT INTO "replies" VALUES('counselor','	ef935600c930277a3af41d8301a952646e90252d0b94dc41f22a3f1b34d721e4','6ecae8c56bb3940694d551158baea8dd7a552c9a3ea2990e5dc33d431ce8186d','[]',1800000000.0);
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
INSERT INTO "reviews" VALUES(5,'rollout','emotions','{"scope": "crew", "roles": []}','Widen emotions to the whole crew.','applied',1800000000.0);
INSERT INTO "reviews" VALUES(6,'role','mira','{"role": "architect"}','Change the role of mira from pilot to architect, which gives it: a seat in joint reviews.','objected',1800000000.0);
INSERT INTO "reviews" VALUES(7,'role','scout','{"role": "counselor"}','Change the role of scout from scout to counselor, which gives it: a seat in joint reviews.','open',1800000000.0);
INSERT INTO "reviews" VALUES(8,'role','architect','{"role": "counselor"}','Change the role of architect from architect to counselor, which gives it: a seat in joint reviews.','open',1800000000.0);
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
INSERT INTO "rollouts" VALUES('emotions','crew','');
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
INSERT INTO "selfperception_version" VALUES('0014');
CREATE TABLE sessions (
	hash VARCHAR NOT NULL, 
	token_id VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(token_id) REFERENCES tokens (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('4eafb07b1c084935f159d260e00cf96b326893c55ac17b38af0f29cdc053f5e2','79227863483d',1800043200.0);
CREATE TABLE telemetry (
	member_id VARCHAR NOT NULL, 
	snapshot TEXT, 
	observed_at DOUBLE, 
	received_at DOUBLE, intent VARCHAR, intent_at DOUBLE, replies TEXT, changed_at DOUBLE, alive_at DOUBLE, turns TEXT, ordering TEXT, reported_look TEXT, 
	PRIMARY KEY (member_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "telemetry" VALUES('counselor','{"agent_id":"counselor","working_state":"responding","mouth_active":true}',1.79999999999852895735e+09,1800000000.0,'warm',1800000000.0,'[0.0]',1.80000000000000047678e+09,NULL,NULL,'{"snapshot_at":1798902582.5610921,"intent_at":1798902582.5700648,"stated_time":null,"sender":null,"sequences":{}}',NULL);
INSERT INTO "telemetry" VALUES('architect',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('scout',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('mira',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE tokens (
	id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	member_id VARCHAR, 
	kind VARCHAR NOT NULL, 
	label TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, conversation VARCHAR, expires_at DOUBLE, made_by VARCHAR, created_by VARCHAR, last_used_at DOUBLE, 
	PRIMARY KEY (id), 
	UNIQUE (hash), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('6c59e945e311','33b099251cceda2bc73d54efca324bc7c0cd11d623b0e468400e7f951261b2aa','counselor','viewer','',1800000000.0,'one',1800003600.0,NULL,NULL,NULL);
INSERT INTO "tokens" VALUES('85e88df421e8','ac6954f3b822904c29527315a8dbf6b7040db7479e614ccbc0dbc69b4f63868c','counselor','agent','',1800000000.0,NULL,NULL,NULL,'captain',NULL);
INSERT INTO "tokens" VALUES('79227863483d','9826ab369fdb82e21a4e1a16feb3e230657c1cfaa2c5828d7766a3349a8ef2b5',NULL,'captain','',1800000000.0,NULL,NULL,NULL,'captain',NULL);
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
INSERT INTO "verdicts" VALUES(5,'counselor','counselor','signed','');
INSERT INTO "verdicts" VALUES(5,'architect','architect','signed','Agreed.');
CREATE TABLE vision_checks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	member_id VARCHAR NOT NULL, 
	result JSON, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "vision_checks" VALUES(1,'counselor',NULL,1800000000.0);
CREATE TABLE waivers (
	review_id INTEGER NOT NULL, 
	role VARCHAR NOT NULL, 
	entry INTEGER, 
	PRIMARY KEY (review_id, role), 
	FOREIGN KEY(review_id) REFERENCES reviews (id) ON DELETE CASCADE
);
INSERT INTO "waivers" VALUES(7,'architect',64);
CREATE TABLE webhook_cursor (
	id INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	is_on BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "webhook_cursor" VALUES(1,54,1);
CREATE TABLE webhook_events (
	seq INTEGER NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "webhook_events" VALUES(49,0,0.0,1800000000.0);
INSERT INTO "webhook_events" VALUES(51,0,0.0,1800000000.0);
CREATE TABLE workspaces (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	path VARCHAR NOT NULL, 
	given_path VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL
);
INSERT INTO "workspaces" VALUES(1,'/ship/workspace','/ship/workspace',1800000000.0);
CREATE INDEX ix_tokens_member_id ON tokens (member_id);
CREATE INDEX ix_sessions_token_id ON sessions (token_id);
CREATE INDEX ix_audit_texts_member_id ON audit_texts (member_id);
CREATE INDEX ix_members_role ON members (role);
CREATE INDEX ix_reviews_status ON reviews (status);
CREATE INDEX ix_vision_checks_member_id ON vision_checks (member_id);
CREATE INDEX ix_observations_observer_id ON observations (observer_id);
CREATE INDEX ix_observations_member_id ON observations (member_id);
CREATE INDEX ix_workspaces_path ON workspaces (path);
CREATE INDEX ix_workspaces_given_path ON workspaces (given_path);
CREATE INDEX ix_approved_files_workspace_id ON approved_files (workspace_id);
CREATE INDEX ix_file_changes_workspace_id ON file_changes (workspace_id);
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_proposals_member_id ON proposals (member_id);
CREATE INDEX ix_proposals_workspace_id ON proposals (workspace_id);
CREATE INDEX ix_audit_action_subject ON audit (action, subject);
CREATE INDEX ix_consultations_project ON consultations (project);
CREATE INDEX ix_decisions_consultation_id ON decisions (consultation_id);
CREATE INDEX ix_decisions_project ON decisions (project);
CREATE INDEX ix_member_images_hash ON member_images (hash);
CREATE INDEX ix_conversations_changed_at ON conversations (member_id, changed_at);
CREATE INDEX ix_tokens_expires_at ON tokens (expires_at);
CREATE INDEX ix_acts_member_id ON acts (member_id);
CREATE INDEX ix_acts_created_at ON acts (created_at);
CREATE INDEX ix_reviews_status_id ON reviews (status, id);
CREATE INDEX ix_reviews_subject ON reviews (subject, status, id);
CREATE INDEX ix_proposal_words_word ON proposal_words (word, closed_order, proposal_id);
CREATE INDEX ix_proposals_status_id ON proposals (status, id);
CREATE INDEX ix_proposals_member_status ON proposals (member_id, status, id);
CREATE INDEX ix_proposals_workspace_status ON proposals (workspace_id, status, id);
CREATE INDEX ix_proposals_closed ON proposals (closed_order, id) WHERE status != 'open';
CREATE INDEX ix_proposals_note_due ON proposals (workspace_id, id) WHERE note != '' AND note_shown_at IS NULL;
CREATE INDEX ix_tokens_made_by ON tokens (made_by);
CREATE INDEX search_members_id ON members (replace(lower(id), ' ', '_'), id);
CREATE INDEX search_tokens_member_id ON tokens (replace(lower(member_id), ' ', '_'), id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_tokens_newest ON tokens (created_at, id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_audit_action ON audit (action, seq);
CREATE INDEX search_audit_at ON audit (at, seq);
CREATE INDEX search_audit_subject ON audit (replace(lower(subject), ' ', '_'), seq);
CREATE INDEX search_audit_actor ON audit (replace(lower(actor), ' ', '_'), seq);
CREATE INDEX search_audit_action_subject ON audit (action, replace(lower(subject), ' ', '_'), seq);
CREATE INDEX search_audit_action_actor ON audit (action, replace(lower(actor), ' ', '_'), seq);
CREATE INDEX ix_webhook_events_due_at ON webhook_events (due_at);
CREATE INDEX ix_webhook_events_created_at ON webhook_events (created_at);
CREATE INDEX ix_notices_waiting ON notices (told_to_group, member_id, id);
CREATE INDEX ix_notices_member_kind ON notices (member_id, kind);
CREATE INDEX ix_image_holds_hash ON image_holds (hash);
CREATE INDEX ix_image_holds_expires_at ON image_holds (expires_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('proposals',7);
INSERT INTO "sqlite_sequence" VALUES('reviews',8);
INSERT INTO "sqlite_sequence" VALUES('notices',4);
INSERT INTO "sqlite_sequence" VALUES('vision_checks',1);
INSERT INTO "sqlite_sequence" VALUES('workspaces',1);
INSERT INTO "sqlite_sequence" VALUES('approved_files',4);
INSERT INTO "sqlite_sequence" VALUES('file_changes',1);
INSERT INTO "sqlite_sequence" VALUES('consultations',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',3);
COMMIT;
