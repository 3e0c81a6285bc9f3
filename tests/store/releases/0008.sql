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
INSERT INTO "audit" VALUES(1,'2026-12-27T13:49:04+00:00','system','pipeline.start','2.0.0','','','','c795dd31252200d832ec31741712553e7d6ecbfce4ee1b4663162892605b3110');
INSERT INTO "audit" VALUES(2,'2027-01-15T08:00:00+00:00','captain','member.add','counselor','as counselor','','c795dd31252200d832ec31741712553e7d6ecbfce4ee1b4663162892605b3110','7dd7502bb30b279019a80336593fefb015da864a91447330782d6fe7ec0e8c7b');
INSERT INTO "audit" VALUES(3,'2027-01-15T08:00:00+00:00','captain','member.add','architect','as architect','','7dd7502bb30b279019a80336593fefb015da864a91447330782d6fe7ec0e8c7b','988adfcfa9de5199c088e085b96e3c8d190b0511f2c525c43ba232b8671193f6');
INSERT INTO "audit" VALUES(4,'2027-01-15T08:00:00+00:00','captain','member.add','scout','as scout','','988adfcfa9de5199c088e085b96e3c8d190b0511f2c525c43ba232b8671193f6','6716cf58e433fa6595235b820996bba6ba42f9cf4677b619e565153fcb979ac4');
INSERT INTO "audit" VALUES(5,'2027-01-15T08:00:00+00:00','captain','member.add','cook','as cook','','6716cf58e433fa6595235b820996bba6ba42f9cf4677b619e565153fcb979ac4','ccec2e300c878a98b2af6b02617f380e544f59a65f1998305223874968cbb8b2');
INSERT INTO "audit" VALUES(6,'2027-01-15T08:00:00+00:00','captain','review.open','review 1','Widen self to the whole crew.','','ccec2e300c878a98b2af6b02617f380e544f59a65f1998305223874968cbb8b2','6c5a67752bcdbfee28d3a7825b65599fbc6510cb769bf710ba753022376af9c6');
INSERT INTO "audit" VALUES(7,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 1','signed as counselor','','6c5a67752bcdbfee28d3a7825b65599fbc6510cb769bf710ba753022376af9c6','751fa60afe02c5cfb7631829f61d0988712f05745bb463b1152a01f8dcbb2826');
INSERT INTO "audit" VALUES(8,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 1','signed as architect','027508ff8fe20cfca8e422a7b10ad32a9bfdd50bf70b74c6066316fafe1fff69','751fa60afe02c5cfb7631829f61d0988712f05745bb463b1152a01f8dcbb2826','32994802f8618a615f3e1f0afc71e3f55037940bdf77ddf41cae5f8f03a245b3');
INSERT INTO "audit" VALUES(9,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 1','','','32994802f8618a615f3e1f0afc71e3f55037940bdf77ddf41cae5f8f03a245b3','80ebe549d3f7335cf1d0270657e7f49162b7f1f6be1291fe24c0ab89bd5e4204');
INSERT INTO "audit" VALUES(10,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','self','from architect, counselor to the whole crew','','80ebe549d3f7335cf1d0270657e7f49162b7f1f6be1291fe24c0ab89bd5e4204','2c965373bf1356a13fd0b1982f01bbbe9e912ed0c87391ea5167e28aebea611c');
INSERT INTO "audit" VALUES(11,'2027-01-15T08:00:00+00:00','captain','review.open','review 2','Widen divergence to the whole crew.','','2c965373bf1356a13fd0b1982f01bbbe9e912ed0c87391ea5167e28aebea611c','e0727891a0d9064b206150f98f29d53d3ad729430e81827f18cc1671ed304590');
INSERT INTO "audit" VALUES(12,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 2','signed as counselor','','e0727891a0d9064b206150f98f29d53d3ad729430e81827f18cc1671ed304590','bbf25a0a59e2b6bea972085ddd2264a95cd2a9e3b35c1d68f55b5227e7df191a');
INSERT INTO "audit" VALUES(13,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 2','signed as architect','6bd26f4e4d76753003202652d5b72df7590231fe59f66a5945e2ab447525ae59','bbf25a0a59e2b6bea972085ddd2264a95cd2a9e3b35c1d68f55b5227e7df191a','7d386569d87f6bbfe2e3772645ae321a51810c9c80a35092620c5bea2bfc537a');
INSERT INTO "audit" VALUES(14,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 2','','','7d386569d87f6bbfe2e3772645ae321a51810c9c80a35092620c5bea2bfc537a','d94fd16e13ebec4acebdf791fc23b8ccf08c20359230fc6d8097a9ad73f8065c');
INSERT INTO "audit" VALUES(15,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','divergence','from no one to the whole crew','','d94fd16e13ebec4acebdf791fc23b8ccf08c20359230fc6d8097a9ad73f8065c','b9b33ea99ccc202ab82f0d7f5f6a89b4741778815ec9c8c87dd8fad692ffb0bc');
INSERT INTO "audit" VALUES(16,'2027-01-15T08:00:00+00:00','captain','review.open','review 3','Widen vision to the whole crew.','','b9b33ea99ccc202ab82f0d7f5f6a89b4741778815ec9c8c87dd8fad692ffb0bc','1bec2f3fe7f97c8e18e2c2f0d1365dec1cbd7d0bf79b29dfc03533dc0e8938d5');
INSERT INTO "audit" VALUES(17,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 3','signed as counselor','','1bec2f3fe7f97c8e18e2c2f0d1365dec1cbd7d0bf79b29dfc03533dc0e8938d5','86ea67f3f8e19c9c5a55e9ddf616070a9795d346dd7df3c4fe09c553882ce001');
INSERT INTO "audit" VALUES(18,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 3','signed as architect','92d6de3de1f13d2f25546612da90c9092679bf1863a715c59a704186da05ba90','86ea67f3f8e19c9c5a55e9ddf616070a9795d346dd7df3c4fe09c553882ce001','6cea1083b5c81fb7b201a3b13e7a20dd559fde1dfe0937ec2b59a5db05c847cc');
INSERT INTO "audit" VALUES(19,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 3','','','6cea1083b5c81fb7b201a3b13e7a20dd559fde1dfe0937ec2b59a5db05c847cc','9c6094b84bf90b975e2376c43213300c9e84363217ebdcee87ed31b57fba1e09');
INSERT INTO "audit" VALUES(20,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','vision','from no one to the whole crew','','9c6094b84bf90b975e2376c43213300c9e84363217ebdcee87ed31b57fba1e09','def260367ef86a1eea394a2c628034cf4a3d80e1751e591c1145ace072c4535f');
INSERT INTO "audit" VALUES(21,'2027-01-15T08:00:00+00:00','captain','review.open','review 4','Widen peers to the whole crew.','','def260367ef86a1eea394a2c628034cf4a3d80e1751e591c1145ace072c4535f','2e9fabd9f11ec0038330dee0edc9f8252dcb6a3381236677bc0aecaa923b8c0e');
INSERT INTO "audit" VALUES(22,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 4','signed as counselor','','2e9fabd9f11ec0038330dee0edc9f8252dcb6a3381236677bc0aecaa923b8c0e','150aba675e2bffad60028f79fa68e4385acc39149a0516145a8867f44295c4dd');
INSERT INTO "audit" VALUES(23,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 4','signed as architect','77c91d901c4db6bcd43c60ac4b40f8534c988da12340f21e57cf3ad8ddb204c3','150aba675e2bffad60028f79fa68e4385acc39149a0516145a8867f44295c4dd','32abe7becd1d06628e7d9862d14863e018c38464a70b7636ccdc662461301e69');
INSERT INTO "audit" VALUES(24,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 4','','','32abe7becd1d06628e7d9862d14863e018c38464a70b7636ccdc662461301e69','a8002caa4cd80f327cbf3a506159bae7709141ea338aa6206d9e06640e937086');
INSERT INTO "audit" VALUES(25,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','peers','from no one to the whole crew','','a8002caa4cd80f327cbf3a506159bae7709141ea338aa6206d9e06640e937086','b48abf6e3a119a1de0dfba58c9e5e06e81a94231d8de2b26c634bcf1c4d1590b');
INSERT INTO "audit" VALUES(26,'2027-01-15T08:00:00+00:00','captain','review.open','review 5','Widen emotions to the whole crew.','','b48abf6e3a119a1de0dfba58c9e5e06e81a94231d8de2b26c634bcf1c4d1590b','98cec769762ab3172565dc6285ba6de7c272a38f3cbb3464d8df1cc6bede8434');
INSERT INTO "audit" VALUES(27,'2027-01-15T08:00:00+00:00','agent counselor','review.verdict','review 5','signed as counselor','','98cec769762ab3172565dc6285ba6de7c272a38f3cbb3464d8df1cc6bede8434','33311f869e3ff9a39f337429c59b9dea5b05a8e6b9afe953ef9a040b63af17df');
INSERT INTO "audit" VALUES(28,'2027-01-15T08:00:00+00:00','agent architect','review.verdict','review 5','signed as architect','7970c5baa22b4916fa288e79c73b8b24da111ae547c9e92feff838fe1fbf30a9','33311f869e3ff9a39f337429c59b9dea5b05a8e6b9afe953ef9a040b63af17df','45952dd4fb4a12a0a32ae39a9b886dc881909425327b5f17db1e6cb6ada1a3c4');
INSERT INTO "audit" VALUES(29,'2027-01-15T08:00:00+00:00','agent architect','review.applied','review 5','','','45952dd4fb4a12a0a32ae39a9b886dc881909425327b5f17db1e6cb6ada1a3c4','8ac0639955d3a577391d3e2753182a3917f15ef71668ccd57c66119f041705dd');
INSERT INTO "audit" VALUES(30,'2027-01-15T08:00:00+00:00','agent architect','rollout.change','emotions','from no one to the whole crew','','8ac0639955d3a577391d3e2753182a3917f15ef71668ccd57c66119f041705dd','5fb29078246fd72eba18e524297e047a3faeff3c26e9764cdeacafda7b4bfaa3');
INSERT INTO "audit" VALUES(31,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 1, round 1','4851c2f6d8c843b721218d8745052ed72e25084f7bffbc1011a44ba6f5432875','5fb29078246fd72eba18e524297e047a3faeff3c26e9764cdeacafda7b4bfaa3','9346e184f7617ac5b635cf17b9e53a653616fffd774a949f4739f3001ce94f75');
INSERT INTO "audit" VALUES(32,'2027-01-15T08:00:00+00:00','captain','proposal.approve','counselor','proposal 1, revision 2','421f8c728ba3ac722bfafeda9011489bd25ea291a633bb21093c188d719c6b41','9346e184f7617ac5b635cf17b9e53a653616fffd774a949f4739f3001ce94f75','dc11dc2d362db681abe80b4517704d0966c07cde06bb9db2230537a81b60b08b');
INSERT INTO "audit" VALUES(33,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 2, round 1','c660db613ae081bf95a9b0b3d47d868de6466f7f24e2211d9ec94a4fc29de43c','dc11dc2d362db681abe80b4517704d0966c07cde06bb9db2230537a81b60b08b','545cd096a0c9ff333cb569fbc5e7aa6a22c7a5f2cb83b89df7e3315fa2a740fa');
INSERT INTO "audit" VALUES(34,'2027-01-15T08:00:00+00:00','captain','proposal.reject','counselor','proposal 2','a9cf5ddf6a8d7cb6ebb9351ff369d4da4e73b5e950bb76c63d88c32a6fae19fa','545cd096a0c9ff333cb569fbc5e7aa6a22c7a5f2cb83b89df7e3315fa2a740fa','a46ec105b26c8b3628918ac922947933995cae844bb533ac56a878eba589381b');
INSERT INTO "audit" VALUES(35,'2027-01-15T08:00:00+00:00','agent counselor','proposal.open','counselor','proposal 3, round 1','7bd26f481c12d436d61abcdcb7f56b554a872e0bdfbaaada8acda2134ff4adb6','a46ec105b26c8b3628918ac922947933995cae844bb533ac56a878eba589381b','12f090d6789e2daed0661bc14001b13bb336b4270160889b0ca165c3fe420fcc');
INSERT INTO "audit" VALUES(36,'2027-01-15T08:00:00+00:00','captain','proposal.return','counselor','proposal 3','1ddce6757d31ab52d821b589518c346f9a5cfddecef78f6b85349ec42d6d484c','12f090d6789e2daed0661bc14001b13bb336b4270160889b0ca165c3fe420fcc','0d6d7ee578af0d951c3a6e45a5ecf79d33da0e59452493b9de2788396da684ff');
INSERT INTO "audit" VALUES(37,'2027-01-15T08:00:00+00:00','agent architect','proposal.open','architect','proposal 4, round 1','990a7d88a3622c36717b4db0497ec8c82b221546ec56611e208c83ee613ee777','0d6d7ee578af0d951c3a6e45a5ecf79d33da0e59452493b9de2788396da684ff','21ef4a2c32526ae2c0a8df03c35012b66fbaf53f032b46358fb9ad9e21bd6400');
INSERT INTO "audit" VALUES(38,'2027-01-15T08:00:00+00:00','agent cook','proposal.open','cook','proposal 5, round 1','a2412ba17bdbb67f4e1b32fa0ea55b274664f67c56b4087873f325be0c79b826','21ef4a2c32526ae2c0a8df03c35012b66fbaf53f032b46358fb9ad9e21bd6400','356b1fb0837bcf0fc8f91f037d08c5353ee5a7689116f0f5f855442057bf5bf9');
INSERT INTO "audit" VALUES(39,'2027-01-15T08:00:00+00:00','captain','member.remove','cook','','','356b1fb0837bcf0fc8f91f037d08c5353ee5a7689116f0f5f855442057bf5bf9','9dd64631cf8af31a93bf17089806fc0488d9fafad738fbd54bc9b6755c015b51');
INSERT INTO "audit" VALUES(40,'2027-01-15T08:00:00+00:00','runtime','trust.failure','counselor','weight 0.40: meant to sound warm, and the voice was concerned','','9dd64631cf8af31a93bf17089806fc0488d9fafad738fbd54bc9b6755c015b51','f009c9f4f7335e0d897efbd4313bc33d38098bc9be00d44242a29fd83c00e98c');
INSERT INTO "audit" VALUES(41,'2027-01-15T08:00:00+00:00','agent counselor','peers.consent','counselor','given','','f009c9f4f7335e0d897efbd4313bc33d38098bc9be00d44242a29fd83c00e98c','396ac98ea10c6b7bdc3d1def155895bef2070c0b6bd9fde7a252c6fc9fc453bd');
INSERT INTO "audit" VALUES(42,'2027-01-15T08:00:00+00:00','agent scout','peers.consent','scout','given','','396ac98ea10c6b7bdc3d1def155895bef2070c0b6bd9fde7a252c6fc9fc453bd','28375c12bdb68a1f01d38060f283fd76fdb7da12cbc6e0394c9fa46df31e6ddd');
INSERT INTO "audit" VALUES(43,'2027-01-15T08:00:00+00:00','agent scout','peers.observe','counselor','','','28375c12bdb68a1f01d38060f283fd76fdb7da12cbc6e0394c9fa46df31e6ddd','62cb5ee985a0af772a81bef0e685b641ffa3482ca97a06755ed671d530a508b9');
INSERT INTO "audit" VALUES(44,'2027-01-15T08:00:00+00:00','captain','token.create','052ab4d91ce7','for counselor','','62cb5ee985a0af772a81bef0e685b641ffa3482ca97a06755ed671d530a508b9','01400520fc8411d5592082c847a0a1886fbbaa9311e7105c8074cc57604106f8');
INSERT INTO "audit" VALUES(45,'2027-01-15T08:00:00+00:00','captain','token.create','79b2ab9c56e1','for captain','','01400520fc8411d5592082c847a0a1886fbbaa9311e7105c8074cc57604106f8','dce062267caec88827bf8373e3a33dc945d95e5bd0fb3e1804775a1a998f85d3');
INSERT INTO "audit" VALUES(46,'2027-01-15T08:00:00+00:00','captain','member.add','mira','as pilot, with art 8f39b1fc6395','','dce062267caec88827bf8373e3a33dc945d95e5bd0fb3e1804775a1a998f85d3','88dad7ea384669633c211ddc4e2cd17d02da0b6264c89573ea3113fddc30093a');
INSERT INTO "audit" VALUES(47,'2027-01-15T08:00:00+00:00','captain','workspace.protect','workspace 1','IDENTITY.md, SOUL.md, AGENTS.md','6fa09eee7e427cac1713cdde6a24e52fb425c255690affc8fe1109ac59a91211','88dad7ea384669633c211ddc4e2cd17d02da0b6264c89573ea3113fddc30093a','aaa8aeb75510c5634ef67bfb883a85835d475cda01f81fd95ea39220290f88b0');
INSERT INTO "audit" VALUES(48,'2027-01-15T08:00:00+00:00','captain','workspace.change','workspace 1','1 line added, 0 removed','3110b6f9a45b5b297ba0caf50efb7f558dbd466863e16acfe09849ac0e44d07f','aaa8aeb75510c5634ef67bfb883a85835d475cda01f81fd95ea39220290f88b0','feb45491af95961e73858bf016722895326a2e4cc8ae7679803764e533d01981');
INSERT INTO "audit" VALUES(49,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 6, round 1: SOUL.md','','feb45491af95961e73858bf016722895326a2e4cc8ae7679803764e533d01981','95d98bb685a1c582224c05d80730ae054bb253963cd1813f3bdef9a64aab544c');
INSERT INTO "audit" VALUES(50,'2027-01-15T08:00:00+00:00','captain','proposal.approve','workspace 1','proposal 6: SOUL.md','','95d98bb685a1c582224c05d80730ae054bb253963cd1813f3bdef9a64aab544c','b710359b5a1ff9d5c9a5b40bab8e426a1d9380f38f47506a1c1d5f30da8b782c');
INSERT INTO "audit" VALUES(51,'2027-01-15T08:00:00+00:00','captain','proposal.open','workspace 1','proposal 7, round 1: AGENTS.md','','b710359b5a1ff9d5c9a5b40bab8e426a1d9380f38f47506a1c1d5f30da8b782c','694a4c6465ab8ace433bc8d83a1749b1edb35a8b018202c63dcccbbfca57effa');
INSERT INTO "audit" VALUES(52,'2027-01-15T08:00:00+00:00','captain','consult.send','consultation 1','9 characters','9f28c61b603bd493ed05c5471fbba49e08075d8010f8e317ecae54e3093a548d','694a4c6465ab8ace433bc8d83a1749b1edb35a8b018202c63dcccbbfca57effa','250d25ec47e80cc853b052b0c8b2cf3d014eeed7c2bdf871b3ce1d659843405a');
INSERT INTO "audit" VALUES(53,'2027-01-15T08:00:00+00:00','captain','decision.record','decision 2','accepted','3bbe0707854bb9b41d9cad207a9570a3c1007a23000f255d02e51bd428684813','250d25ec47e80cc853b052b0c8b2cf3d014eeed7c2bdf871b3ce1d659843405a','35263d920c3ded8a42ef819651c1d069f574cd3a89c2baf1e2dc89660833502e');
INSERT INTO "audit" VALUES(54,'2027-01-15T08:00:00+00:00','captain','decision.slip','decision 3','','','35263d920c3ded8a42ef819651c1d069f574cd3a89c2baf1e2dc89660833502e','cafbe50584eda849e35a4a28c7568e83b6aecdb96bdae38c1e20d0eff6160603');
INSERT INTO "audit" VALUES(55,'2027-01-15T08:00:00+00:00','captain','token.create','049b98a739b4','for captain','e3d421867d7abda3f32983c2025f2a46cd3c2b24329b4539da2040ed9a3c2892','cafbe50584eda849e35a4a28c7568e83b6aecdb96bdae38c1e20d0eff6160603','a77f013a1c282408e87501f8f9e9ce898d6ad1e73746149c528a99073e63a29c');
INSERT INTO "audit" VALUES(56,'2027-01-15T08:00:00+00:00','captain','token.revoke','049b98a739b4','','caff43118f6be0ecaab32aa1d6c1ac34abd259eec8db114029cb25a602a8fa4e','a77f013a1c282408e87501f8f9e9ce898d6ad1e73746149c528a99073e63a29c','645aeb01a37ef3f00cc8e24aad4fb514484137647c5062394e8efddcbd4512e3');
INSERT INTO "audit" VALUES(57,'2027-01-15T08:00:00+00:00','captain','look.change','architect','revision 2: edited','3f0f6d21f066d53200ac1aaf06898010c306cdc00861ed58c682bc71d554585a','645aeb01a37ef3f00cc8e24aad4fb514484137647c5062394e8efddcbd4512e3','a8803d87f54d272ae1a6f2535f8319f74f95c84c0899a02899048952ff78e784');
INSERT INTO "audit" VALUES(58,'2027-01-15T08:00:00+00:00','captain','member.add','second','as counselor','','a8803d87f54d272ae1a6f2535f8319f74f95c84c0899a02899048952ff78e784','0a8f88fc35a494ca46390dab842cc9cd11e8f676876364de9b4947619b2508e9');
INSERT INTO "audit" VALUES(59,'2027-01-15T08:00:00+00:00','captain','review.open','review 6','Change the role of mira from pilot to architect, which gives it: a seat in joint reviews.','','0a8f88fc35a494ca46390dab842cc9cd11e8f676876364de9b4947619b2508e9','82a65debb71662065c5fc76bf9a47aeb01778f17ff36533fcbd15572a217f22d');
INSERT INTO "audit" VALUES(60,'2027-01-15T08:00:00+00:00','agent second','review.verdict','review 6','objected as counselor','','82a65debb71662065c5fc76bf9a47aeb01778f17ff36533fcbd15572a217f22d','399f2d60d31608bc26ab4108334472e0e604bcf26a739e876d69b21a21be3255');
INSERT INTO "audit" VALUES(61,'2027-01-15T08:00:00+00:00','agent second','review.objected','review 6','','','399f2d60d31608bc26ab4108334472e0e604bcf26a739e876d69b21a21be3255','489302e5860986345d4d783ac06e07fb15b132c71846565bf963aceef1a273e1');
INSERT INTO "audit" VALUES(62,'2027-01-15T08:00:00+00:00','captain','member.remove','second','','','489302e5860986345d4d783ac06e07fb15b132c71846565bf963aceef1a273e1','f56a25cbf591c1ca1825490b050da6f895f69ae1f9eb2692fb680b4a23061613');
CREATE TABLE audit_texts (
	seq INTEGER NOT NULL, 
	member_id VARCHAR, 
	salt VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (seq), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "audit_texts" VALUES(8,'architect','5c11b3c253ef793522d0f80d5fbb4173','Agreed.');
INSERT INTO "audit_texts" VALUES(13,'architect','420b13180b7c583dc0ce0573f19abaf3','Agreed.');
INSERT INTO "audit_texts" VALUES(18,'architect','c6695c881f895797bdb2d462deb600a9','Agreed.');
INSERT INTO "audit_texts" VALUES(23,'architect','3f4d8f36ed3ad45725d32f16e42910c7','Agreed.');
INSERT INTO "audit_texts" VALUES(28,'architect','734a96392856ff7869800a970ac0fc41','Agreed.');
INSERT INTO "audit_texts" VALUES(31,'counselor','24dfc0dd2fde5830cff47e62a5da526c','hair.style from long to bun. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(32,'counselor','a5e60a394dcea233d8e68b17a02ba33f','Noted.');
INSERT INTO "audit_texts" VALUES(33,'counselor','8087254c3d796f348d6c7845d2d1c60d','hair.style from bun to short. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(34,'counselor','bd42bb75bf8372cc195381f05e2eac37','Noted.');
INSERT INTO "audit_texts" VALUES(35,'counselor','92a293331524cbf69fd6586290300f4a','hair.style from bun to shaved. Reason: Tidier.');
INSERT INTO "audit_texts" VALUES(36,'counselor','e4ccea16d0eb5c320d08af047f34e031','Noted.');
INSERT INTO "audit_texts" VALUES(37,'architect','9e10036de13957ffddb8fff03321ea23','face.eyewear from none to glasses. Reason: For reading.');
INSERT INTO "audit_texts" VALUES(47,NULL,'c49b48a4654927a571df2dcea867d282','/ship/workspace');
INSERT INTO "audit_texts" VALUES(48,NULL,'1a718e6d94e54ef030d1a7ceea083d84','USER.md');
INSERT INTO "audit_texts" VALUES(52,NULL,'ce4ca016fcbc3eaa5e3a318ecb2f3b3a','a-model');
INSERT INTO "audit_texts" VALUES(53,NULL,'a987bcd997c6ea1336a82a7234269845','Cents it is.');
INSERT INTO "audit_texts" VALUES(55,NULL,'665f2e4759a3c1d4d377c4e4090bcc7e','Night watch');
INSERT INTO "audit_texts" VALUES(56,NULL,'a27680d9effaa98cbe56b5e419a58efe','Night watch');
INSERT INTO "audit_texts" VALUES(57,'architect','23a40b3a72e55bf160fcc9fe26b2275a','outfit.style from uniform to jacket');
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
INSERT INTO "proposal_words" VALUES(1,'bun',1);
INSERT INTO "proposal_words" VALUES(1,'counselor',1);
INSERT INTO "proposal_words" VALUES(1,'style',1);
INSERT INTO "proposal_words" VALUES(1,'hair.style',1);
INSERT INTO "proposal_words" VALUES(1,'1',1);
INSERT INTO "proposal_words" VALUES(2,'hair',2);
INSERT INTO "proposal_words" VALUES(2,'counselor',2);
INSERT INTO "proposal_words" VALUES(2,'style',2);
INSERT INTO "proposal_words" VALUES(2,'short',2);
INSERT INTO "proposal_words" VALUES(2,'hair.style',2);
INSERT INTO "proposal_words" VALUES(2,'2',2);
INSERT INTO "proposal_words" VALUES(3,'3',3);
INSERT INTO "proposal_words" VALUES(3,'hair',3);
INSERT INTO "proposal_words" VALUES(3,'shaved',3);
INSERT INTO "proposal_words" VALUES(3,'counselor',3);
INSERT INTO "proposal_words" VALUES(3,'style',3);
INSERT INTO "proposal_words" VALUES(3,'hair.style',3);
INSERT INTO "proposal_words" VALUES(4,'face.eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'eyewear',0);
INSERT INTO "proposal_words" VALUES(4,'4',0);
INSERT INTO "proposal_words" VALUES(4,'face',0);
INSERT INTO "proposal_words" VALUES(4,'glasses',0);
INSERT INTO "proposal_words" VALUES(4,'architect',0);
INSERT INTO "proposal_words" VALUES(6,'md',4);
INSERT INTO "proposal_words" VALUES(6,'soul.md',4);
INSERT INTO "proposal_words" VALUES(6,'6',4);
INSERT INTO "proposal_words" VALUES(6,'1',4);
INSERT INTO "proposal_words" VALUES(6,'workspace',4);
INSERT INTO "proposal_words" VALUES(6,'soul',4);
INSERT INTO "proposal_words" VALUES(7,'md',0);
INSERT INTO "proposal_words" VALUES(7,'agents.md',0);
INSERT INTO "proposal_words" VALUES(7,'7',0);
INSERT INTO "proposal_words" VALUES(7,'1',0);
INSERT INTO "proposal_words" VALUES(7,'agents',0);
INSERT INTO "proposal_words" VALUES(7,'workspace',0);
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
INSERT INTO "revoked_tokens" VALUES('049b98a739b4','captain',NULL,'Night watch');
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
INSERT INTO "sessions" VALUES('c66f50e363145c32493df7d0b55d25a87f1c755ac0067d90546152dbb5d4f0bb','79b2ab9c56e1',1800043200.0);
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
INSERT INTO "tokens" VALUES('14836576389f','3ef70823d1e571b2d7587dea2808ac6a2860d347b30f95470a3f279f78b929af','counselor','viewer','',1800000000.0,'one',1800003600.0,NULL,NULL,NULL);
INSERT INTO "tokens" VALUES('052ab4d91ce7','d39e07c32e947e0a217c8727094b52e8df679ad4d4115fc0e962ff046516f368','counselor','agent','',1800000000.0,NULL,NULL,NULL,'captain',NULL);
INSERT INTO "tokens" VALUES('79b2ab9c56e1','f69176e9db682f5b64eef1f9df2a16d71139b3176d86fd507949014b6d5d131f',NULL,'captain','',1800000000.0,NULL,NULL,NULL,'captain',NULL);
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
CREATE INDEX ix_webhook_events_due_at ON webhook_events (due_at);
CREATE INDEX ix_webhook_events_created_at ON webhook_events (created_at);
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
