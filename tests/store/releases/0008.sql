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
INSERT INTO "audit" VALUES(1,'2026-12-27T12:53:07+00:00','system','pipeline.start','2.0.0','','','','fe67b50d65ab7e6c806070cc8bfacd0cdac36b3d25ed48516fd1dff280ea28f3');
INSERT INTO "audit" VALUES(2,'2027-01-15T08:00:00+00:00','captain','member.add','counselor','as counselor','','fe67b50d65ab7e6c806070cc8bfacd0cdac36b3d25ed48516fd1dff280ea28f3','53e1b35da19dc85196923fee62a6c26cb54d315da50061d746ac24fca847aa07');
INSERT INTO "audit" VALUES(3,'2027-01-15T08:00:00+00:00','captain','member.add','architect','as architect','','53e1b35da19dc85196923fee62a6c26cb54d315da50061d746ac24fca847aa07','a807556590ccf2662a487c668c5510186e6387e4281a62d11d9ccfe33ca63b63');
INSERT INTO "audit" VALUES(4,'2027-01-15T08:00:00+00:00','captain','member.add','scout','as scout','','a807556590ccf2662a487c668c5510186e6387e4281a62d11d9ccfe33ca63b63','0a398d4f351334e7f0b9a369725af8f6763508554b8a64b8d1c91780dabfb57f');
INSERT INTO "audit" VALUES(5,'2027-01-15T08:00:00+00:00','captain','member.add','cook','as cook','','0a398d4f351334e7f0b9a369725af8f6763508554b8a64b8d1c91780dabfb57f','a72f91d968403d9b1063f061cd4303827f9bbaaf3cbf7f5b3c5f2b815754070f');
INSERT INTO "audit" VALUES(6,'2027-01-15T08:00:00+00:00','captain','review.open','review 1','Widen self to the whole crew.','','a72f91d968403d9b1063f061cd4303827f9bbaaf3cbf7f5b3c5f2b815754070f','7074300c6d4090d521a0487517e28d5f2214e0c97984d3d4ff1f78dce242c18e');
INSERT INTO "audit" VALUES(7,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 1','signed as counselor','','7074300c6d4090d521a0487517e28d5f2214e0c97984d3d4ff1f78dce242c18e','44b7526109678e54369cc308c9b4dffeaea449068a0be03d888772ba0be21e1b');
INSERT INTO "audit" VALUES(8,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 1','signed as architect','db0a494e0316d6226a093f9ccb240feae71398e9496ee07e3600d12954b7030f','44b7526109678e54369cc308c9b4dffeaea449068a0be03d888772ba0be21e1b','e291fed1cf46db2105cc136e43f537b4f70eed1c3cc299e86a74a3ff3c7bc7c7');
INSERT INTO "audit" VALUES(9,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 1','','','e291fed1cf46db2105cc136e43f537b4f70eed1c3cc299e86a74a3ff3c7bc7c7','458e8bca257a865f5543056a4efae743e30280eb1004da35b55863ad65dcbf0d');
INSERT INTO "audit" VALUES(10,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','self','from architect, counselor to the whole crew','','458e8bca257a865f5543056a4efae743e30280eb1004da35b55863ad65dcbf0d','3731d42673b92902fa974e420320f7f223f046ced620dc67893da9e38439e528');
INSERT INTO "audit" VALUES(11,'2027-01-15T08:00:00+00:00','captain','review.open','review 2','Widen divergence to the whole crew.','','3731d42673b92902fa974e420320f7f223f046ced620dc67893da9e38439e528','0078b0f7b80ac9d6b633959c1ca3f5e2c458f932ae2a84f2f423487b8a2deae0');
INSERT INTO "audit" VALUES(12,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 2','signed as counselor','','0078b0f7b80ac9d6b633959c1ca3f5e2c458f932ae2a84f2f423487b8a2deae0','0efe1d2e8f55d278bf4e43ac2892d4c3f6e5cbb55bd2934a4e60ea22a6e95321');
INSERT INTO "audit" VALUES(13,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 2','signed as architect','313c97866419d4f088e4cf5ca20c34ad40c0394b8c3d02371748aa2c9763a2fb','0efe1d2e8f55d278bf4e43ac2892d4c3f6e5cbb55bd2934a4e60ea22a6e95321','e98c9283867c96d32695524d6ec1435e08dfdab218cabffdd2cae459429359d7');
INSERT INTO "audit" VALUES(14,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 2','','','e98c9283867c96d32695524d6ec1435e08dfdab218cabffdd2cae459429359d7','d257130dd0ab445448c99fe7ebcc7c72a4c46c48be9429443ba9319c90118110');
INSERT INTO "audit" VALUES(15,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','divergence','from no one to the whole crew','','d257130dd0ab445448c99fe7ebcc7c72a4c46c48be9429443ba9319c90118110','174bc813b729d64de5473f518a341ad304be696ad867c85abe4721f2a4cfb2ef');
INSERT INTO "audit" VALUES(16,'2027-01-15T08:00:00+00:00','captain','review.open','review 3','Widen vision to the whole crew.','','174bc813b729d64de5473f518a341ad304be696ad867c85abe4721f2a4cfb2ef','0a0e13a84911a4c624deb245c86808063daba3b11acb1f58422ee338b2984274');
INSERT INTO "audit" VALUES(17,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 3','signed as counselor','','0a0e13a84911a4c624deb245c86808063daba3b11acb1f58422ee338b2984274','3d452f5d7c013d0d9650fe8bf7a0eeec116209c63e202ea86e96a0ad43ebf0e7');
INSERT INTO "audit" VALUES(18,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 3','signed as architect','d88c634319b8d04f67beb29297e39dd03c7dfc8b1b758a8ceddd2ad98043c8d9','3d452f5d7c013d0d9650fe8bf7a0eeec116209c63e202ea86e96a0ad43ebf0e7','01d7f8e4a906c23021fbac87e845ebe7d97379c80b9ea3639b5dc7e866fd3e6e');
INSERT INTO "audit" VALUES(19,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 3','','','01d7f8e4a906c23021fbac87e845ebe7d97379c80b9ea3639b5dc7e866fd3e6e','5307a28c73d46889528a9073e3f06670059a8455f5267eb5c9bd6a7759036d9b');
INSERT INTO "audit" VALUES(20,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','vision','from no one to the whole crew','','5307a28c73d46889528a9073e3f06670059a8455f5267eb5c9bd6a7759036d9b','74b9d3483767b4149166f3b4f79d20ec025ac4e0c6d8cac937dc6826359931d4');
INSERT INTO "audit" VALUES(21,'2027-01-15T08:00:00+00:00','captain','review.open','review 4','Widen peers to the whole crew.','','74b9d3483767b4149166f3b4f79d20ec025ac4e0c6d8cac937dc6826359931d4','aea8b50fca6ef1baf61b07315e71d1f7a9aa56f7758630d5f783556d440b578d');
INSERT INTO "audit" VALUES(22,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 4','signed as counselor','','aea8b50fca6ef1baf61b07315e71d1f7a9aa56f7758630d5f783556d440b578d','cd8988f7beb153ae6b28f5ad56fa89ebc669aec767f8e2c4ff07869fc0ba5a6a');
INSERT INTO "audit" VALUES(23,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 4','signed as architect','237d39fcb0318506c29064d29be4ef6cd17f0d25dc9e46144481bea1d523e1ad','cd8988f7beb153ae6b28f5ad56fa89ebc669aec767f8e2c4ff07869fc0ba5a6a','5c4cbd32b4dd94c05552174be635eabf106cdf0a5e078f0c0be0f9ef1c9a9630');
INSERT INTO "audit" VALUES(24,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 4','','','5c4cbd32b4dd94c05552174be635eabf106cdf0a5e078f0c0be0f9ef1c9a9630','e3d7804064edc42eb5c6b98576ff4a5397c77b4dec0f60f138c929f35858cd80');
INSERT INTO "audit" VALUES(25,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','peers','from no one to the whole crew','','e3d7804064edc42eb5c6b98576ff4a5397c77b4dec0f60f138c929f35858cd80','fd6b64bd947f2fc88acf994c0505258e75eadd8df01fed4c0abcb65a998b5c45');
INSERT INTO "audit" VALUES(26,'2027-01-15T08:00:00+00:00','captain','review.open','review 5','Widen emotions to the whole crew.','','fd6b64bd947f2fc88acf994c0505258e75eadd8df01fed4c0abcb65a998b5c45','93790a754ce92d07f219e30d88b801338b0683c04bd9588edcf84876634f1cbf');
INSERT INTO "audit" VALUES(27,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 5','signed as counselor','','93790a754ce92d07f219e30d88b801338b0683c04bd9588edcf84876634f1cbf','86244d719c8868365227e89924738435fabcfc2275366d81026f2c6adb869161');
INSERT INTO "audit" VALUES(28,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 5','signed as architect','23b759414136b8fe8f308d19776fd4d3403c1733f9c5bc4c504dce8b28f23f85','86244d719c8868365227e89924738435fabcfc2275366d81026f2c6adb869161','7bd5f3836f487f291df6639472f9c9cbc39fd9fa91286829201c36679ab4a525');
INSERT INTO "audit" VALUES(29,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 5','','','7bd5f3836f487f291df6639472f9c9cbc39fd9fa91286829201c36679ab4a525','2e2999efd31f7fe9b677cde63750288e1c37a3fde9a7f7031481be202254a9fc');
INSERT INTO "audit" VALUES(30,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','emotions','from no one to the whole crew','','2e2999efd31f7fe9b677cde63750288e1c37a3fde9a7f7031481be202254a9fc','e7fc4477e64a553c51719c0cef9800d92da0d2310b873473b585ae848eecc048');
INSERT INTO "audit" VALUES(31,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 1, round 1','032d5bd80e2261a80a6037baf8120a2249b95cbe50e33e4d7a840b0af46df280','e7fc4477e64a553c51719c0cef9800d92da0d2310b873473b585ae848eecc048','9c7492a6c0fe0cd076999f372acf9a58a50728e1b8caad00b43d0586247d4eb0');
INSERT INTO "audit" VALUES(32,'2027-01-15T08:00:00+00:00','captain','proposal.approve','counselor','proposal 1, revision 2','dda0b780a7ae40c3006f49a9ad75af2c2d651bca72d33fba7882bebc4ba7c450','9c7492a6c0fe0cd076999f372acf9a58a50728e1b8caad00b43d0586247d4eb0','316fa0192e8dd4c31da85836d02434128432b780231f2a36efe57de66c1cd303');
INSERT INTO "audit" VALUES(33,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 2, round 1','b8032845e9b01c140d1b39f0c1650dbbbb73367699e5f3f25ca6010447e259f7','316fa0192e8dd4c31da85836d02434128432b780231f2a36efe57de66c1cd303','0b5717e6a3f992fd7f88a7fc4a632728999415dee0c2cf13f60ee11443ca0321');
INSERT INTO "audit" VALUES(34,'2027-01-15T08:00:00+00:00','captain','proposal.reject','counselor','proposal 2','40f3991ccd017c4940b579a7581037e8fc36f3503a025d54d7c308308c8b99d9','0b5717e6a3f992fd7f88a7fc4a632728999415dee0c2cf13f60ee11443ca0321','41436b41b827ea845ffe42e71239255e5f66c80becbed8dc8d3c2e2b43e2ae2e');
INSERT INTO "audit" VALUES(35,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 3, round 1','c538beb9f2daf702d4fdfff14950b49ec06a266f0630440c9d4b6fdcadb9544f','41436b41b827ea845ffe42e71239255e5f66c80becbed8dc8d3c2e2b43e2ae2e','f45f8d02c280ca8cfea1c60836cffc8178d869198fd6951519155402f435e990');
INSERT INTO "audit" VALUES(36,'2027-01-15T08:00:00+00:00','captain','proposal.return','counselor','proposal 3','7b71f8e540aaec09e8e309c4f7757d0e932a1805611fdbe710139a5e5272bcc5','f45f8d02c280ca8cfea1c60836cffc8178d869198fd6951519155402f435e990','43f79e8c5263b87738972c1ff49818f8599926e4681f99594e56747d45d4a222');
INSERT INTO "audit" VALUES(37,'2027-01-15T08:00:00+00:00','agent architect','proposal.open','architect','proposal 4, round 1','2f273f4bae81639e5ca1869d3655aaba600dad8730275c6457ee1b93d7325c79','43f79e8c5263b87738972c1ff49818f8599926e4681f99594e56747d45d4a222','de061b6d66c8570dbe208c881d81225d9b74896094f4e44d7825686ae00018f9');
INSERT INTO "audit" VALUES(38,'2027-01-15T08:00:00+00:00','agent cook','proposal.open','cook','proposal 5, round 1','3300333d99f8fb3b2153cb552c9ae5f00e0272dcb8de335b703fa9bd0d8cddbe','de061b6d66c8570dbe208c881d81225d9b74896094f4e44d7825686ae00018f9','cb8f9b738433b321f7fc452e180fc4f954339ab0d1eafb9b3de2ae70ebb6fe04');
INSERT INTO "audit" VALUES(39,'2027-01-15T08:00:00+00:00','captain','member.remove','cook','','','cb8f9b738433b321f7fc452e180fc4f954339ab0d1eafb9b3de2ae70ebb6fe04','74dff771642fbe04a90596ff1953a85d07e640f8cbbb62350094ef787ed4ca1b');
INSERT INTO "audit" VALUES(40,'2027-01-15T08:00:00+00:00','runtime','trust.failure','counselor','weight 0.40: meant to sound warm, and the voice was concerned','','74dff771642fbe04a90596ff1953a85d07e640f8cbbb62350094ef787ed4ca1b','ca4bf815b2be8c4c8fd2e80a1ec540bf4129d04f1176f3cd1afac5d70940805e');
INSERT INTO "audit" VALUES(41,'2027-01-15T08:00:00+00:00','agent counselor','peers.consent','counselor','given','','ca4bf815b2be8c4c8fd2e80a1ec540bf4129d04f1176f3cd1afac5d70940805e','0a78faadde4c49a8f9e927d861737f120c11a51468381a11747faad3de7710b1');
INSERT INTO "audit" VALUES(42,'2027-01-15T08:00:00+00:00','agent scout','peers.consent','scout','given','','0a78faadde4c49a8f9e927d861737f120c11a51468381a11747faad3de7710b1','bbd6ffc5a008726355258862e43fc3469caeefbd7f5316ab8629161a385744a6');
INSERT INTO "audit" VALUES(43,'2027-01-15T08:00:00+00:00','agent scout','peers.observe','counselor','','','bbd6ffc5a008726355258862e43fc3469caeefbd7f5316ab8629161a385744a6','1bbbe8314f21beee9c64484980f55e704710863936305e12fc3da91b32ab8a31');
INSERT INTO "audit" VALUES(44,'2027-01-15T08:00:00+00:00','captain','token.create','9a8666f258db','for counselor','','1bbbe8314f21beee9c64484980f55e704710863936305e12fc3da91b32ab8a31','b72969ac9cef2f71ac7ac8fc87408931d033b6e2c10ba52dc60c943a34e8f29d');
INSERT INTO "audit" VALUES(45,'2027-01-15T08:00:00+00:00','captain','token.create','1879e9c6fea4','for captain','','b72969ac9cef2f71ac7ac8fc87408931d033b6e2c10ba52dc60c943a34e8f29d','2fdc2009335c44c34f325e085fccc6a5bf33674c62f96e411ab15daf37e4d517');
INSERT INTO "audit" VALUES(46,'2027-01-15T08:00:00+00:00','captain','member.add','mira','as pilot, with art 8f39b1fc6395','','2fdc2009335c44c34f325e085fccc6a5bf33674c62f96e411ab15daf37e4d517','859604b5e0f16fb9e483f664cad567b2ace6f1712ef1626ad1ba65a46ed4daa0');
INSERT INTO "audit" VALUES(47,'2027-01-15T08:00:00+00:00','captain','workspace.protect','workspace 1','IDENTITY.md, SOUL.md, AGENTS.md','a2c1d18251c8abe3326b1230ff446c391687d162818a5873556bf4e8440a28cd','859604b5e0f16fb9e483f664cad567b2ace6f1712ef1626ad1ba65a46ed4daa0','a1ce2b3de24884ca9ebd43722e9c8bac1a192dddae97d7515f0c74966c2a928a');
INSERT INTO "audit" VALUES(48,'2027-01-15T08:00:00+00:00','captain','workspace.change','workspace 1','1 line added, 0 removed','356091988698753a2d38cde6d3d1ab80b11c39932279f131587c5deaf9ef9bd8','a1ce2b3de24884ca9ebd43722e9c8bac1a192dddae97d7515f0c74966c2a928a','e6e1877b0d9c297e3a106c8d7db8162d7d7fa6a2c3700a8b769e28fc8be3c12b');
INSERT INTO "audit" VALUES(49,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 6, round 1: SOUL.md','','e6e1877b0d9c297e3a106c8d7db8162d7d7fa6a2c3700a8b769e28fc8be3c12b','00111691f4cb53435ea40c2e4d4ace697ad2459366cd8fc094fed195039d840f');
INSERT INTO "audit" VALUES(50,'2027-01-15T08:00:00+00:00','captain','proposal.approve','workspace 1','proposal 6: SOUL.md','','00111691f4cb53435ea40c2e4d4ace697ad2459366cd8fc094fed195039d840f','0c89067adea66039b614943c898e3c8243bd92b7c3609a4483caebb22bdebaa4');
INSERT INTO "audit" VALUES(51,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 7, round 1: AGENTS.md','','0c89067adea66039b614943c898e3c8243bd92b7c3609a4483caebb22bdebaa4','5eee34ba1aae0fb0fbc32b8ceaa59d3cdfd95286f84aaf5dda7ed0562c0f0c94');
INSERT INTO "audit" VALUES(52,'2027-01-15T08:00:00+00:00','captain','consult.send','consultation 1','9 characters','fa1228e947b7b9b4928c98b9c2630aea482fdd5ca81a1549b4bebc6e7bf1680d','5eee34ba1aae0fb0fbc32b8ceaa59d3cdfd95286f84aaf5dda7ed0562c0f0c94','e7b9b7d3a9b06cb12010b41f0b3e500a950f4518e722ebbe67dcf492b3fde883');
INSERT INTO "audit" VALUES(53,'2027-01-15T08:00:00+00:00','captain','decision.record','decision 2','accepted','ee1b8302596f4cf41ec4bf8348a10504f06daab00f0eca1d215388be2dfa003f','e7b9b7d3a9b06cb12010b41f0b3e500a950f4518e722ebbe67dcf492b3fde883','8091ae3dcab372a2e75b2446daabc12aa80553b00087cced930e9f503dab11a9');
INSERT INTO "audit" VALUES(54,'2027-01-15T08:00:00+00:00','captain','decision.slip','decision 3','','','8091ae3dcab372a2e75b2446daabc12aa80553b00087cced930e9f503dab11a9','863ab71a7c0423c2fcdfa525cba3132afca95b770b2d653a9a00932a7844e1ef');
INSERT INTO "audit" VALUES(55,'2027-01-15T08:00:00+00:00','captain','token.create','9be8ad9b31f6','for captain','bdfb1d761f177212ad96ce78c9a507611cb183aedaacc181589b8d70c9ced379','863ab71a7c0423c2fcdfa525cba3132afca95b770b2d653a9a00932a7844e1ef','43f6aaa18090237a166b6f6f52136a6d6bda54529a00b3ba7906e3c21d3b20f2');
INSERT INTO "audit" VALUES(56,'2027-01-15T08:00:00+00:00','captain','token.revoke','9be8ad9b31f6','','ded9bdfb43c67209e3e31fb8db598991182c7352c74192259570fc5223d9e99f','43f6aaa18090237a166b6f6f52136a6d6bda54529a00b3ba7906e3c21d3b20f2','c2e5047b9b47fa72d41d1907eb246af5f17774ec22b386f3ddaabb3546b7699d');
INSERT INTO "audit" VALUES(57,'2027-01-15T08:00:00+00:00','captain','look.change','architect','revision 2: edited','e9e932446d364a92ae11be42a3ba0800331b4cd601fd614afd1f7d54766e8ff1','c2e5047b9b47fa72d41d1907eb246af5f17774ec22b386f3ddaabb3546b7699d','9b50aa04861378aa957ea84e8f7c7b1d71e951a5e29074b8dc3448d308f5e20e');
INSERT INTO "audit" VALUES(58,'2027-01-15T08:00:00+00:00','captain','member.add','second','as counselor','','9b50aa04861378aa957ea84e8f7c7b1d71e951a5e29074b8dc3448d308f5e20e','c491c447914dee2f03b778a685280061a41d5dc334498579e5f29d1fca464d41');
INSERT INTO "audit" VALUES(59,'2027-01-15T08:00:00+00:00','captain','review.open','review 6','Change the role of mira from pilot to architect, which gives it: a seat in joint reviews.','','c491c447914dee2f03b778a685280061a41d5dc334498579e5f29d1fca464d41','5f9e032b4c1a748253d53f6dfdf472861588037601ae75bca9535162e380c62c');
INSERT INTO "audit" VALUES(60,'2027-01-15T08:00:00+00:00','agent second','review.verdict','review 6','objected as counselor','','5f9e032b4c1a748253d53f6dfdf472861588037601ae75bca9535162e380c62c','209fb187f12026f52370aa83db7195f0543be384fdb9a38e9e2338bd53e95526');
INSERT INTO "audit" VALUES(61,'2027-01-15T08:00:00+00:00','agent second','review.objected','review 6','','','209fb187f12026f52370aa83db7195f0543be384fdb9a38e9e2338bd53e95526','bf88a47c8e611506ef10ea2472ca7704bf15f093a86377baf9239aeb79a4c6f4');
INSERT INTO "audit" VALUES(62,'2027-01-15T08:00:00+00:00','captain','member.remove','second','','','bf88a47c8e611506ef10ea2472ca7704bf15f093a86377baf9239aeb79a4c6f4','1ad0867ee34e33105f2bbe8e44df3f5a421521699e13a68f6be2929d4d9926fe');
CREATE TABLE audit_texts (
	seq INTEGER NOT NULL, 
	member_id VARCHAR, 
	salt VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (seq), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "audit_texts" VALUES(8,'architect','aaa7335a08fc7f88ea61bea1883a72e9','Agreed.');
INSERT INTO "audit_texts" VALUES(13,'architect','3cae85077e5186de6b608f56342eca77','Agreed.');
INSERT INTO "audit_texts" VALUES(18,'architect','8423ed4d13025520a4be7b192eb2a410','Agreed.');
INSERT INTO "audit_texts" VALUES(23,'architect','5e8066458032757cfdfd429746725cd8','Agreed.');
INSERT INTO "audit_texts" VALUES(28,'architect','4b7640627260e8fb704f3ff2d974c3fc','Agreed.');
INSERT INTO "audit_texts" VALUES(31,'counselor','7ace8ca1a6a75c19352795e040075049','hair.style from long to bun. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(32,'counselor','ed01102926c0dc53b841c29cce43381a','Noted.');
INSERT INTO "audit_texts" VALUES(33,'counselor','6928bf907327fd208d417bad5fa71ee9','hair.style from bun to short. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(34,'counselor','0428b1511b59f0bfe5ac96d2c681c354','Noted.');
INSERT INTO "audit_texts" VALUES(35,'counselor','86649e695490c0ab1df74be8d3aca992','hair.style from bun to shaved. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(36,'counselor','78ae0a7e0e5483c419904ee529603dfe','Noted.');
INSERT INTO "audit_texts" VALUES(37,'architect','ffe2b59952f73f519f6a50a0f74657ba','face.eyewear from none to glasses. Reason: For reading.');
INSERT INTO "audit_texts" VALUES(47,NULL,'ac58002f1eb7aa59fe1617f62c6de521','/ship/workspace');
INSERT INTO "audit_texts" VALUES(48,NULL,'19b7315bfdca214616ab4d8520896fb7','USER.md');
INSERT INTO "audit_texts" VALUES(52,NULL,'0e1cd802660ae3cb49d473b9e8332e76','a-model');
INSERT INTO "audit_texts" VALUES(53,NULL,'647d44a9820b3a728a6c5a51b95938e9','Cents it is.');
INSERT INTO "audit_texts" VALUES(55,NULL,'73214d614309a6a8325c430b8598929d','Night watch');
INSERT INTO "audit_texts" VALUES(56,NULL,'d532689e927984efa8a246c29877008b','Night watch');
INSERT INTO "audit_texts" VALUES(57,'architect','07e4cde5eca0e6d24e3b95d8ea78352c','outfit.style from uniform to jacket');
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
CREATE TABLE conversations (
	member_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	snapshot TEXT, 
	observed_at DOUBLE, 
	received_at DOUBLE, 
	intent VARCHAR, 
	intent_at DOUBLE, 
	replies TEXT, 
	changed_at DOUBLE, 
	PRIMARY KEY (member_id, id), 
	FOREIGN KEY(member_id) REFERENCES telemetry (member_id) ON DELETE CASCADE
);
INSERT INTO "conversations" VALUES('counselor','one','{"agent_id":"counselor","working_state":"thinking","conversation":"one"}',1800000000.0,1800000000.0,NULL,NULL,NULL,1.80000000000000023835e+09);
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
	pipeline_version VARCHAR NOT NULL, renderer_version VARCHAR, 
	PRIMARY KEY (id)
);
INSERT INTO "members" VALUES('counselor','counselor',2,'2.0.0',NULL);
INSERT INTO "members" VALUES('architect','architect',2,'2.0.0',NULL);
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
INSERT INTO "notices" VALUES(3,'counselor','proposal','The Captain returned your proposal 3 (hair.style from bun to shaved). Your look is unchanged. You may propose again; a change of hair.style will be round 2 of 3. The Captain''s note: "Noted."','{"number": 3, "status": "returned", "changes": [{"field": "hair.style", "before": "bun", "after": "shaved"}], "next_round": 2, "rounds": 3}','Noted.');
INSERT INTO "notices" VALUES(4,'counselor','divergence','In a recent reply you meant to sound warm, and the voice was concerned (match 0.00 of 1).','{"intent": "warm", "delivered": ["concerned"], "match": 0.0}',NULL);
INSERT INTO "notices" VALUES(5,'architect','look','The Captain changed your look: outfit.style from uniform to jacket.','{"changes": [{"field": "outfit.style", "before": "uniform", "after": "jacket"}]}',NULL);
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
INSERT INTO "proposal_words" VALUES(1,'hair',1);
INSERT INTO "proposal_words" VALUES(1,'counselor',1);
INSERT INTO "proposal_words" VALUES(1,'1',1);
INSERT INTO "proposal_words" VALUES(1,'bun',1);
INSERT INTO "proposal_words" VALUES(1,'hair.style',1);
INSERT INTO "proposal_words" VALUES(1,'style',1);
INSERT INTO "proposal_words" VALUES(2,'hair',2);
INSERT INTO "proposal_words" VALUES(2,'counselor',2);
INSERT INTO "proposal_words" VALUES(2,'2',2);
INSERT INTO "proposal_words" VALUES(2,'style',2);
INSERT INTO "proposal_words" VALUES(2,'hair.style',2);
INSERT INTO "proposal_words" VALUES(2,'short',2);
INSERT INTO "proposal_words" VALUES(3,'hair',3);
INSERT INTO "proposal_words" VALUES(3,'counselor',3);
INSERT INTO "proposal_words" VALUES(3,'shaved',3);
INSERT INTO "proposal_words" VALUES(3,'3',3);
INSERT INTO "proposal_words" VALUES(3,'style',3);
INSERT INTO "proposal_words" VALUES(3,'hair.style',3);
INSERT INTO "proposal_words" VALUES(4,'face.eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'glasses',0);
INSERT INTO "proposal_words" VALUES(4,'architect',0);
INSERT INTO "proposal_words" VALUES(4,'4',0);
INSERT INTO "proposal_words" VALUES(4,'face',0);
INSERT INTO "proposal_words" VALUES(6,'soul.md',4);
INSERT INTO "proposal_words" VALUES(6,'6',4);
INSERT INTO "proposal_words" VALUES(6,'1',4);
INSERT INTO "proposal_words" VALUES(6,'workspace',4);
INSERT INTO "proposal_words" VALUES(6,'soul',4);
INSERT INTO "proposal_words" VALUES(6,'md',4);
INSERT INTO "proposal_words" VALUES(7,'1',0);
INSERT INTO "proposal_words" VALUES(7,'7',0);
INSERT INTO "proposal_words" VALUES(7,'agents',0);
INSERT INTO "proposal_words" VALUES(7,'workspace',0);
INSERT INTO "proposal_words" VALUES(7,'agents.md',0);
INSERT INTO "proposal_words" VALUES(7,'md',0);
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
CREATE TABLE revoked_tokens (
	id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	member_id VARCHAR, 
	label TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "revoked_tokens" VALUES('9be8ad9b31f6','captain',NULL,'Night watch');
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
INSERT INTO "selfperception_version" VALUES('0008');
CREATE TABLE sessions (
	hash VARCHAR NOT NULL, 
	token_id VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(token_id) REFERENCES tokens (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('ef8650f620766efc65afe3db62dae5f337d4c0d1b88ef68a066dc96245ae112f','1879e9c6fea4',1800043200.0);
CREATE TABLE telemetry (
	member_id VARCHAR NOT NULL, 
	snapshot TEXT, 
	observed_at DOUBLE, 
	received_at DOUBLE, intent VARCHAR, intent_at DOUBLE, replies TEXT, changed_at DOUBLE, alive_at DOUBLE, 
	PRIMARY KEY (member_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "telemetry" VALUES('counselor','{"agent_id":"counselor","working_state":"responding","mouth_active":true}',1800000000.0,1800000000.0,'warm',1800000000.0,'[0.0]',1.80000000000000047678e+09,NULL);
INSERT INTO "telemetry" VALUES('architect',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('scout',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('mira',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "tokens" VALUES('6a3a1f792532','61cb035b462dcebd2d5f57be07c6729b1b150c9fb9a5d0caae2e34600e0f30c6','counselor','viewer','',1800000000.0,'one',1800003600.0,NULL,NULL,NULL);
INSERT INTO "tokens" VALUES('9a8666f258db','73064385d2ae8b8c49b98fedfb7a8c010da7179784135a1a01155a717ba90606','counselor','agent','',1800000000.0,NULL,NULL,NULL,'captain',NULL);
INSERT INTO "tokens" VALUES('1879e9c6fea4','ff1a53b7f783466a5ecae86f44ad329f36831b795ed57e62c80ea6a1aa3dbaa9',NULL,'captain','',1800000000.0,NULL,NULL,NULL,'captain',NULL);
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
CREATE INDEX ix_conversations_changed_at ON conversations (member_id, changed_at);
CREATE INDEX ix_tokens_expires_at ON tokens (expires_at);
CREATE INDEX ix_acts_created_at ON acts (created_at);
CREATE INDEX ix_acts_member_id ON acts (member_id);
CREATE INDEX ix_reviews_status_id ON reviews (status, id);
CREATE INDEX ix_reviews_subject ON reviews (subject, status, id);
CREATE INDEX ix_proposal_words_word ON proposal_words (word, closed_order, proposal_id);
CREATE INDEX ix_proposals_status_id ON proposals (status, id);
CREATE INDEX ix_proposals_member_status ON proposals (member_id, status, id);
CREATE INDEX ix_proposals_workspace_status ON proposals (workspace_id, status, id);
CREATE INDEX ix_proposals_closed ON proposals (closed_order, id) WHERE status != 'open';
CREATE INDEX ix_proposals_note_due ON proposals (workspace_id, id) WHERE note != '' AND note_shown_at IS NULL;
CREATE INDEX ix_tokens_made_by ON tokens (made_by);
CREATE INDEX ix_revoked_tokens_member_id ON revoked_tokens (member_id);
CREATE INDEX search_members_id ON members (replace(lower(id), ' ', '_'), id);
CREATE INDEX search_members_role ON members (replace(lower(role), ' ', '_'), id);
CREATE INDEX search_tokens_id ON tokens (replace(lower(id), ' ', '_'), id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_tokens_label ON tokens (replace(lower(label), ' ', '_'), id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_tokens_member_id ON tokens (replace(lower(member_id), ' ', '_'), id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_tokens_kind ON tokens (replace(lower(kind), ' ', '_'), id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_tokens_newest ON tokens (created_at, id) WHERE expires_at IS NULL OR created_by IS NOT NULL;
CREATE INDEX search_tokens_actors ON tokens (kind, replace(lower(label), ' ', '_'));
CREATE INDEX search_revoked_tokens_actors ON revoked_tokens (kind, replace(lower(label), ' ', '_'));
CREATE INDEX search_audit_action ON audit (action, seq);
CREATE INDEX search_audit_at ON audit (at, seq);
CREATE INDEX search_audit_subject ON audit (replace(lower(subject), ' ', '_'), seq);
CREATE INDEX search_audit_actor ON audit (replace(lower(actor), ' ', '_'), seq);
CREATE INDEX search_audit_action_subject ON audit (action, replace(lower(subject), ' ', '_'), seq);
CREATE INDEX search_audit_action_actor ON audit (action, replace(lower(actor), ' ', '_'), seq);
CREATE INDEX ix_webhook_events_created_at ON webhook_events (created_at);
CREATE INDEX ix_webhook_events_due_at ON webhook_events (due_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('proposals',7);
INSERT INTO "sqlite_sequence" VALUES('reviews',6);
INSERT INTO "sqlite_sequence" VALUES('notices',5);
INSERT INTO "sqlite_sequence" VALUES('vision_checks',1);
INSERT INTO "sqlite_sequence" VALUES('workspaces',1);
INSERT INTO "sqlite_sequence" VALUES('approved_files',4);
INSERT INTO "sqlite_sequence" VALUES('file_changes',1);
INSERT INTO "sqlite_sequence" VALUES('consultations',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',3);
COMMIT;
