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
INSERT INTO "audit" VALUES(1,'2026-12-26T12:01:38+00:00','system','pipeline.start','2.0.0','','','','17e534a4ea4602aae5aa7bc70f34b0b5f1d8aa9dc909c5ce70666180a457e088');
INSERT INTO "audit" VALUES(2,'2027-01-15T08:00:00+00:00','captain','member.add','counselor','as counselor','','17e534a4ea4602aae5aa7bc70f34b0b5f1d8aa9dc909c5ce70666180a457e088','809f3852e18bd1cf2a742ddfcba02f73e2074ed73d812a1306a075d8942114c7');
INSERT INTO "audit" VALUES(3,'2027-01-15T08:00:00+00:00','captain','member.add','architect','as architect','','809f3852e18bd1cf2a742ddfcba02f73e2074ed73d812a1306a075d8942114c7','15e3b5ce0a69517cbc6e4620fe58d28d29c5ba31ca5b9d18763d132a1adb7a62');
INSERT INTO "audit" VALUES(4,'2027-01-15T08:00:00+00:00','captain','member.add','scout','as scout','','15e3b5ce0a69517cbc6e4620fe58d28d29c5ba31ca5b9d18763d132a1adb7a62','2582027bbdfe73d67231c0f14feb45b6741642c2ba2b0e0078611d1236b832f6');
INSERT INTO "audit" VALUES(5,'2027-01-15T08:00:00+00:00','captain','member.add','cook','as cook','','2582027bbdfe73d67231c0f14feb45b6741642c2ba2b0e0078611d1236b832f6','fc2e70ec453715d37e7e33633e5585b6a3053b0d65efc97dcae1e9bfd97f164d');
INSERT INTO "audit" VALUES(6,'2027-01-15T08:00:00+00:00','captain','review.open','review 1','Widen self to the whole crew.','','fc2e70ec453715d37e7e33633e5585b6a3053b0d65efc97dcae1e9bfd97f164d','fc4b53d57eec7fbf5d73e7f97c06f4ff380efbe1ddeb6dd1df05f23e0a499a34');
INSERT INTO "audit" VALUES(7,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 1','signed as counselor','','fc4b53d57eec7fbf5d73e7f97c06f4ff380efbe1ddeb6dd1df05f23e0a499a34','03667a763baaf527a4d5208311fda0a2252c503a4401df263775421f0a2f0499');
INSERT INTO "audit" VALUES(8,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 1','signed as architect','03baf1afe1b972ebebcfc17b34e33e0b96cddcc85671753b81e158db780293b9','03667a763baaf527a4d5208311fda0a2252c503a4401df263775421f0a2f0499','ac91757f84122695e230f7033ef29548fc41885ea9b8c634807a71332d53d5ca');
INSERT INTO "audit" VALUES(9,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 1','','','ac91757f84122695e230f7033ef29548fc41885ea9b8c634807a71332d53d5ca','63b727e94dd36b6e7abeb65cd5686a9e44443270b9465a79495ce069ad836c20');
INSERT INTO "audit" VALUES(10,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','self','from architect, counselor to the whole crew','','63b727e94dd36b6e7abeb65cd5686a9e44443270b9465a79495ce069ad836c20','9d83eded7f2b0f728d850312c0d787130194d63af8be65b870f22910732b3631');
INSERT INTO "audit" VALUES(11,'2027-01-15T08:00:00+00:00','captain','review.open','review 2','Widen divergence to the whole crew.','','9d83eded7f2b0f728d850312c0d787130194d63af8be65b870f22910732b3631','bb517d25afc354132a0c4b2d7b46ac898ce63456cd5c9560761060ef836bfa1b');
INSERT INTO "audit" VALUES(12,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 2','signed as counselor','','bb517d25afc354132a0c4b2d7b46ac898ce63456cd5c9560761060ef836bfa1b','e1ddeecddd01fd3306947792b452bdec27848de087ebb790a898682a4e0de815');
INSERT INTO "audit" VALUES(13,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 2','signed as architect','70ed518b7c1c96a00c703315a4212693c097fb27116e82b1fcf0dcf9f8b49a2e','e1ddeecddd01fd3306947792b452bdec27848de087ebb790a898682a4e0de815','f2a8ac9c8a00f56028b10eb46ea50cfdbae63b4886937910bcb9f5f90c62d34b');
INSERT INTO "audit" VALUES(14,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 2','','','f2a8ac9c8a00f56028b10eb46ea50cfdbae63b4886937910bcb9f5f90c62d34b','948ebe7de116d4b03f5e6f854ab3e2b7c6fdcf81fbd4c768106a38ba49904cf3');
INSERT INTO "audit" VALUES(15,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','divergence','from no one to the whole crew','','948ebe7de116d4b03f5e6f854ab3e2b7c6fdcf81fbd4c768106a38ba49904cf3','cdff26bf240c3a05bd537d2cf699ef9de01614752a43ebb4a44099c6922217a3');
INSERT INTO "audit" VALUES(16,'2027-01-15T08:00:00+00:00','captain','review.open','review 3','Widen vision to the whole crew.','','cdff26bf240c3a05bd537d2cf699ef9de01614752a43ebb4a44099c6922217a3','2a6e02c0bcdcae7d68fc871f07103fc9888438362e7e9b63496cf9679cdd4ffc');
INSERT INTO "audit" VALUES(17,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 3','signed as counselor','','2a6e02c0bcdcae7d68fc871f07103fc9888438362e7e9b63496cf9679cdd4ffc','86222e8c505ee6768dfdd02c9524bf839ec17495cfd80e6cc24199e8f5be0bcb');
INSERT INTO "audit" VALUES(18,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 3','signed as architect','64aac32571a091cd4a2b114b8ccd208d17307546b86e4be84cf4464af103d9e9','86222e8c505ee6768dfdd02c9524bf839ec17495cfd80e6cc24199e8f5be0bcb','315aa679dfd6ef5a4a541938cf84181cbb18acb47bc2e61d33383e3db998f050');
INSERT INTO "audit" VALUES(19,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 3','','','315aa679dfd6ef5a4a541938cf84181cbb18acb47bc2e61d33383e3db998f050','0b0bd7774077c283dee1d831671b68d68a2536ba8111dd891fa020454b16b925');
INSERT INTO "audit" VALUES(20,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','vision','from no one to the whole crew','','0b0bd7774077c283dee1d831671b68d68a2536ba8111dd891fa020454b16b925','fe8725dde6608edd0be1eb2f09851bb2ab74683fd62919e1bc8cad3aab884708');
INSERT INTO "audit" VALUES(21,'2027-01-15T08:00:00+00:00','captain','review.open','review 4','Widen peers to the whole crew.','','fe8725dde6608edd0be1eb2f09851bb2ab74683fd62919e1bc8cad3aab884708','38b1c86f6f833038b789013a7b1858043930b29b7dfe62646b3c5cfa20e1572b');
INSERT INTO "audit" VALUES(22,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 4','signed as counselor','','38b1c86f6f833038b789013a7b1858043930b29b7dfe62646b3c5cfa20e1572b','c13fb7c4ace3caece96466ba62b000fa9f4fe0554013fc17ff66421c9c4bf736');
INSERT INTO "audit" VALUES(23,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 4','signed as architect','8adb9afc38fa69a2aaa97cdbe90d203859579a712f6debb6e9b4ecbb766b74d0','c13fb7c4ace3caece96466ba62b000fa9f4fe0554013fc17ff66421c9c4bf736','2e448684cd5907972e656f977afce2907070e04ad9eda41264c0226e62f8c56a');
INSERT INTO "audit" VALUES(24,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 4','','','2e448684cd5907972e656f977afce2907070e04ad9eda41264c0226e62f8c56a','dec4574665311ef0d6cefc702ec06c75fcade92cc0360f3188368d22ec9067cd');
INSERT INTO "audit" VALUES(25,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','peers','from no one to the whole crew','','dec4574665311ef0d6cefc702ec06c75fcade92cc0360f3188368d22ec9067cd','5fa50ae2516b247e835a953c515e5c19d6c93e5dbacfdbadd1ff687ad922f56c');
INSERT INTO "audit" VALUES(26,'2027-01-15T08:00:00+00:00','captain','review.open','review 5','Widen emotions to the whole crew.','','5fa50ae2516b247e835a953c515e5c19d6c93e5dbacfdbadd1ff687ad922f56c','be8484e0f4029565a4a96a8c1b2074036cf453bfc51271077700ed4ec5215907');
INSERT INTO "audit" VALUES(27,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 5','signed as counselor','','be8484e0f4029565a4a96a8c1b2074036cf453bfc51271077700ed4ec5215907','3b9bf6071af4258afb28cb2378b9df6a6422a4b5d14d83afd305251905844239');
INSERT INTO "audit" VALUES(28,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 5','signed as architect','9a4861f6d1c56edddfc8e5d8711e5cdd4e030ff390d805e9fc7c3c837bd7d23c','3b9bf6071af4258afb28cb2378b9df6a6422a4b5d14d83afd305251905844239','d88307196225c315d9f935427b98025b9d9b5e9851012774aec4da205536cdd5');
INSERT INTO "audit" VALUES(29,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 5','','','d88307196225c315d9f935427b98025b9d9b5e9851012774aec4da205536cdd5','2f66162d5801f7bd2c6eee3c0b209bb50a079c64d1948b54c2394e6d1366e0f0');
INSERT INTO "audit" VALUES(30,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','emotions','from no one to the whole crew','','2f66162d5801f7bd2c6eee3c0b209bb50a079c64d1948b54c2394e6d1366e0f0','339a8fade2d22839b558a3d75ee291eef9a27c59443697fbb5fe143ca93639d9');
INSERT INTO "audit" VALUES(31,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 1, round 1','a53992557d82b8145195ba14bdcb54267e71feb93c4c48e80541087dc70ea058','339a8fade2d22839b558a3d75ee291eef9a27c59443697fbb5fe143ca93639d9','4636e820f1fff0bac66b07cc6e0b04ad9c7297235faef89dce8d8c3ab421f5a0');
INSERT INTO "audit" VALUES(32,'2027-01-15T08:00:00+00:00','captain','proposal.approve','counselor','proposal 1, revision 2','d18be5f9275af39bd046e67084d6dd73f447c6ff05d3c6bc7643262ac71ea5b4','4636e820f1fff0bac66b07cc6e0b04ad9c7297235faef89dce8d8c3ab421f5a0','0efb6f55493b449dde4c3da30de4d989cde281544974d5f9193453cc5fb420a8');
INSERT INTO "audit" VALUES(33,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 2, round 1','b4d3f9fb4fbd81d58758fd321ac91c95ed4ce9afed1c5525d495132a4035ed20','0efb6f55493b449dde4c3da30de4d989cde281544974d5f9193453cc5fb420a8','4b701dc5c739b0d08438e4a452c8cdde258a58c3dc7212962a674d51fc470ca7');
INSERT INTO "audit" VALUES(34,'2027-01-15T08:00:00+00:00','captain','proposal.reject','counselor','proposal 2','20b5fc128061776961730d1520f11e85b30e7c429ea15312a556aa36c06760e8','4b701dc5c739b0d08438e4a452c8cdde258a58c3dc7212962a674d51fc470ca7','01160d3b08b0123d9005d0c5e8c6d00bc7a05365c9563e836b7a3785e72c1073');
INSERT INTO "audit" VALUES(35,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 3, round 1','93c2bc37b9f480db749368a686120367a8945e7225b9576c4bb11f1323e080c8','01160d3b08b0123d9005d0c5e8c6d00bc7a05365c9563e836b7a3785e72c1073','036941a89566024bff7984819f455893322b7e32b9afdc0a645010dc0c36b210');
INSERT INTO "audit" VALUES(36,'2027-01-15T08:00:00+00:00','captain','proposal.return','counselor','proposal 3','e74c5eec40281453c21e2f77a3c1b4a6ed78c8fac03946fae10705259f2df403','036941a89566024bff7984819f455893322b7e32b9afdc0a645010dc0c36b210','9a62770a63263b70674ecc21a8c6c37245c4dcdaf6875e6008f1ee7f7ec69e13');
INSERT INTO "audit" VALUES(37,'2027-01-15T08:00:00+00:00','agent architect','proposal.open','architect','proposal 4, round 1','4282d08ff967f6109ec155ef1255256c8164cd8ad15998f0501664e418da54bc','9a62770a63263b70674ecc21a8c6c37245c4dcdaf6875e6008f1ee7f7ec69e13','d40fbf753c7088851ddf91dc44a29e51a1575b57dcafdf7c52bce0a7b808b2cd');
INSERT INTO "audit" VALUES(38,'2027-01-15T08:00:00+00:00','agent cook','proposal.open','cook','proposal 5, round 1','c8aec4e713698f19ee1cb9d58b3ef4ac41567c68e91cfb6f2ba625b1882cd9b0','d40fbf753c7088851ddf91dc44a29e51a1575b57dcafdf7c52bce0a7b808b2cd','8b6c77feb463c6c912e4897d59de7c50f77f56716bff6215975a028c41bcfb4c');
INSERT INTO "audit" VALUES(39,'2027-01-15T08:00:00+00:00','captain','member.remove','cook','','','8b6c77feb463c6c912e4897d59de7c50f77f56716bff6215975a028c41bcfb4c','89cce821e993d63b011b4ea303440123d779f6acc8f7f2f8ede047ada2200951');
INSERT INTO "audit" VALUES(40,'2027-01-15T08:00:00+00:00','runtime','trust.failure','counselor','weight 0.40: meant to sound warm, and the voice was concerned','','89cce821e993d63b011b4ea303440123d779f6acc8f7f2f8ede047ada2200951','ec8571e1ba5b592dc2db11567c299776aa62940056e751b9f283436c44f9ab53');
INSERT INTO "audit" VALUES(41,'2027-01-15T08:00:00+00:00','agent counselor','peers.consent','counselor','given','','ec8571e1ba5b592dc2db11567c299776aa62940056e751b9f283436c44f9ab53','ebe9c84efddaca342cff967eba1b0a9c935f934adbe2289110b59881f8f462ab');
INSERT INTO "audit" VALUES(42,'2027-01-15T08:00:00+00:00','agent scout','peers.consent','scout','given','','ebe9c84efddaca342cff967eba1b0a9c935f934adbe2289110b59881f8f462ab','86b053cc47585913e8ad189247a3c0a51ec8d8d5c9d1d7f54cbaf4673f6b5a94');
INSERT INTO "audit" VALUES(43,'2027-01-15T08:00:00+00:00','agent scout','peers.observe','counselor','','','86b053cc47585913e8ad189247a3c0a51ec8d8d5c9d1d7f54cbaf4673f6b5a94','010b28ed292d54bdcc8291478b7ee15de49be4f0c95d3bb5e397b1726175ea8c');
INSERT INTO "audit" VALUES(44,'2027-01-15T08:00:00+00:00','captain','token.create','102f360cc24a','for counselor','','010b28ed292d54bdcc8291478b7ee15de49be4f0c95d3bb5e397b1726175ea8c','ab0aad612e05176b788aec547cfe0549365ea5e78a209a6aef01c6c240ec4383');
INSERT INTO "audit" VALUES(45,'2027-01-15T08:00:00+00:00','captain','token.create','56abcf5daf3d','for captain','','ab0aad612e05176b788aec547cfe0549365ea5e78a209a6aef01c6c240ec4383','e8d4da26767956812b6d4ad96bb14b2bdcdd890b3458e655d82c7359877b9348');
INSERT INTO "audit" VALUES(46,'2027-01-15T08:00:00+00:00','captain','member.add','mira','as pilot, with art 8f39b1fc6395','','e8d4da26767956812b6d4ad96bb14b2bdcdd890b3458e655d82c7359877b9348','83c012b3c4974a3cf9c3f1d68129bee3adc864268597c635d9287cf1def157f2');
INSERT INTO "audit" VALUES(47,'2027-01-15T08:00:00+00:00','captain','workspace.protect','workspace 1','IDENTITY.md, SOUL.md, AGENTS.md','aa59bb8d819b51bbfd2f550818bb1120f3370c88e73bc54e326634a222634fba','83c012b3c4974a3cf9c3f1d68129bee3adc864268597c635d9287cf1def157f2','ffb62385a7ba28c14e103c67ff51536b02bb74350eaafae5fc812392aa652556');
INSERT INTO "audit" VALUES(48,'2027-01-15T08:00:00+00:00','captain','workspace.change','workspace 1','1 line added, 0 removed','0f089769371eab6bf122230f08fb185f1c7c83d407163b7d303b5ce674864eb8','ffb62385a7ba28c14e103c67ff51536b02bb74350eaafae5fc812392aa652556','fd92f6d1b94aac70e35301c9cceb7a99760f0609e4ba739e8b85560c5c0b6960');
INSERT INTO "audit" VALUES(49,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 6, round 1: SOUL.md','','fd92f6d1b94aac70e35301c9cceb7a99760f0609e4ba739e8b85560c5c0b6960','911ec24a1f2ca33cfe3fea64fccac4695d6f4f6467c421cbe740bb52584592f3');
INSERT INTO "audit" VALUES(50,'2027-01-15T08:00:00+00:00','captain','proposal.approve','workspace 1','proposal 6: SOUL.md','','911ec24a1f2ca33cfe3fea64fccac4695d6f4f6467c421cbe740bb52584592f3','6a3d883b23fe6fcd7fcb7f932ec1e688f7f7ca391ac86f87ab466cd6627ffa65');
INSERT INTO "audit" VALUES(51,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 7, round 1: AGENTS.md','','6a3d883b23fe6fcd7fcb7f932ec1e688f7f7ca391ac86f87ab466cd6627ffa65','af2226e396252148f9b054f8c7224963e3855ead4f32f6640f113e6440d8b226');
INSERT INTO "audit" VALUES(52,'2027-01-15T08:00:00+00:00','captain','consult.send','consultation 1','9 characters','d751bf032505a115e1ade92ea890b98606f7645535d2d5ca35c10ae98d6a97c3','af2226e396252148f9b054f8c7224963e3855ead4f32f6640f113e6440d8b226','7f6ee16407c1d0d2311eebbc2ce75c8f49e0005c48cfef4096603b0fc7de6273');
INSERT INTO "audit" VALUES(53,'2027-01-15T08:00:00+00:00','captain','decision.record','decision 2','accepted','6a07897c374629ab35fba0a11ea4b9842f90e09ad2e9845d5da697119cf93ed3','7f6ee16407c1d0d2311eebbc2ce75c8f49e0005c48cfef4096603b0fc7de6273','053bf18af32ab7e9054fd09231ecb7e6e621d4dd37ee682310f0a0e541d2922a');
INSERT INTO "audit" VALUES(54,'2027-01-15T08:00:00+00:00','captain','decision.slip','decision 3','','','053bf18af32ab7e9054fd09231ecb7e6e621d4dd37ee682310f0a0e541d2922a','f1da61da44ea9df6c2008bef5ad611b5ab49c0f2e51f9365db9c31cc92526284');
CREATE TABLE audit_texts (
	seq INTEGER NOT NULL, 
	member_id VARCHAR, 
	salt VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (seq), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "audit_texts" VALUES(8,'architect','e4de825f46bbc18cf098b61b1b1f1fbb','Agreed.');
INSERT INTO "audit_texts" VALUES(13,'architect','a49916adbf1b5b35f5dc89cdc2219a84','Agreed.');
INSERT INTO "audit_texts" VALUES(18,'architect','f8d7de9b56d0e6f2d1320592ada01eaa','Agreed.');
INSERT INTO "audit_texts" VALUES(23,'architect','79319fc54969cfc484805853a62e1d58','Agreed.');
INSERT INTO "audit_texts" VALUES(28,'architect','044c02bc73749817f163b3434b6658e4','Agreed.');
INSERT INTO "audit_texts" VALUES(31,'counselor','25e949d7a072af9b9f4d104b61d99096','hair.style from long to bun. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(32,'counselor','010ad633d0d88ef5c3a1caaf2a9b6783','Noted.');
INSERT INTO "audit_texts" VALUES(33,'counselor','f82c284751ac08867599ebe3879ef886','hair.style from bun to short. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(34,'counselor','e58b3916dcc7967793fc9932cd30ff02','Noted.');
INSERT INTO "audit_texts" VALUES(35,'counselor','16388cbe9167bc961ea0705e46272f05','hair.style from bun to shaved. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(36,'counselor','619d5a38612b7882e2bcfd50ea618d9c','Noted.');
INSERT INTO "audit_texts" VALUES(37,'architect','d6caa4b5de97dbaf719de355fc83be36','face.eyewear from none to glasses. Reason: For reading.');
INSERT INTO "audit_texts" VALUES(47,NULL,'b7c4faa2498645d477ddf86452b03515','/ship/workspace');
INSERT INTO "audit_texts" VALUES(48,NULL,'4c06b0d496141efaf1887b2d46373a75','USER.md');
INSERT INTO "audit_texts" VALUES(52,NULL,'5325786bcc7070f2ef3fb2339bc38a58','a-model');
INSERT INTO "audit_texts" VALUES(53,NULL,'cf57553cb0cc4e70ccc8b4af5a08f00a','Cents it is.');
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
INSERT INTO "reviews" VALUES(5,'rollout','emotions','{"scope": "crew", "roles": []}','Widen emotions to the whole crew.','applied',1800000000.0);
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
INSERT INTO "selfperception_version" VALUES('0007');
CREATE TABLE sessions (
	hash VARCHAR NOT NULL, 
	token_id VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(token_id) REFERENCES tokens (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('efa870a7c7d5e03e44080748617521eabdb06f53f91200e6b5c3678413bcf4e7','56abcf5daf3d',1800043200.0);
CREATE TABLE telemetry (
	member_id VARCHAR NOT NULL, 
	snapshot TEXT, 
	observed_at DOUBLE, 
	received_at DOUBLE, intent VARCHAR, intent_at DOUBLE, replies TEXT, changed_at DOUBLE, alive_at DOUBLE, 
	PRIMARY KEY (member_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "telemetry" VALUES('counselor','{"agent_id":"counselor","working_state":"responding","mouth_active":true}',1800000000.0,1800000000.0,NULL,NULL,NULL,1.80000000000000023835e+09,NULL);
INSERT INTO "telemetry" VALUES('architect',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('scout',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "telemetry" VALUES('mira',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE tokens (
	id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	member_id VARCHAR, 
	kind VARCHAR NOT NULL, 
	label TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, conversation VARCHAR, expires_at DOUBLE, made_by VARCHAR, 
	PRIMARY KEY (id), 
	UNIQUE (hash), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('ddfe478c072a','173ec817ceb7ca5f7f6fe423f3bc167631da5cc6bba3d0f6ff5553601252db00','counselor','viewer','',1800000000.0,'one',1800003600.0,NULL);
INSERT INTO "tokens" VALUES('102f360cc24a','1cc0c5f04d40ad0598882750443af4bc4b767ab6706cce72699b5802899326f7','counselor','agent','',1800000000.0,NULL,NULL,NULL);
INSERT INTO "tokens" VALUES('56abcf5daf3d','f3bec7467ae9146ac92035e46b479b18f2b7d1be42fdb49b3494e09afc175022',NULL,'captain','',1800000000.0,NULL,NULL,NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('proposals',7);
INSERT INTO "sqlite_sequence" VALUES('reviews',5);
INSERT INTO "sqlite_sequence" VALUES('notices',4);
INSERT INTO "sqlite_sequence" VALUES('vision_checks',1);
INSERT INTO "sqlite_sequence" VALUES('workspaces',1);
INSERT INTO "sqlite_sequence" VALUES('approved_files',4);
INSERT INTO "sqlite_sequence" VALUES('file_changes',1);
INSERT INTO "sqlite_sequence" VALUES('consultations',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',3);
COMMIT;
