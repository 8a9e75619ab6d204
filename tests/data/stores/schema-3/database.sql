BEGIN TRANSACTION;
CREATE TABLE call_totals (week TEXT, project_id INTEGER, model TEXT, task TEXT, count INTEGER,
        PRIMARY KEY (week, project_id, model, task)) WITHOUT ROWID;
CREATE TABLE calls (id INTEGER PRIMARY KEY, project_id INTEGER, at REAL, model TEXT, task TEXT);
INSERT INTO "calls" VALUES(-7964689040358936002,1,1.7986182557482202053e+09,'','Bash');
INSERT INTO "calls" VALUES(-5425216179563435074,1,1.79861825559176135061e+09,'','Bash');
INSERT INTO "calls" VALUES(-4750857081287116289,1,1.79861825598650598529e+09,'','Bash');
INSERT INTO "calls" VALUES(-3181593941432268180,1,1.79861825537869668011e+09,'','Bash');
INSERT INTO "calls" VALUES(-30519572397396446,1,1.79861825544517207149e+09,'','Bash');
INSERT INTO "calls" VALUES(3723923475058898940,1,1.79861825897655224805e+09,'','Bash');
INSERT INTO "calls" VALUES(4700861785013473952,1,1.79861825872007584578e+09,'','Bash');
INSERT INTO "calls" VALUES(5943347768324029333,1,1.79861825518978977198e+09,'','Bash');
INSERT INTO "calls" VALUES(6914999714134910753,1,1.79861825526548337939e+09,'','Bash');
INSERT INTO "calls" VALUES(6922992572579385784,1,1.7986182558837270737e+09,'','Bash');
CREATE TABLE candidates (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id INTEGER, identity INTEGER, kind TEXT,
        state TEXT, tool TEXT, cause TEXT, signature TEXT, command TEXT, excerpt TEXT, fix TEXT, lesson_id INTEGER,
        count INTEGER, session TEXT, first_at REAL, last_at REAL, review_asked INTEGER DEFAULT 0, refusal TEXT DEFAULT '');
INSERT INTO "candidates" VALUES(1,1,168101136096847550,'failure','learned','Bash','unknown_subcommand','unknown subcommand: git sttaus','git sttaus','git: ''sttaus'' is not a git command. See ''git --help''.','git status',1,2,'f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825518978977198e+09,1.79861825537869668011e+09,0,'');
INSERT INTO "candidates" VALUES(2,1,-4203429044716450665,'failure','learned','Bash','command_not_found','command not found: pytest','pytest -q','/bin/bash: line 1: pytest: command not found','.venv/bin/pytest -q',2,1,'f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825544517207149e+09,1.79861825544517207149e+09,0,'');
INSERT INTO "candidates" VALUES(3,1,-3581456243522788888,'failure','learned','Bash','command_not_found','command not found: pytest','pytest -x','/bin/bash: line 1: pytest: command not found','.venv/bin/pytest -x',2,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.7986182557482202053e+09,1.7986182557482202053e+09,0,'');
INSERT INTO "candidates" VALUES(4,1,-216647188112041847,'failure','open','Bash','semantic','make failed','make check','1 failing',NULL,NULL,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825598650598529e+09,1.79861825598650598529e+09,0,'');
INSERT INTO "candidates" VALUES(5,1,-7773326270978296212,'correction','learned','','correction','npm used in a pnpm workspace','','don''t use npm here, use pnpm',NULL,4,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825604724311824e+09,1.79861825604724311824e+09,0,'');
INSERT INTO "candidates" VALUES(6,1,1589849143378732418,'failure','open','Bash','command_not_found','command not found: mongosh','mongosh --quiet','/bin/bash: line 1: mongosh: command not found',NULL,NULL,2,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825872007584578e+09,1.79861825897655224805e+09,0,'');
CREATE TABLE checkouts (path TEXT, stamp TEXT, project_id INTEGER, marks TEXT, seen_at REAL,
        PRIMARY KEY (path, stamp)) WITHOUT ROWID;
INSERT INTO "checkouts" VALUES('/home/dev/app','2474762 1798618255043276731  2474869 1798618255047180587',1,'{"folder": "2474760", "inode": "2474762", "birth": "1798618255043276731", "log": "", "origin": ""}',1.79861825518978977198e+09);
CREATE TABLE clues (mark INTEGER, project_id INTEGER, place INTEGER, first_at REAL, last_at REAL,
        PRIMARY KEY (mark, project_id, place)) WITHOUT ROWID;
INSERT INTO "clues" VALUES(-2013111035,1,-266503729,1.79861825526548337939e+09,1.79861825526548337939e+09);
INSERT INTO "clues" VALUES(-1806431747,1,-266503729,1.7986182558837270737e+09,1.7986182558837270737e+09);
INSERT INTO "clues" VALUES(-1450548978,1,-266503729,1.79861825526548337939e+09,1.79861825526548337939e+09);
INSERT INTO "clues" VALUES(-1111176871,1,-266503729,1.79861825559176135061e+09,1.7986182558837270737e+09);
INSERT INTO "clues" VALUES(-987220721,1,-266503729,1.7986182558837270737e+09,1.7986182558837270737e+09);
INSERT INTO "clues" VALUES(-866939233,1,-458842025,1.7986182558837270737e+09,1.7986182558837270737e+09);
INSERT INTO "clues" VALUES(-269731463,1,-458842025,1.79861825526548337939e+09,1.79861825526548337939e+09);
INSERT INTO "clues" VALUES(306537999,1,-458842025,1.79861825559176135061e+09,1.7986182558837270737e+09);
INSERT INTO "clues" VALUES(417578711,1,-266503729,1.79861825526548337939e+09,1.79861825526548337939e+09);
INSERT INTO "clues" VALUES(625531265,1,-266503729,1.79861825559176135061e+09,1.79861825559176135061e+09);
INSERT INTO "clues" VALUES(795051607,1,-266503729,1.79861825559176135061e+09,1.79861825559176135061e+09);
INSERT INTO "clues" VALUES(887796041,1,-458842025,1.79861825526548337939e+09,1.79861825526548337939e+09);
INSERT INTO "clues" VALUES(1446782853,1,-458842025,1.79861825559176135061e+09,1.79861825559176135061e+09);
CREATE TABLE days (id INTEGER PRIMARY KEY, at REAL, tidied INTEGER DEFAULT 0);
CREATE TABLE delivery_totals (lesson_id INTEGER, project_id INTEGER, value INTEGER, count INTEGER, last_at REAL,
        PRIMARY KEY (lesson_id, project_id, value)) WITHOUT ROWID;
CREATE TABLE evidence (id INTEGER PRIMARY KEY, lesson_id INTEGER, kind TEXT, ref TEXT, at REAL,
        project_id INTEGER, session TEXT, value INTEGER, note TEXT);
INSERT INTO "evidence" VALUES(1,1,'shown','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825518978977198e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(2,1,'corrected','toolu_0a04f47cf50948188f1ac788fe447750',1.79861825526548337939e+09,1,'f1decceb-638a-4196-b65d-04029a3b5a23',1,'');
INSERT INTO "evidence" VALUES(3,1,'repeat','toolu_00a77664bc1c40c988339b9c918fb162',1.79861825537869668011e+09,1,'f1decceb-638a-4196-b65d-04029a3b5a23',0,'');
INSERT INTO "evidence" VALUES(4,2,'shown','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825544517207149e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(5,2,'corrected','toolu_dcc61edfed394011b2287e9e7b7dda76',1.79861825559176135061e+09,1,'f1decceb-638a-4196-b65d-04029a3b5a23',2,'');
INSERT INTO "evidence" VALUES(6,2,'repeat','toolu_ca5578087a474a7fba7582ae00a99821',1.7986182557482202053e+09,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',0,'');
INSERT INTO "evidence" VALUES(7,2,'delivered',NULL,1.7986182557482202053e+09,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',0,'after_call');
INSERT INTO "evidence" VALUES(8,2,'helped','cb112e85-a660-40bd-ac0f-c2898ebb81cd/',1.7986182558837270737e+09,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',0,'');
INSERT INTO "evidence" VALUES(9,2,'corrected','toolu_ca5578087a474a7fba7582ae00a99821',1.7986182558837270737e+09,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',3,'');
INSERT INTO "evidence" VALUES(10,6,'inherited','signature',1.79861825635988020893e+09,NULL,'',0,'');
INSERT INTO "evidence" VALUES(11,0,'erased','pattern 3199347741158534001',1.79861825705774354931e+09,NULL,'',0,'');
INSERT INTO "evidence" VALUES(12,0,'erased','point 742',1.79861825705774354931e+09,NULL,'',0,'');
INSERT INTO "evidence" VALUES(13,6,'helped',NULL,1.79861825744196581842e+09,NULL,'day 20817',0,'feedback');
INSERT INTO "evidence" VALUES(14,9,'imported','1 04a4cb3a8536ee35',1.79861825802694535255e+09,1,'',334615724535770677,'');
INSERT INTO "evidence" VALUES(15,9,'imported_from_path','1 0a540fd4b752f794',1.79861825802694535255e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(16,10,'imported_though_harmful','1 027f9aa1de69015d',1.79861825802694535255e+09,1,'',180032530129944925,'');
INSERT INTO "evidence" VALUES(17,10,'imported_from_path','1 0a540fd4b752f794',1.79861825802694535255e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(18,11,'imported','1 3ae29f3e5298fb8e',1.79861825802694535255e+09,1,'',4243128888958974862,'');
INSERT INTO "evidence" VALUES(19,11,'imported_from_path','1 0a540fd4b752f794',1.79861825802694535255e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(20,12,'imported','1 0497ad71fd3a0b5a',1.79861825802694535255e+09,1,'',330923802726370138,'');
INSERT INTO "evidence" VALUES(21,12,'imported_from_path','1 0a540fd4b752f794',1.79861825802694535255e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(22,14,'shown','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825872007584578e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(23,14,'shown','cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825897655224805e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(24,14,'delivered',NULL,1.79861825897655224805e+09,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',0,'after_call');
INSERT INTO "evidence" VALUES(25,6,'delivered',NULL,1.79861825912343025208e+09,1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd',0,'prompt');
CREATE TABLE experiments (id INTEGER PRIMARY KEY, started_at REAL);
INSERT INTO "experiments" VALUES(1,1.79861825518978977198e+09);
CREATE TABLE firings (id INTEGER PRIMARY KEY, call_id TEXT, lesson_id INTEGER, source TEXT, project_id INTEGER,
        session TEXT, origin TEXT, action TEXT, at REAL, after_delivery INTEGER, missed_recall INTEGER, outcome TEXT,
        settled_at REAL, UNIQUE (call_id, lesson_id));
INSERT INTO "firings" VALUES(1,'toolu_00a77664bc1c40c988339b9c918fb162',1,'one_token',1,'f1decceb-638a-4196-b65d-04029a3b5a23','natural','shadowed',1.79861825532981371884e+09,0,0,'confirmed',1.79861825537869668011e+09);
INSERT INTO "firings" VALUES(2,'toolu_ca5578087a474a7fba7582ae00a99821',2,'convention',1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd','natural','shadowed',1.79861825569007110592e+09,0,0,'confirmed',1.7986182557482202053e+09);
INSERT INTO "firings" VALUES(3,'toolu_afecdf4c9ac448bb9879713db67d0404',13,'rule',1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd','natural','pause',1.79861825858774065966e+09,0,0,'heeded',NULL);
INSERT INTO "firings" VALUES(4,'toolu_a76efb92061a4235b80519a115e0590d',14,'fact',1,'cb112e85-a660-40bd-ac0f-c2898ebb81cd','natural','shadowed',1.7986182588651864529e+09,0,0,'confirmed',1.79861825897655224805e+09);
CREATE TABLE in_context (session TEXT, agent TEXT, lesson_id INTEGER, at REAL,
        PRIMARY KEY (session, agent, lesson_id)) WITHOUT ROWID;
INSERT INTO "in_context" VALUES('cb112e85-a660-40bd-ac0f-c2898ebb81cd','',2,1.7986182557482202053e+09);
INSERT INTO "in_context" VALUES('cb112e85-a660-40bd-ac0f-c2898ebb81cd','',6,1.79861825912343025208e+09);
INSERT INTO "in_context" VALUES('cb112e85-a660-40bd-ac0f-c2898ebb81cd','',14,1.79861825897655224805e+09);
INSERT INTO "in_context" VALUES('cb112e85-a660-40bd-ac0f-c2898ebb81cd','(recalled)',6,1.79861825912343025208e+09);
CREATE TABLE indexed_lessons (lesson_id INTEGER PRIMARY KEY, audience INTEGER NOT NULL, words TEXT NOT NULL);
INSERT INTO "indexed_lessons" VALUES(2,1,'20854303380242 60 78436731223280 60 21738382929035 100 87537567751584 90 87889235504415 90 15966364007678 18 116371345018499 30');
INSERT INTO "indexed_lessons" VALUES(4,1,'11585445023239 100 41321719007134 100 134522495771596 100 57369095317151 30 46578479612641 14 135708225482679 30');
INSERT INTO "indexed_lessons" VALUES(5,1,'135648428431785 100 85828772416274 100 10142271044904 32 84015450843026 70 57369095317151 30 46578479612641 14 135708225482679 30 41321719007134 30');
INSERT INTO "indexed_lessons" VALUES(6,1,'61721334943577 100 117652350261489 45 127842857529436 100 17371814149782 45 20391716635001 90 83804306429741 32 401942335881 70 71751862377029 70 60535703422932 32 118507522513837 30 20073064521618 14');
INSERT INTO "indexed_lessons" VALUES(13,1,'15966364007678 25 120927620413243 100 86404592245337 100');
CREATE TABLE ledger (id INTEGER PRIMARY KEY, lesson_id INTEGER, at REAL, action TEXT, note TEXT,
        snapshot TEXT);
INSERT INTO "ledger" VALUES(1,1,1.79861825518978977198e+09,'proved','its error was seen','{"id": 1, "project_id": 1, "scope": "project", "state": "trial", "source": "fact", "title": "`git` has no subcommand `sttaus`.", "cause": "`git` has no subcommand `sttaus`.", "rule": "`git` has no subcommand `sttaus`.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "unknown subcommand: git sttaus", "repair": "(none)", "identity": 1111530708362620266, "predecessor_id": null, "guard_json": "{\"cause\":\"unknown_subcommand\",\"trigger\":\"git sttaus\",\"lead\":[\"git\"],\"word\":\"sttaus\",\"in_head\":true,\"worked_key\":\"git sttaus\",\"kind\":\"verb\",\"key\":\"git\",\"culprit\":\"sttaus\",\"set_up\":[],\"judged\":true,\"armed\":{\"seen\":1798618255.1897898,\"states\":[6921561448116090610]}}", "guard_trigger": "git sttaus", "guard_expires_at": 1806394255.1897898, "created_at": 1798618255.1897898, "matched_at": 1798618255.1897898, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(2,1,1.79861825526548337939e+09,'learned','a failure and its fix were seen','{"id": 1, "project_id": 1, "scope": "project", "state": "trial", "source": "one_token", "title": "Unknown subcommand: git sttaus", "cause": "`git` has no subcommand `sttaus`.", "rule": "Use `git status`, not `git sttaus`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "git unknown subcommand", "subject": "", "confidence": 0.75, "wrong": "git sttaus", "fix": "git status", "signature": "unknown subcommand: git sttaus", "repair": "status", "identity": 5824522090794168289, "predecessor_id": null, "guard_json": "{\"cause\":\"unknown_subcommand\",\"trigger\":\"git sttaus\",\"lead\":[\"git\"],\"word\":\"sttaus\",\"in_head\":true,\"worked_key\":\"git sttaus\",\"repair\":{\"how\":\"word\",\"new\":\"status\",\"advice\":\"Use `git status`, not `git sttaus`.\"},\"fix\":{\"starts\":[\"git\",\"status\"]},\"kind\":\"verb\",\"key\":\"git\",\"culprit\":\"sttaus\",\"set_up\":[],\"judged\":true,\"armed\":{\"seen\":1798618255.1897898,\"states\":[-1970711489451281740]}}", "guard_trigger": "git sttaus", "guard_expires_at": 1806394255.2654834, "created_at": 1798618255.2654834, "matched_at": 1798618255.2654834, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(3,2,1.79861825544517207149e+09,'proved','its error was seen','{"id": 2, "project_id": 1, "scope": "project", "state": "trial", "source": "fact", "title": "`pytest` cannot be run here: the shell does not find it.", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "`pytest` cannot be run here: the shell does not find it.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "command not found: pytest", "repair": "(none)", "identity": -6986889353151630287, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618255.445172,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394255.445172, "created_at": 1798618255.445172, "matched_at": 1798618255.445172, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(4,2,1.79861825559176135061e+09,'learned','a failure and its fix were seen','{"id": 2, "project_id": 1, "scope": "project", "state": "trial", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.75, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618255.445172,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394255.5917614, "created_at": 1798618255.5917614, "matched_at": 1798618255.5917614, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(5,2,1.7986182557482202053e+09,'activated','it happened in a second session','{"id": 2, "project_id": 1, "scope": "project", "state": "active", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.75, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618255.445172,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394255.5917614, "created_at": 1798618255.5917614, "matched_at": 1798618255.690071, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(6,2,1.7986182558837270737e+09,'helped','','{"id": 2, "project_id": 1, "scope": "project", "state": "active", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.85, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618255.445172,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394255.5917614, "created_at": 1798618255.5917614, "matched_at": 1798618255.883727, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(7,2,1.7986182558837270737e+09,'renewed','the same correction was seen again','{"id": 2, "project_id": 1, "scope": "project", "state": "active", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.85, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618255.7482202,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394255.883727, "created_at": 1798618255.5917614, "matched_at": 1798618255.883727, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(8,3,1.79861825620170187947e+09,'learned','it was reviewed','{"id": 3, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents", "identity": -8357308221896566793, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.2017019, "matched_at": 1798618256.2017019, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(9,4,1.79861825620170187947e+09,'learned','it was reviewed','{"id": 4, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "npm used in a pnpm workspace", "cause": "The lockfile is pnpm''s", "rule": "Use pnpm, not npm", "verified": "the user said so", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "npm used in a pnpm workspace", "repair": "pnpm", "identity": -7676831853696675584, "predecessor_id": null, "guard_json": "{\"tool\":\"Bash\",\"class\":\"side_effect\",\"pattern\":\"npm\",\"unless\":\"\",\"replacement\":\"pnpm\",\"fix\":{\"starts\":[\"pnpm\"]},\"spares\":[],\"kind\":\"command\",\"key\":\"npm\",\"trigger\":\"npm\",\"words\":[\"npm\"],\"applies\":true}", "guard_trigger": "npm", "guard_expires_at": null, "created_at": 1798618256.2017019, "matched_at": 1798618256.2017019, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(10,5,1.79861825620170187947e+09,'learned','it was reviewed','{"id": 5, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "G\u00e9n\u00e9r\u00e9, \u65e5\u672c\u8a9e", "cause": "The lockfile is pnpm''s", "rule": "Edit the schema", "verified": "the user said so", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "G\u00e9n\u00e9r\u00e9, \u65e5\u672c\u8a9e", "repair": "make gen", "identity": 4264189258466351860, "predecessor_id": null, "guard_json": "{\"tool\":\"Edit\",\"class\":\"side_effect\",\"pattern\":\"gen/**\",\"unless\":\"\",\"replacement\":\"make gen\",\"kind\":\"path\",\"key\":\"file\",\"trigger\":\"file gen/**\"}", "guard_trigger": "file gen/**", "guard_expires_at": null, "created_at": 1798618256.2017019, "matched_at": 1798618256.2017019, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(11,6,1.79861825635988020893e+09,'learned','it revises ERR-0003','{"id": 6, "project_id": 1, "scope": "project", "state": "trial", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents, or Decimal", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents, or decimal", "identity": 4051101501764631078, "predecessor_id": 3, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.3598802, "matched_at": 1798618256.3598802, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(12,3,1.79861825635988020893e+09,'superseded','ERR-0006 is served in its place','{"id": 3, "project_id": 1, "scope": "project", "state": "superseded", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents", "identity": -8357308221896566793, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.2017019, "matched_at": 1798618256.2017019, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(13,7,1.79861825663306427007e+09,'learned','it was reviewed','{"id": 7, "project_id": 1, "scope": "global", "state": "active", "source": "reviewed", "title": "Old", "cause": "Binary floats cannot hold cents", "rule": "Old", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Old", "repair": "old", "identity": -9190962199833814165, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.6330643, "matched_at": 1798618256.6330643, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(14,8,1.79861825663306427007e+09,'learned','','{"id": 8, "project_id": 1, "scope": "global", "state": "active", "source": "reviewed", "title": "", "cause": "", "rule": "", "verified": "", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "", "repair": "", "identity": 0, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.6330643, "matched_at": 0.0, "purged": true, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(15,7,1.79861825684034371377e+09,'forgotten','','{"id": 7, "project_id": 1, "scope": "global", "state": "superseded", "source": "reviewed", "title": "Old", "cause": "Binary floats cannot hold cents", "rule": "Old", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Old", "repair": "old", "identity": -9190962199833814165, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.6330643, "matched_at": 1798618256.6330643, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(16,8,1.79861825705774354931e+09,'purged','','{"id": 8, "project_id": 1, "scope": "global", "state": "superseded", "source": "reviewed", "title": "", "cause": "", "rule": "", "verified": "", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "", "repair": "", "identity": 0, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.6330643, "matched_at": 0.0, "purged": true, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(17,6,1.79861825744196581842e+09,'helped','feedback','{"id": 6, "project_id": 1, "scope": "project", "state": "trial", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents, or Decimal", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 1.0, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents, or decimal", "identity": 4051101501764631078, "predecessor_id": 3, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618256.3598802, "matched_at": 1798618257.4419658, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(18,9,1.79861825802694535255e+09,'imported','it came from an errlore store','{"id": 9, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm", "cause": "CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm", "rule": "Use pnpm add in this repo, never npm install", "verified": "", "tags": "bash", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm", "repair": "use pnpm add in this repo, never npm install", "identity": 8034019535876520199, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618258.0269454, "matched_at": 1798618258.0269454, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(19,10,1.79861825802694535255e+09,'imported','it came from an errlore store','{"id": 10, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "flaky snapshot tests", "cause": "flaky snapshot tests", "rule": "Regenerate every snapshot", "verified": "", "tags": "testing", "subject": "", "confidence": 0.55, "wrong": null, "fix": null, "signature": "flaky snapshot tests", "repair": "regenerate every snapshot", "identity": 5537130162909141141, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618258.0269454, "matched_at": 1798618258.0269454, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(20,11,1.79861825802694535255e+09,'imported','it came from an errlore store','{"id": 11, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "parse contract dates", "cause": "parse contract dates", "rule": "Demand ISO-8601 \u2013 verify against the source", "verified": "", "tags": "extraction", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "parse contract dates", "repair": "demand iso-8601 \u2013 verify against the source", "identity": 3310384699039639508, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618258.0269454, "matched_at": 1798618258.0269454, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(21,12,1.79861825802694535255e+09,'imported','it came from an errlore store','{"id": 12, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "raw json solution", "cause": "raw json solution", "rule": "{\"a\": 1}", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "raw json solution", "repair": "{\"a\": 1}", "identity": 4504702443397873215, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618258.0269454, "matched_at": 1798618258.0269454, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(22,13,1.79861825832941889767e+09,'learned','it was reviewed','{"id": 13, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "Run the linter before you push", "cause": "", "rule": "Run the linter before you push", "verified": "", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Run the linter before you push", "repair": "run the linter before you push", "identity": -6162508823721324929, "predecessor_id": null, "guard_json": "{\"kind\":\"rule\",\"key\":\"(rule)\",\"trigger\":\"\",\"class\":\"side_effect\",\"acts\":{\"when\":[{\"command\":[\"git push\"]}],\"unless\":{\"ran\":[\"make lint\"]},\"action\":\"pause\"}}", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618258.329419, "matched_at": 1798618258.329419, "purged": false, "quote": "you pushed without linting again", "written_in": ""}');
INSERT INTO "ledger" VALUES(23,14,1.79861825872007584578e+09,'proved','its error was seen','{"id": 14, "project_id": 1, "scope": "project", "state": "trial", "source": "fact", "title": "`mongosh` cannot be run here: the shell does not find it.", "cause": "`mongosh` cannot be run here: the shell does not find it.", "rule": "`mongosh` cannot be run here: the shell does not find it.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "command not found: mongosh", "repair": "(none)", "identity": 1192273189856648431, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"mongosh\",\"word\":\"mongosh\",\"key\":\"mongosh\",\"worked_key\":\"mongosh\",\"kind\":\"program\",\"culprit\":\"mongosh\",\"set_up\":[],\"on_path\":false,\"judged\":true,\"armed\":{\"seen\":1798618258.7200758,\"states\":[-1970711489451281740]}}", "guard_trigger": "mongosh", "guard_expires_at": 1806394258.7200758, "created_at": 1798618258.7200758, "matched_at": 1798618258.7200758, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(24,14,1.79861825897655224805e+09,'activated','it happened in a second session','{"id": 14, "project_id": 1, "scope": "project", "state": "active", "source": "fact", "title": "`mongosh` cannot be run here: the shell does not find it.", "cause": "`mongosh` cannot be run here: the shell does not find it.", "rule": "`mongosh` cannot be run here: the shell does not find it.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "command not found: mongosh", "repair": "(none)", "identity": 1192273189856648431, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"mongosh\",\"word\":\"mongosh\",\"key\":\"mongosh\",\"worked_key\":\"mongosh\",\"kind\":\"program\",\"culprit\":\"mongosh\",\"set_up\":[],\"on_path\":false,\"judged\":true,\"armed\":{\"seen\":1798618258.7200758,\"states\":[-1970711489451281740]}}", "guard_trigger": "mongosh", "guard_expires_at": 1806394258.9765522, "created_at": 1798618258.7200758, "matched_at": 1798618258.9765522, "purged": 0, "quote": "", "written_in": ""}');
CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id INTEGER, scope TEXT, state TEXT,
        source TEXT, title TEXT, cause TEXT, rule TEXT, verified TEXT, tags TEXT, subject TEXT COLLATE NOCASE,
        confidence REAL, wrong TEXT, fix TEXT, signature TEXT, repair TEXT, identity INTEGER, predecessor_id INTEGER,
        guard_json TEXT, guard_trigger TEXT, guard_expires_at REAL, created_at REAL, matched_at REAL, purged INTEGER,
        audience INTEGER, served INTEGER, guard_key TEXT, quote TEXT DEFAULT '', written_in TEXT DEFAULT '');
INSERT INTO "lessons" VALUES(1,1,'project','trial','one_token','Unknown subcommand: git sttaus','`git` has no subcommand `sttaus`.','Use `git status`, not `git sttaus`.','The fix succeeded after the failure, in the same session.','git unknown subcommand','',0.75,'git sttaus','git status','unknown subcommand: git sttaus','status',5824522090794168289,NULL,'{"cause":"unknown_subcommand","trigger":"git sttaus","lead":["git"],"word":"sttaus","in_head":true,"worked_key":"git sttaus","repair":{"how":"word","new":"status","advice":"Use `git status`, not `git sttaus`."},"fix":{"starts":["git","status"]},"kind":"verb","key":"git","culprit":"sttaus","set_up":[],"judged":true,"armed":{"seen":1798618255.1897898,"states":[-1970711489451281740]}}','git sttaus',1.80639425526548337928e+09,1.79861825526548337939e+09,1.79861825537869668011e+09,0,1,0,'git','','');
INSERT INTO "lessons" VALUES(2,1,'project','active','convention','Command not found: pytest','`pytest` cannot be run here: the shell does not find it.','Run `.venv/bin/pytest` instead of `pytest`.','The fix succeeded after the failure, in the same session.','pytest command not found','',0.85,'pytest -q','.venv/bin/pytest -q','command not found: pytest','.venv/bin/pytest',-8621470045352842898,NULL,'{"cause":"command_not_found","trigger":"pytest","word":"pytest","key":"pytest","worked_key":"pytest","repair":{"how":"launch","old":["pytest"],"new":".venv/bin/pytest","before":"","place":".","advice":"Run `.venv/bin/pytest` instead of `pytest`."},"fix":{"starts":[".venv/bin/pytest"]},"kind":"program","culprit":"pytest","set_up":[],"on_path":true,"judged":true,"armed":{"seen":1798618255.7482202,"states":[-1970711489451281740]}}','pytest',1.80639425588372707362e+09,1.79861825559176135061e+09,1.7986182558837270737e+09,0,1,1,'pytest','','');
INSERT INTO "lessons" VALUES(3,1,'project','superseded','reviewed','Floating point used for money totals','Binary floats cannot hold cents','Store amounts as integer cents','the totals test passed','','',0.9,NULL,NULL,'Floating point used for money totals','store amounts as integer cents',-8357308221896566793,NULL,'','',NULL,1.79861825620170187947e+09,1.79861825620170187947e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(4,1,'project','active','reviewed','npm used in a pnpm workspace','The lockfile is pnpm''s','Use pnpm, not npm','the user said so','','',0.9,NULL,NULL,'npm used in a pnpm workspace','pnpm',-7676831853696675584,NULL,'{"tool":"Bash","class":"side_effect","pattern":"npm","unless":"","replacement":"pnpm","fix":{"starts":["pnpm"]},"spares":[],"kind":"command","key":"npm","trigger":"npm","words":["npm"],"applies":true}','npm',NULL,1.79861825620170187947e+09,1.79861825620170187947e+09,0,1,1,'npm','','');
INSERT INTO "lessons" VALUES(5,1,'project','active','reviewed','Généré, 日本語','The lockfile is pnpm''s','Edit the schema','the user said so','','',0.9,NULL,NULL,'Généré, 日本語','make gen',4264189258466351860,NULL,'{"tool":"Edit","class":"side_effect","pattern":"gen/**","unless":"","replacement":"make gen","kind":"path","key":"file","trigger":"file gen/**"}','file gen/**',NULL,1.79861825620170187947e+09,1.79861825620170187947e+09,0,1,1,'file','','');
INSERT INTO "lessons" VALUES(6,1,'project','trial','reviewed','Floating point used for money totals','Binary floats cannot hold cents','Store amounts as integer cents, or Decimal','the totals test passed','','',1.0,NULL,NULL,'Floating point used for money totals','store amounts as integer cents, or decimal',4051101501764631078,3,'','',NULL,1.79861825635988020893e+09,1.79861825912343025208e+09,0,1,1,NULL,'','');
INSERT INTO "lessons" VALUES(7,1,'global','superseded','reviewed','Old','Binary floats cannot hold cents','Old','the totals test passed','','',0.9,NULL,NULL,'Old','old',-9190962199833814165,NULL,'','',NULL,1.79861825663306427007e+09,1.79861825663306427007e+09,0,0,0,NULL,'','');
INSERT INTO "lessons" VALUES(8,1,'global','superseded','reviewed','','','','','','',0.9,NULL,NULL,'','',0,NULL,'','',NULL,1.79861825663306427007e+09,0.0,1,0,0,NULL,'','');
INSERT INTO "lessons" VALUES(9,1,'project','inactive','imported','CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm','CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm','Use pnpm add in this repo, never npm install','','bash','',0.75,NULL,NULL,'CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm','use pnpm add in this repo, never npm install',8034019535876520199,NULL,'','',NULL,1.79861825802694535255e+09,1.79861825802694535255e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(10,1,'project','inactive','imported','flaky snapshot tests','flaky snapshot tests','Regenerate every snapshot','','testing','',0.55,NULL,NULL,'flaky snapshot tests','regenerate every snapshot',5537130162909141141,NULL,'','',NULL,1.79861825802694535255e+09,1.79861825802694535255e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(11,1,'project','inactive','imported','parse contract dates','parse contract dates','Demand ISO-8601 – verify against the source','','extraction','',0.75,NULL,NULL,'parse contract dates','demand iso-8601 – verify against the source',3310384699039639508,NULL,'','',NULL,1.79861825802694535255e+09,1.79861825802694535255e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(12,1,'project','inactive','imported','raw json solution','raw json solution','{"a": 1}','','','',0.75,NULL,NULL,'raw json solution','{"a": 1}',4504702443397873215,NULL,'','',NULL,1.79861825802694535255e+09,1.79861825802694535255e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(13,1,'project','active','reviewed','Run the linter before you push','','Run the linter before you push','','','',0.9,NULL,NULL,'Run the linter before you push','run the linter before you push',-6162508823721324929,NULL,'{"kind":"rule","key":"(rule)","trigger":"","class":"side_effect","acts":{"when":[{"command":["git push"]}],"unless":{"ran":["make lint"]},"action":"pause"}}','',NULL,1.79861825832941889767e+09,1.79861825832941889767e+09,0,1,1,'(rule)','you pushed without linting again','');
INSERT INTO "lessons" VALUES(14,1,'project','active','fact','`mongosh` cannot be run here: the shell does not find it.','`mongosh` cannot be run here: the shell does not find it.','`mongosh` cannot be run here: the shell does not find it.','','','',0.75,NULL,NULL,'command not found: mongosh','(none)',1192273189856648431,NULL,'{"cause":"command_not_found","trigger":"mongosh","word":"mongosh","key":"mongosh","worked_key":"mongosh","kind":"program","culprit":"mongosh","set_up":[],"on_path":false,"judged":true,"armed":{"seen":1798618258.7200758,"states":[-1970711489451281740]}}','mongosh',1.80639425897655224798e+09,1.79861825872007584578e+09,1.79861825897655224805e+09,0,1,0,'mongosh','','');
CREATE TABLE mistake_totals (project_id INTEGER, kind TEXT, cause TEXT, model TEXT, task TEXT, count INTEGER,
        PRIMARY KEY (project_id, kind, cause, model, task)) WITHOUT ROWID;
CREATE TABLE mistakes (id INTEGER PRIMARY KEY, candidate_id INTEGER, project_id INTEGER, kind TEXT, cause TEXT,
        signature TEXT, session TEXT, at REAL, model TEXT, task TEXT);
INSERT INTO "mistakes" VALUES(1,1,1,'failure','unknown_subcommand','unknown subcommand: git sttaus','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825518978977198e+09,'','Bash');
INSERT INTO "mistakes" VALUES(2,1,1,'failure','unknown_subcommand','unknown subcommand: git sttaus','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825537869668011e+09,'','Bash');
INSERT INTO "mistakes" VALUES(3,2,1,'failure','command_not_found','command not found: pytest','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825544517207149e+09,'','Bash');
INSERT INTO "mistakes" VALUES(4,3,1,'failure','command_not_found','command not found: pytest','cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.7986182557482202053e+09,'','Bash');
INSERT INTO "mistakes" VALUES(5,4,1,'failure','semantic','make failed','cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825598650598529e+09,'','Bash');
INSERT INTO "mistakes" VALUES(6,5,1,'correction','correction','npm used in a pnpm workspace','cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825604724311824e+09,'','');
INSERT INTO "mistakes" VALUES(7,6,1,'failure','command_not_found','command not found: mongosh','f1decceb-638a-4196-b65d-04029a3b5a23',1.79861825872007584578e+09,'','Bash');
INSERT INTO "mistakes" VALUES(8,6,1,'failure','command_not_found','command not found: mongosh','cb112e85-a660-40bd-ac0f-c2898ebb81cd',1.79861825897655224805e+09,'','Bash');
CREATE TABLE open_failures (id INTEGER PRIMARY KEY, session TEXT, agent TEXT, project_id INTEGER,
        candidate_id INTEGER, at REAL, turn TEXT, call_id TEXT, kind TEXT, command TEXT, ending TEXT, output TEXT,
        exit_code INTEGER, cwd TEXT, root TEXT, deterministic INTEGER, calls_since INTEGER DEFAULT 0,
        disturbed INTEGER DEFAULT 0, fixed_by TEXT, undo TEXT);
INSERT INTO "open_failures" VALUES(1,'f1decceb-638a-4196-b65d-04029a3b5a23','',1,1,1.79861825537869668011e+09,'','toolu_00a77664bc1c40c988339b9c918fb162','shell','git sttaus','error','git: ''sttaus'' is not a git command. See ''git --help''.',1,'/home/dev/app','/home/dev/app',1,3,0,NULL,NULL);
INSERT INTO "open_failures" VALUES(2,'f1decceb-638a-4196-b65d-04029a3b5a23','',1,2,1.79861825544517207149e+09,'','toolu_dcc61edfed394011b2287e9e7b7dda76','shell','pytest -q','error','/bin/bash: line 1: pytest: command not found',127,'/home/dev/app','/home/dev/app',1,2,0,'toolu_6681b7353f864053851c068da2811e6e','2 new');
INSERT INTO "open_failures" VALUES(3,'cb112e85-a660-40bd-ac0f-c2898ebb81cd','',1,3,1.7986182557482202053e+09,'','toolu_ca5578087a474a7fba7582ae00a99821','shell','pytest -x','error','/bin/bash: line 1: pytest: command not found',127,'/home/dev/app','/home/dev/app',1,3,0,'toolu_abb8939ce99d49ab84c5dcf83ff77aaf','2 known');
INSERT INTO "open_failures" VALUES(4,'cb112e85-a660-40bd-ac0f-c2898ebb81cd','',1,4,1.79861825598650598529e+09,'','toolu_8659dd30315f451c8c89a019b07de97a','shell','make check','error','',2,'/home/dev/app','/home/dev/app',0,1,0,NULL,NULL);
INSERT INTO "open_failures" VALUES(5,'f1decceb-638a-4196-b65d-04029a3b5a23','',1,6,1.79861825872007584578e+09,'','toolu_5912aa8d38074836ac5c171adfc4c5b6','shell','mongosh --quiet','error','/bin/bash: line 1: mongosh: command not found',127,'/home/dev/app','/home/dev/app',1,0,0,NULL,NULL);
INSERT INTO "open_failures" VALUES(6,'cb112e85-a660-40bd-ac0f-c2898ebb81cd','',1,6,1.79861825897655224805e+09,'','toolu_a76efb92061a4235b80519a115e0590d','shell','mongosh --quiet','error','/bin/bash: line 1: mongosh: command not found',127,'/home/dev/app','/home/dev/app',1,0,0,NULL,NULL);
CREATE TABLE projects (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE);
INSERT INTO "projects" VALUES(1,'/home/dev/app');
CREATE TABLE pruned_calls (bucket INTEGER PRIMARY KEY, marks BLOB);
CREATE TABLE pruned_failures (candidate_id INTEGER PRIMARY KEY, project_id INTEGER);
CREATE TABLE seen (mark INTEGER PRIMARY KEY);
INSERT INTO "seen" VALUES(-7626625705297313598);
CREATE TABLE sessions (id TEXT PRIMARY KEY, project_id INTEGER, started_at REAL, had_turn INTEGER,
        review_asked INTEGER DEFAULT 0) WITHOUT ROWID;
INSERT INTO "sessions" VALUES('cb112e85-a660-40bd-ac0f-c2898ebb81cd',1,1.7986182557482202053e+09,1,0);
INSERT INTO "sessions" VALUES('f1decceb-638a-4196-b65d-04029a3b5a23',1,1.79861825518978977198e+09,1,0);
CREATE TABLE watermarks (path TEXT PRIMARY KEY, position INTEGER, state TEXT) WITHOUT ROWID;
CREATE TABLE word_counts (
        audience INTEGER NOT NULL, word INTEGER NOT NULL, lessons INTEGER NOT NULL,
        PRIMARY KEY (audience, word)) WITHOUT ROWID;
INSERT INTO "word_counts" VALUES(1,-1,5);
INSERT INTO "word_counts" VALUES(1,401942335881,1);
INSERT INTO "word_counts" VALUES(1,10142271044904,1);
INSERT INTO "word_counts" VALUES(1,11585445023239,1);
INSERT INTO "word_counts" VALUES(1,15966364007678,2);
INSERT INTO "word_counts" VALUES(1,17371814149782,1);
INSERT INTO "word_counts" VALUES(1,20073064521618,1);
INSERT INTO "word_counts" VALUES(1,20391716635001,1);
INSERT INTO "word_counts" VALUES(1,20854303380242,1);
INSERT INTO "word_counts" VALUES(1,21738382929035,1);
INSERT INTO "word_counts" VALUES(1,41321719007134,2);
INSERT INTO "word_counts" VALUES(1,46578479612641,2);
INSERT INTO "word_counts" VALUES(1,57369095317151,2);
INSERT INTO "word_counts" VALUES(1,60535703422932,1);
INSERT INTO "word_counts" VALUES(1,61721334943577,1);
INSERT INTO "word_counts" VALUES(1,71751862377029,1);
INSERT INTO "word_counts" VALUES(1,78436731223280,1);
INSERT INTO "word_counts" VALUES(1,83804306429741,1);
INSERT INTO "word_counts" VALUES(1,84015450843026,1);
INSERT INTO "word_counts" VALUES(1,85828772416274,1);
INSERT INTO "word_counts" VALUES(1,86404592245337,1);
INSERT INTO "word_counts" VALUES(1,87537567751584,1);
INSERT INTO "word_counts" VALUES(1,87889235504415,1);
INSERT INTO "word_counts" VALUES(1,116371345018499,1);
INSERT INTO "word_counts" VALUES(1,117652350261489,1);
INSERT INTO "word_counts" VALUES(1,118507522513837,1);
INSERT INTO "word_counts" VALUES(1,120927620413243,1);
INSERT INTO "word_counts" VALUES(1,127842857529436,1);
INSERT INTO "word_counts" VALUES(1,134522495771596,1);
INSERT INTO "word_counts" VALUES(1,135648428431785,1);
INSERT INTO "word_counts" VALUES(1,135708225482679,2);
CREATE TABLE word_postings (
        word INTEGER NOT NULL, audience INTEGER NOT NULL, lesson_id INTEGER NOT NULL, weight INTEGER NOT NULL,
        PRIMARY KEY (word, audience, lesson_id)) WITHOUT ROWID;
INSERT INTO "word_postings" VALUES(401942335881,1,6,70);
INSERT INTO "word_postings" VALUES(10142271044904,1,5,32);
INSERT INTO "word_postings" VALUES(11585445023239,1,4,100);
INSERT INTO "word_postings" VALUES(15966364007678,1,2,18);
INSERT INTO "word_postings" VALUES(15966364007678,1,13,25);
INSERT INTO "word_postings" VALUES(17371814149782,1,6,45);
INSERT INTO "word_postings" VALUES(20073064521618,1,6,14);
INSERT INTO "word_postings" VALUES(20391716635001,1,6,90);
INSERT INTO "word_postings" VALUES(20854303380242,1,2,60);
INSERT INTO "word_postings" VALUES(21738382929035,1,2,100);
INSERT INTO "word_postings" VALUES(41321719007134,1,4,100);
INSERT INTO "word_postings" VALUES(41321719007134,1,5,30);
INSERT INTO "word_postings" VALUES(46578479612641,1,4,14);
INSERT INTO "word_postings" VALUES(46578479612641,1,5,14);
INSERT INTO "word_postings" VALUES(57369095317151,1,4,30);
INSERT INTO "word_postings" VALUES(57369095317151,1,5,30);
INSERT INTO "word_postings" VALUES(60535703422932,1,6,32);
INSERT INTO "word_postings" VALUES(61721334943577,1,6,100);
INSERT INTO "word_postings" VALUES(71751862377029,1,6,70);
INSERT INTO "word_postings" VALUES(78436731223280,1,2,60);
INSERT INTO "word_postings" VALUES(83804306429741,1,6,32);
INSERT INTO "word_postings" VALUES(84015450843026,1,5,70);
INSERT INTO "word_postings" VALUES(85828772416274,1,5,100);
INSERT INTO "word_postings" VALUES(86404592245337,1,13,100);
INSERT INTO "word_postings" VALUES(87537567751584,1,2,90);
INSERT INTO "word_postings" VALUES(87889235504415,1,2,90);
INSERT INTO "word_postings" VALUES(116371345018499,1,2,30);
INSERT INTO "word_postings" VALUES(117652350261489,1,6,45);
INSERT INTO "word_postings" VALUES(118507522513837,1,6,30);
INSERT INTO "word_postings" VALUES(120927620413243,1,13,100);
INSERT INTO "word_postings" VALUES(127842857529436,1,6,100);
INSERT INTO "word_postings" VALUES(134522495771596,1,4,100);
INSERT INTO "word_postings" VALUES(135648428431785,1,5,100);
INSERT INTO "word_postings" VALUES(135708225482679,1,4,30);
INSERT INTO "word_postings" VALUES(135708225482679,1,5,30);
CREATE TABLE worked (project_id INTEGER, mark INTEGER, PRIMARY KEY (project_id, mark)) WITHOUT ROWID;
INSERT INTO "worked" VALUES(1,-8510510395833620074);
INSERT INTO "worked" VALUES(1,-8017242818089971977);
INSERT INTO "worked" VALUES(1,-7926693859578572854);
INSERT INTO "worked" VALUES(1,-7523943740528361904);
INSERT INTO "worked" VALUES(1,-1267560941885151097);
CREATE INDEX candidates_by_identity ON candidates (project_id, identity);
CREATE INDEX candidates_by_session ON candidates (session);
CREATE INDEX mistakes_by_signature ON mistakes (project_id, signature, session);
CREATE INDEX open_failures_by_session ON open_failures (session, agent);
CREATE INDEX lessons_by_guard ON lessons (guard_key) WHERE guard_key IS NOT NULL;
CREATE INDEX lessons_by_identity ON lessons (identity);
CREATE INDEX lessons_by_signature ON lessons (signature);
CREATE INDEX lessons_by_subject ON lessons (subject) WHERE subject != '';
CREATE INDEX lessons_served ON lessons (served, audience, source, confidence, matched_at);
CREATE INDEX ledger_by_lesson ON ledger (lesson_id);
CREATE UNIQUE INDEX evidence_once ON evidence (lesson_id, kind, ref);
CREATE INDEX evidence_by_kind ON evidence (kind, value);
CREATE INDEX lessons_stated ON lessons (audience, served, source, guard_json)
        WHERE quote != '' OR written_in != '';
CREATE INDEX lessons_expiring ON lessons (guard_expires_at) WHERE guard_expires_at IS NOT NULL;
CREATE INDEX lessons_automatic_guards ON lessons (audience)
        WHERE guard_key IS NOT NULL AND instr(guard_json, '"cause":');
CREATE INDEX lessons_by_trigger ON lessons (guard_trigger);
CREATE VIEW health_counts AS SELECT
        (SELECT count(*) FROM lessons WHERE served = 1) AS lessons_active,
        (SELECT count(*) FROM evidence WHERE kind = 'delivered' AND value = 1)
            + (SELECT coalesce(sum(count), 0) FROM delivery_totals WHERE value = 1) AS cross_project_recalls,
        (SELECT count(DISTINCT candidate_id) FROM mistakes WHERE kind = 'failure'
            AND candidate_id NOT IN (SELECT candidate_id FROM pruned_failures))
            + (SELECT count(*) FROM pruned_failures) AS failures_captured,
        (SELECT count(DISTINCT value) FROM evidence WHERE kind = 'corrected') AS verified_corrections,
        (SELECT count(*) FROM evidence WHERE kind = 'repeat') AS repeats;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('projects',1);
INSERT INTO "sqlite_sequence" VALUES('candidates',6);
INSERT INTO "sqlite_sequence" VALUES('lessons',14);
COMMIT;
PRAGMA user_version = 3;
