BEGIN TRANSACTION;
CREATE TABLE call_totals (week TEXT, project_id INTEGER, model TEXT, task TEXT, count INTEGER,
        PRIMARY KEY (week, project_id, model, task)) WITHOUT ROWID;
CREATE TABLE calls (id INTEGER PRIMARY KEY, project_id INTEGER, at REAL, model TEXT, task TEXT);
INSERT INTO "calls" VALUES(-8266625475328191939,1,1.79861842155294609068e+09,'','Bash');
INSERT INTO "calls" VALUES(-7560630409537286940,1,1.79861841998752880096e+09,'','Bash');
INSERT INTO "calls" VALUES(-5867726729066136939,1,1798618421.39185,'','Bash');
INSERT INTO "calls" VALUES(-5290447296694907740,1,1.79861842018997025488e+09,'','Bash');
INSERT INTO "calls" VALUES(-4809733790213735794,1,1.79861842060574841492e+09,'','Bash');
INSERT INTO "calls" VALUES(-2699252596473006930,1,1.79861842085784983638e+09,'','Bash');
INSERT INTO "calls" VALUES(-1490706529629295932,1,1.79861842412483882908e+09,'','Bash');
INSERT INTO "calls" VALUES(-1401482538519370743,1,1.79861842047760295869e+09,'','Bash');
INSERT INTO "calls" VALUES(7034926507849326227,1,1.79861842445680069919e+09,'','Bash');
INSERT INTO "calls" VALUES(8758416560492580894,1,1.79861842116456985469e+09,'','Bash');
CREATE TABLE candidates (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id INTEGER, identity INTEGER, kind TEXT,
        state TEXT, tool TEXT, cause TEXT, signature TEXT, command TEXT, excerpt TEXT, fix TEXT, lesson_id INTEGER,
        count INTEGER, session TEXT, first_at REAL, last_at REAL, review_asked INTEGER DEFAULT 0, refusal TEXT DEFAULT '');
INSERT INTO "candidates" VALUES(1,1,168101136096847550,'failure','learned','Bash','unknown_subcommand','unknown subcommand: git sttaus','git sttaus','git: ''sttaus'' is not a git command. See ''git --help''.','git status',1,2,'8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861841998752880096e+09,1.79861842047760295869e+09,0,'');
INSERT INTO "candidates" VALUES(2,1,-4203429044716450665,'failure','learned','Bash','command_not_found','command not found: pytest','pytest -q','/bin/bash: line 1: pytest: command not found','.venv/bin/pytest -q',2,1,'8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861842060574841492e+09,1.79861842060574841492e+09,0,'');
INSERT INTO "candidates" VALUES(3,1,-3581456243522788888,'failure','learned','Bash','command_not_found','command not found: pytest','pytest -x','/bin/bash: line 1: pytest: command not found','.venv/bin/pytest -x',2,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842116456985469e+09,1.79861842116456985469e+09,0,'');
INSERT INTO "candidates" VALUES(4,1,-216647188112041847,'failure','open','Bash','semantic','make failed','make check','1 failing',NULL,NULL,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842155294609068e+09,1.79861842155294609068e+09,0,'');
INSERT INTO "candidates" VALUES(5,1,-7773326270978296212,'correction','learned','','correction','npm used in a pnpm workspace','','don''t use npm here, use pnpm',NULL,4,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842167452549937e+09,1.79861842167452549937e+09,0,'');
INSERT INTO "candidates" VALUES(6,1,1589849143378732418,'failure','open','Bash','command_not_found','command not found: mongosh','mongosh --quiet','/bin/bash: line 1: mongosh: command not found',NULL,NULL,2,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842412483882908e+09,1.79861842445680069919e+09,0,'');
CREATE TABLE checkouts (path TEXT, stamp TEXT, project_id INTEGER, marks TEXT, seen_at REAL,
        PRIMARY KEY (path, stamp)) WITHOUT ROWID;
INSERT INTO "checkouts" VALUES('/home/dev/app','2212127 1798618419753869219  2212384 1798618419756546407',1,'{"folder": "2211963", "inode": "2212127", "birth": "1798618419753869219", "log": "", "origin": ""}',1.79861841998752880096e+09);
CREATE TABLE clues (mark INTEGER, project_id INTEGER, place INTEGER, first_at REAL, last_at REAL,
        PRIMARY KEY (mark, project_id, place)) WITHOUT ROWID;
INSERT INTO "clues" VALUES(-2013111035,1,-266503729,1.79861842018997025488e+09,1.79861842018997025488e+09);
INSERT INTO "clues" VALUES(-1806431747,1,-266503729,1798618421.39185,1798618421.39185);
INSERT INTO "clues" VALUES(-1450548978,1,-266503729,1.79861842018997025488e+09,1.79861842018997025488e+09);
INSERT INTO "clues" VALUES(-1111176871,1,-266503729,1.79861842085784983638e+09,1798618421.39185);
INSERT INTO "clues" VALUES(-987220721,1,-266503729,1798618421.39185,1798618421.39185);
INSERT INTO "clues" VALUES(-866939233,1,-458842025,1798618421.39185,1798618421.39185);
INSERT INTO "clues" VALUES(-269731463,1,-458842025,1.79861842018997025488e+09,1.79861842018997025488e+09);
INSERT INTO "clues" VALUES(306537999,1,-458842025,1.79861842085784983638e+09,1798618421.39185);
INSERT INTO "clues" VALUES(417578711,1,-266503729,1.79861842018997025488e+09,1.79861842018997025488e+09);
INSERT INTO "clues" VALUES(625531265,1,-266503729,1.79861842085784983638e+09,1.79861842085784983638e+09);
INSERT INTO "clues" VALUES(795051607,1,-266503729,1.79861842085784983638e+09,1.79861842085784983638e+09);
INSERT INTO "clues" VALUES(887796041,1,-458842025,1.79861842018997025488e+09,1.79861842018997025488e+09);
INSERT INTO "clues" VALUES(1446782853,1,-458842025,1.79861842085784983638e+09,1.79861842085784983638e+09);
CREATE TABLE days (id INTEGER PRIMARY KEY, at REAL, tidied INTEGER DEFAULT 0);
CREATE TABLE delivery_totals (lesson_id INTEGER, project_id INTEGER, value INTEGER, count INTEGER, last_at REAL,
        PRIMARY KEY (lesson_id, project_id, value)) WITHOUT ROWID;
CREATE TABLE evidence (id INTEGER PRIMARY KEY, lesson_id INTEGER, kind TEXT, ref TEXT, at REAL,
        project_id INTEGER, session TEXT, value INTEGER, note TEXT);
INSERT INTO "evidence" VALUES(1,1,'shown','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861841998752880096e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(2,1,'corrected','toolu_1040e4b15f5d4e8b87e515e3ecdfb32b',1.79861842018997025488e+09,1,'8f34d723-e2df-4341-8a1b-03d74cdf67ec',1,'');
INSERT INTO "evidence" VALUES(3,1,'repeat','toolu_bf7a58d988644c7ba18d58af7e2df186',1.79861842047760295869e+09,1,'8f34d723-e2df-4341-8a1b-03d74cdf67ec',0,'');
INSERT INTO "evidence" VALUES(4,2,'shown','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861842060574841492e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(5,2,'corrected','toolu_e60219ddf19746cc8cb8a13c366c9983',1.79861842085784983638e+09,1,'8f34d723-e2df-4341-8a1b-03d74cdf67ec',2,'');
INSERT INTO "evidence" VALUES(6,2,'repeat','toolu_0cae48e0af7549bf85fb1b8d1292f597',1.79861842116456985469e+09,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',0,'');
INSERT INTO "evidence" VALUES(7,2,'delivered',NULL,1.79861842116456985469e+09,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',0,'after_call');
INSERT INTO "evidence" VALUES(8,2,'helped','af51f529-bf95-4d64-89fa-7d3068e9fbfa/',1798618421.39185,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',0,'');
INSERT INTO "evidence" VALUES(9,2,'corrected','toolu_0cae48e0af7549bf85fb1b8d1292f597',1798618421.39185,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',3,'');
INSERT INTO "evidence" VALUES(10,6,'inherited','signature',1.79861842201906847954e+09,NULL,'',0,'');
INSERT INTO "evidence" VALUES(11,0,'erased','pattern 3199347741158534001',1.79861842271460866922e+09,NULL,'',0,'');
INSERT INTO "evidence" VALUES(12,0,'erased','point 742',1.79861842271460866922e+09,NULL,'',0,'');
INSERT INTO "evidence" VALUES(13,6,'helped',NULL,1.79861842297782635689e+09,NULL,'day 20817',0,'feedback');
INSERT INTO "evidence" VALUES(14,9,'imported','1 04a4cb3a8536ee35',1.79861842347984075547e+09,1,'',334615724535770677,'');
INSERT INTO "evidence" VALUES(15,9,'imported_from_path','1 0a540fd4b752f794',1.79861842347984075547e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(16,10,'imported_though_harmful','1 027f9aa1de69015d',1.79861842347984075547e+09,1,'',180032530129944925,'');
INSERT INTO "evidence" VALUES(17,10,'imported_from_path','1 0a540fd4b752f794',1.79861842347984075547e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(18,11,'imported','1 3ae29f3e5298fb8e',1.79861842347984075547e+09,1,'',4243128888958974862,'');
INSERT INTO "evidence" VALUES(19,11,'imported_from_path','1 0a540fd4b752f794',1.79861842347984075547e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(20,12,'imported','1 0497ad71fd3a0b5a',1.79861842347984075547e+09,1,'',330923802726370138,'');
INSERT INTO "evidence" VALUES(21,12,'imported_from_path','1 0a540fd4b752f794',1.79861842347984075547e+09,1,'',744237244706125716,'');
INSERT INTO "evidence" VALUES(22,14,'shown','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861842412483882908e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(23,14,'shown','af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842445680069919e+09,1,'',0,'');
INSERT INTO "evidence" VALUES(24,14,'delivered',NULL,1.79861842445680069919e+09,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',0,'after_call');
INSERT INTO "evidence" VALUES(25,6,'delivered',NULL,1.79861842462658500668e+09,1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa',0,'prompt');
CREATE TABLE experiments (id INTEGER PRIMARY KEY, started_at REAL);
INSERT INTO "experiments" VALUES(1,1.79861841998752880096e+09);
CREATE TABLE firings (id INTEGER PRIMARY KEY, call_id TEXT, lesson_id INTEGER, source TEXT, project_id INTEGER,
        session TEXT, origin TEXT, action TEXT, at REAL, after_delivery INTEGER, missed_recall INTEGER, outcome TEXT,
        settled_at REAL, UNIQUE (call_id, lesson_id));
INSERT INTO "firings" VALUES(1,'toolu_bf7a58d988644c7ba18d58af7e2df186',1,'one_token',1,'8f34d723-e2df-4341-8a1b-03d74cdf67ec','natural','shadowed',1.7986184203483438492e+09,0,0,'confirmed',1.79861842047760295869e+09);
INSERT INTO "firings" VALUES(2,'toolu_0cae48e0af7549bf85fb1b8d1292f597',2,'convention',1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa','natural','shadowed',1.79861842100983190537e+09,0,0,'confirmed',1.79861842116456985469e+09);
INSERT INTO "firings" VALUES(3,'toolu_511e7b58b4474fd998b7020417552ed4',13,'rule',1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa','natural','pause',1.79861842397157382965e+09,0,0,'heeded',NULL);
INSERT INTO "firings" VALUES(4,'toolu_afefcf6d2eed468ba213abd92988e83e',14,'fact',1,'af51f529-bf95-4d64-89fa-7d3068e9fbfa','natural','shadowed',1.79861842430378103259e+09,0,0,'confirmed',1.79861842445680069919e+09);
CREATE TABLE in_context (session TEXT, agent TEXT, lesson_id INTEGER, at REAL,
        PRIMARY KEY (session, agent, lesson_id)) WITHOUT ROWID;
INSERT INTO "in_context" VALUES('af51f529-bf95-4d64-89fa-7d3068e9fbfa','',2,1.79861842116456985469e+09);
INSERT INTO "in_context" VALUES('af51f529-bf95-4d64-89fa-7d3068e9fbfa','',6,1.79861842462658500668e+09);
INSERT INTO "in_context" VALUES('af51f529-bf95-4d64-89fa-7d3068e9fbfa','',14,1.79861842445680069919e+09);
INSERT INTO "in_context" VALUES('af51f529-bf95-4d64-89fa-7d3068e9fbfa','(recalled)',6,1.79861842462658500668e+09);
CREATE TABLE indexed_lessons (lesson_id INTEGER PRIMARY KEY, audience INTEGER NOT NULL, words TEXT NOT NULL);
INSERT INTO "indexed_lessons" VALUES(2,1,'20854303380242 60 78436731223280 60 21738382929035 100 87537567751584 90 87889235504415 90 15966364007678 18 116371345018499 30');
INSERT INTO "indexed_lessons" VALUES(4,1,'11585445023239 100 41321719007134 100 134522495771596 100 57369095317151 30 46578479612641 14 135708225482679 30');
INSERT INTO "indexed_lessons" VALUES(5,1,'135648428431785 100 85828772416274 100 10142271044904 32 84015450843026 70 57369095317151 30 46578479612641 14 135708225482679 30 41321719007134 30');
INSERT INTO "indexed_lessons" VALUES(6,1,'61721334943577 100 117652350261489 45 127842857529436 100 17371814149782 45 20391716635001 90 83804306429741 32 401942335881 70 71751862377029 70 60535703422932 32 118507522513837 30 20073064521618 14');
INSERT INTO "indexed_lessons" VALUES(13,1,'15966364007678 25 120927620413243 100 86404592245337 100');
CREATE TABLE ledger (id INTEGER PRIMARY KEY, lesson_id INTEGER, at REAL, action TEXT, note TEXT,
        snapshot TEXT);
INSERT INTO "ledger" VALUES(1,1,1.79861841998752880096e+09,'proved','its error was seen','{"id": 1, "project_id": 1, "scope": "project", "state": "trial", "source": "fact", "title": "`git` has no subcommand `sttaus`.", "cause": "`git` has no subcommand `sttaus`.", "rule": "`git` has no subcommand `sttaus`.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "unknown subcommand: git sttaus", "repair": "(none)", "identity": 1111530708362620266, "predecessor_id": null, "guard_json": "{\"cause\":\"unknown_subcommand\",\"trigger\":\"git sttaus\",\"lead\":[\"git\"],\"word\":\"sttaus\",\"in_head\":true,\"worked_key\":\"git sttaus\",\"kind\":\"verb\",\"key\":\"git\",\"culprit\":\"sttaus\",\"set_up\":[],\"judged\":true,\"armed\":{\"seen\":1798618419.9875288,\"states\":[6921561448116090610]}}", "guard_trigger": "git sttaus", "guard_expires_at": 1806394419.9875288, "created_at": 1798618419.9875288, "matched_at": 1798618419.9875288, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(2,1,1.79861842018997025488e+09,'learned','a failure and its fix were seen','{"id": 1, "project_id": 1, "scope": "project", "state": "trial", "source": "one_token", "title": "Unknown subcommand: git sttaus", "cause": "`git` has no subcommand `sttaus`.", "rule": "Use `git status`, not `git sttaus`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "git unknown subcommand", "subject": "", "confidence": 0.75, "wrong": "git sttaus", "fix": "git status", "signature": "unknown subcommand: git sttaus", "repair": "status", "identity": 5824522090794168289, "predecessor_id": null, "guard_json": "{\"cause\":\"unknown_subcommand\",\"trigger\":\"git sttaus\",\"lead\":[\"git\"],\"word\":\"sttaus\",\"in_head\":true,\"worked_key\":\"git sttaus\",\"repair\":{\"how\":\"word\",\"new\":\"status\",\"advice\":\"Use `git status`, not `git sttaus`.\"},\"fix\":{\"starts\":[\"git\",\"status\"]},\"kind\":\"verb\",\"key\":\"git\",\"culprit\":\"sttaus\",\"set_up\":[],\"judged\":true,\"armed\":{\"seen\":1798618419.9875288,\"states\":[-1970711489451281740]}}", "guard_trigger": "git sttaus", "guard_expires_at": 1806394420.1899703, "created_at": 1798618420.1899703, "matched_at": 1798618420.1899703, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(3,2,1.79861842060574841492e+09,'proved','its error was seen','{"id": 2, "project_id": 1, "scope": "project", "state": "trial", "source": "fact", "title": "`pytest` cannot be run here: the shell does not find it.", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "`pytest` cannot be run here: the shell does not find it.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "command not found: pytest", "repair": "(none)", "identity": -6986889353151630287, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618420.6057484,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394420.6057484, "created_at": 1798618420.6057484, "matched_at": 1798618420.6057484, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(4,2,1.79861842085784983638e+09,'learned','a failure and its fix were seen','{"id": 2, "project_id": 1, "scope": "project", "state": "trial", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.75, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618420.6057484,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394420.8578498, "created_at": 1798618420.8578498, "matched_at": 1798618420.8578498, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(5,2,1.79861842116456985469e+09,'activated','it happened in a second session','{"id": 2, "project_id": 1, "scope": "project", "state": "active", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.75, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618420.6057484,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394420.8578498, "created_at": 1798618420.8578498, "matched_at": 1798618421.009832, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(6,2,1798618421.39185,'helped','','{"id": 2, "project_id": 1, "scope": "project", "state": "active", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.85, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618420.6057484,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394420.8578498, "created_at": 1798618420.8578498, "matched_at": 1798618421.39185, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(7,2,1798618421.39185,'renewed','the same correction was seen again','{"id": 2, "project_id": 1, "scope": "project", "state": "active", "source": "convention", "title": "Command not found: pytest", "cause": "`pytest` cannot be run here: the shell does not find it.", "rule": "Run `.venv/bin/pytest` instead of `pytest`.", "verified": "The fix succeeded after the failure, in the same session.", "tags": "pytest command not found", "subject": "", "confidence": 0.85, "wrong": "pytest -q", "fix": ".venv/bin/pytest -q", "signature": "command not found: pytest", "repair": ".venv/bin/pytest", "identity": -8621470045352842898, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"pytest\",\"word\":\"pytest\",\"key\":\"pytest\",\"worked_key\":\"pytest\",\"repair\":{\"how\":\"launch\",\"old\":[\"pytest\"],\"new\":\".venv/bin/pytest\",\"before\":\"\",\"place\":\".\",\"advice\":\"Run `.venv/bin/pytest` instead of `pytest`.\"},\"fix\":{\"starts\":[\".venv/bin/pytest\"]},\"kind\":\"program\",\"culprit\":\"pytest\",\"set_up\":[],\"on_path\":true,\"judged\":true,\"armed\":{\"seen\":1798618421.1645699,\"states\":[-1970711489451281740]}}", "guard_trigger": "pytest", "guard_expires_at": 1806394421.39185, "created_at": 1798618420.8578498, "matched_at": 1798618421.39185, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(8,3,1.79861842187002921099e+09,'learned','it was reviewed','{"id": 3, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents", "identity": -8357308221896566793, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618421.8700292, "matched_at": 1798618421.8700292, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(9,4,1.79861842187002921099e+09,'learned','it was reviewed','{"id": 4, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "npm used in a pnpm workspace", "cause": "The lockfile is pnpm''s", "rule": "Use pnpm, not npm", "verified": "the user said so", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "npm used in a pnpm workspace", "repair": "pnpm", "identity": -7676831853696675584, "predecessor_id": null, "guard_json": "{\"tool\":\"Bash\",\"class\":\"side_effect\",\"pattern\":\"npm\",\"unless\":\"\",\"replacement\":\"pnpm\",\"fix\":{\"starts\":[\"pnpm\"]},\"spares\":[],\"kind\":\"command\",\"key\":\"npm\",\"trigger\":\"npm\",\"words\":[\"npm\"],\"applies\":true}", "guard_trigger": "npm", "guard_expires_at": null, "created_at": 1798618421.8700292, "matched_at": 1798618421.8700292, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(10,5,1.79861842187002921099e+09,'learned','it was reviewed','{"id": 5, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "G\u00e9n\u00e9r\u00e9, \u65e5\u672c\u8a9e", "cause": "The lockfile is pnpm''s", "rule": "Edit the schema", "verified": "the user said so", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "G\u00e9n\u00e9r\u00e9, \u65e5\u672c\u8a9e", "repair": "make gen", "identity": 4264189258466351860, "predecessor_id": null, "guard_json": "{\"tool\":\"Edit\",\"class\":\"side_effect\",\"pattern\":\"gen/**\",\"unless\":\"\",\"replacement\":\"make gen\",\"kind\":\"path\",\"key\":\"file\",\"trigger\":\"file gen/**\"}", "guard_trigger": "file gen/**", "guard_expires_at": null, "created_at": 1798618421.8700292, "matched_at": 1798618421.8700292, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(11,6,1.79861842201906847954e+09,'learned','it revises ERR-0003','{"id": 6, "project_id": 1, "scope": "project", "state": "trial", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents, or Decimal", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents, or decimal", "identity": 4051101501764631078, "predecessor_id": 3, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618422.0190685, "matched_at": 1798618422.0190685, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(12,3,1.79861842201906847954e+09,'superseded','ERR-0006 is served in its place','{"id": 3, "project_id": 1, "scope": "project", "state": "superseded", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents", "identity": -8357308221896566793, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618421.8700292, "matched_at": 1798618421.8700292, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(13,7,1.79861842225828146932e+09,'learned','it was reviewed','{"id": 7, "project_id": 1, "scope": "global", "state": "active", "source": "reviewed", "title": "Old", "cause": "Binary floats cannot hold cents", "rule": "Old", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Old", "repair": "old", "identity": -9190962199833814165, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618422.2582815, "matched_at": 1798618422.2582815, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(14,8,1.79861842225828146932e+09,'learned','','{"id": 8, "project_id": 1, "scope": "global", "state": "active", "source": "reviewed", "title": "", "cause": "", "rule": "", "verified": "", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "", "repair": "", "identity": 0, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618422.2582815, "matched_at": 0.0, "purged": true, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(15,7,1.79861842256076478953e+09,'forgotten','','{"id": 7, "project_id": 1, "scope": "global", "state": "superseded", "source": "reviewed", "title": "Old", "cause": "Binary floats cannot hold cents", "rule": "Old", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Old", "repair": "old", "identity": -9190962199833814165, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618422.2582815, "matched_at": 1798618422.2582815, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(16,8,1.79861842271460866922e+09,'purged','','{"id": 8, "project_id": 1, "scope": "global", "state": "superseded", "source": "reviewed", "title": "", "cause": "", "rule": "", "verified": "", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "", "repair": "", "identity": 0, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618422.2582815, "matched_at": 0.0, "purged": true, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(17,6,1.79861842297782635689e+09,'helped','feedback','{"id": 6, "project_id": 1, "scope": "project", "state": "trial", "source": "reviewed", "title": "Floating point used for money totals", "cause": "Binary floats cannot hold cents", "rule": "Store amounts as integer cents, or Decimal", "verified": "the totals test passed", "tags": "", "subject": "", "confidence": 1.0, "wrong": null, "fix": null, "signature": "Floating point used for money totals", "repair": "store amounts as integer cents, or decimal", "identity": 4051101501764631078, "predecessor_id": 3, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618422.0190685, "matched_at": 1798618422.9778264, "purged": 0, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(18,9,1.79861842347984075547e+09,'imported','it came from an errlore store','{"id": 9, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm", "cause": "CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm", "rule": "Use pnpm add in this repo, never npm install", "verified": "", "tags": "bash", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm", "repair": "use pnpm add in this repo, never npm install", "identity": 8034019535876520199, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618423.4798408, "matched_at": 1798618423.4798408, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(19,10,1.79861842347984075547e+09,'imported','it came from an errlore store','{"id": 10, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "flaky snapshot tests", "cause": "flaky snapshot tests", "rule": "Regenerate every snapshot", "verified": "", "tags": "testing", "subject": "", "confidence": 0.55, "wrong": null, "fix": null, "signature": "flaky snapshot tests", "repair": "regenerate every snapshot", "identity": 5537130162909141141, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618423.4798408, "matched_at": 1798618423.4798408, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(20,11,1.79861842347984075547e+09,'imported','it came from an errlore store','{"id": 11, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "parse contract dates", "cause": "parse contract dates", "rule": "Demand ISO-8601 \u2013 verify against the source", "verified": "", "tags": "extraction", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "parse contract dates", "repair": "demand iso-8601 \u2013 verify against the source", "identity": 3310384699039639508, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618423.4798408, "matched_at": 1798618423.4798408, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(21,12,1.79861842347984075547e+09,'imported','it came from an errlore store','{"id": 12, "project_id": 1, "scope": "project", "state": "inactive", "source": "imported", "title": "raw json solution", "cause": "raw json solution", "rule": "{\"a\": 1}", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "raw json solution", "repair": "{\"a\": 1}", "identity": 4504702443397873215, "predecessor_id": null, "guard_json": "", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618423.4798408, "matched_at": 1798618423.4798408, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(22,13,1.79861842373832178112e+09,'learned','it was reviewed','{"id": 13, "project_id": 1, "scope": "project", "state": "active", "source": "reviewed", "title": "Run the linter before you push", "cause": "", "rule": "Run the linter before you push", "verified": "", "tags": "", "subject": "", "confidence": 0.9, "wrong": null, "fix": null, "signature": "Run the linter before you push", "repair": "run the linter before you push", "identity": -6162508823721324929, "predecessor_id": null, "guard_json": "{\"kind\":\"rule\",\"key\":\"(rule)\",\"trigger\":\"\",\"class\":\"side_effect\",\"acts\":{\"when\":[{\"command\":[\"git push\"]}],\"unless\":{\"ran\":[\"make lint\"]},\"action\":\"pause\"}}", "guard_trigger": "", "guard_expires_at": null, "created_at": 1798618423.7383218, "matched_at": 1798618423.7383218, "purged": false, "quote": "you pushed without linting again", "written_in": ""}');
INSERT INTO "ledger" VALUES(23,14,1.79861842412483882908e+09,'proved','its error was seen','{"id": 14, "project_id": 1, "scope": "project", "state": "trial", "source": "fact", "title": "`mongosh` cannot be run here: the shell does not find it.", "cause": "`mongosh` cannot be run here: the shell does not find it.", "rule": "`mongosh` cannot be run here: the shell does not find it.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "command not found: mongosh", "repair": "(none)", "identity": 1192273189856648431, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"mongosh\",\"word\":\"mongosh\",\"key\":\"mongosh\",\"worked_key\":\"mongosh\",\"kind\":\"program\",\"culprit\":\"mongosh\",\"set_up\":[],\"on_path\":false,\"judged\":true,\"armed\":{\"seen\":1798618424.1248388,\"states\":[-1970711489451281740]}}", "guard_trigger": "mongosh", "guard_expires_at": 1806394424.1248388, "created_at": 1798618424.1248388, "matched_at": 1798618424.1248388, "purged": false, "quote": "", "written_in": ""}');
INSERT INTO "ledger" VALUES(24,14,1.79861842445680069919e+09,'activated','it happened in a second session','{"id": 14, "project_id": 1, "scope": "project", "state": "active", "source": "fact", "title": "`mongosh` cannot be run here: the shell does not find it.", "cause": "`mongosh` cannot be run here: the shell does not find it.", "rule": "`mongosh` cannot be run here: the shell does not find it.", "verified": "", "tags": "", "subject": "", "confidence": 0.75, "wrong": null, "fix": null, "signature": "command not found: mongosh", "repair": "(none)", "identity": 1192273189856648431, "predecessor_id": null, "guard_json": "{\"cause\":\"command_not_found\",\"trigger\":\"mongosh\",\"word\":\"mongosh\",\"key\":\"mongosh\",\"worked_key\":\"mongosh\",\"kind\":\"program\",\"culprit\":\"mongosh\",\"set_up\":[],\"on_path\":false,\"judged\":true,\"armed\":{\"seen\":1798618424.1248388,\"states\":[-1970711489451281740]}}", "guard_trigger": "mongosh", "guard_expires_at": 1806394424.4568007, "created_at": 1798618424.1248388, "matched_at": 1798618424.4568007, "purged": 0, "quote": "", "written_in": ""}');
CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id INTEGER, scope TEXT, state TEXT,
        source TEXT, title TEXT, cause TEXT, rule TEXT, verified TEXT, tags TEXT, subject TEXT COLLATE NOCASE,
        confidence REAL, wrong TEXT, fix TEXT, signature TEXT, repair TEXT, identity INTEGER, predecessor_id INTEGER,
        guard_json TEXT, guard_trigger TEXT, guard_expires_at REAL, created_at REAL, matched_at REAL, purged INTEGER,
        audience INTEGER, served INTEGER, guard_key TEXT, quote TEXT DEFAULT '', written_in TEXT DEFAULT '');
INSERT INTO "lessons" VALUES(1,1,'project','trial','one_token','Unknown subcommand: git sttaus','`git` has no subcommand `sttaus`.','Use `git status`, not `git sttaus`.','The fix succeeded after the failure, in the same session.','git unknown subcommand','',0.75,'git sttaus','git status','unknown subcommand: git sttaus','status',5824522090794168289,NULL,'{"cause":"unknown_subcommand","trigger":"git sttaus","lead":["git"],"word":"sttaus","in_head":true,"worked_key":"git sttaus","repair":{"how":"word","new":"status","advice":"Use `git status`, not `git sttaus`."},"fix":{"starts":["git","status"]},"kind":"verb","key":"git","culprit":"sttaus","set_up":[],"judged":true,"armed":{"seen":1798618419.9875288,"states":[-1970711489451281740]}}','git sttaus',1.80639442018997025494e+09,1.79861842018997025488e+09,1.79861842047760295869e+09,0,1,0,'git','','');
INSERT INTO "lessons" VALUES(2,1,'project','active','convention','Command not found: pytest','`pytest` cannot be run here: the shell does not find it.','Run `.venv/bin/pytest` instead of `pytest`.','The fix succeeded after the failure, in the same session.','pytest command not found','',0.85,'pytest -q','.venv/bin/pytest -q','command not found: pytest','.venv/bin/pytest',-8621470045352842898,NULL,'{"cause":"command_not_found","trigger":"pytest","word":"pytest","key":"pytest","worked_key":"pytest","repair":{"how":"launch","old":["pytest"],"new":".venv/bin/pytest","before":"","place":".","advice":"Run `.venv/bin/pytest` instead of `pytest`."},"fix":{"starts":[".venv/bin/pytest"]},"kind":"program","culprit":"pytest","set_up":[],"on_path":true,"judged":true,"armed":{"seen":1798618421.1645699,"states":[-1970711489451281740]}}','pytest',1806394421.39185,1.79861842085784983638e+09,1798618421.39185,0,1,1,'pytest','','');
INSERT INTO "lessons" VALUES(3,1,'project','superseded','reviewed','Floating point used for money totals','Binary floats cannot hold cents','Store amounts as integer cents','the totals test passed','','',0.9,NULL,NULL,'Floating point used for money totals','store amounts as integer cents',-8357308221896566793,NULL,'','',NULL,1.79861842187002921099e+09,1.79861842187002921099e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(4,1,'project','active','reviewed','npm used in a pnpm workspace','The lockfile is pnpm''s','Use pnpm, not npm','the user said so','','',0.9,NULL,NULL,'npm used in a pnpm workspace','pnpm',-7676831853696675584,NULL,'{"tool":"Bash","class":"side_effect","pattern":"npm","unless":"","replacement":"pnpm","fix":{"starts":["pnpm"]},"spares":[],"kind":"command","key":"npm","trigger":"npm","words":["npm"],"applies":true}','npm',NULL,1.79861842187002921099e+09,1.79861842187002921099e+09,0,1,1,'npm','','');
INSERT INTO "lessons" VALUES(5,1,'project','active','reviewed','Généré, 日本語','The lockfile is pnpm''s','Edit the schema','the user said so','','',0.9,NULL,NULL,'Généré, 日本語','make gen',4264189258466351860,NULL,'{"tool":"Edit","class":"side_effect","pattern":"gen/**","unless":"","replacement":"make gen","kind":"path","key":"file","trigger":"file gen/**"}','file gen/**',NULL,1.79861842187002921099e+09,1.79861842187002921099e+09,0,1,1,'file','','');
INSERT INTO "lessons" VALUES(6,1,'project','trial','reviewed','Floating point used for money totals','Binary floats cannot hold cents','Store amounts as integer cents, or Decimal','the totals test passed','','',1.0,NULL,NULL,'Floating point used for money totals','store amounts as integer cents, or decimal',4051101501764631078,3,'','',NULL,1.79861842201906847954e+09,1.79861842462658500668e+09,0,1,1,NULL,'','');
INSERT INTO "lessons" VALUES(7,1,'global','superseded','reviewed','Old','Binary floats cannot hold cents','Old','the totals test passed','','',0.9,NULL,NULL,'Old','old',-9190962199833814165,NULL,'','',NULL,1.79861842225828146932e+09,1.79861842225828146932e+09,0,0,0,NULL,'','');
INSERT INTO "lessons" VALUES(8,1,'global','superseded','reviewed','','','','','','',0.9,NULL,NULL,'','',0,NULL,'','',NULL,1.79861842225828146932e+09,0.0,1,0,0,NULL,'','');
INSERT INTO "lessons" VALUES(9,1,'project','inactive','imported','CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm','CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm','Use pnpm add in this repo, never npm install','','bash','',0.75,NULL,NULL,'CommandFailed: npm install left-pad :: ERR_PNPM workspace uses pnpm','use pnpm add in this repo, never npm install',8034019535876520199,NULL,'','',NULL,1.79861842347984075547e+09,1.79861842347984075547e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(10,1,'project','inactive','imported','flaky snapshot tests','flaky snapshot tests','Regenerate every snapshot','','testing','',0.55,NULL,NULL,'flaky snapshot tests','regenerate every snapshot',5537130162909141141,NULL,'','',NULL,1.79861842347984075547e+09,1.79861842347984075547e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(11,1,'project','inactive','imported','parse contract dates','parse contract dates','Demand ISO-8601 – verify against the source','','extraction','',0.75,NULL,NULL,'parse contract dates','demand iso-8601 – verify against the source',3310384699039639508,NULL,'','',NULL,1.79861842347984075547e+09,1.79861842347984075547e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(12,1,'project','inactive','imported','raw json solution','raw json solution','{"a": 1}','','','',0.75,NULL,NULL,'raw json solution','{"a": 1}',4504702443397873215,NULL,'','',NULL,1.79861842347984075547e+09,1.79861842347984075547e+09,0,1,0,NULL,'','');
INSERT INTO "lessons" VALUES(13,1,'project','active','reviewed','Run the linter before you push','','Run the linter before you push','','','',0.9,NULL,NULL,'Run the linter before you push','run the linter before you push',-6162508823721324929,NULL,'{"kind":"rule","key":"(rule)","trigger":"","class":"side_effect","acts":{"when":[{"command":["git push"]}],"unless":{"ran":["make lint"]},"action":"pause"}}','',NULL,1.79861842373832178112e+09,1.79861842373832178112e+09,0,1,1,'(rule)','you pushed without linting again','');
INSERT INTO "lessons" VALUES(14,1,'project','active','fact','`mongosh` cannot be run here: the shell does not find it.','`mongosh` cannot be run here: the shell does not find it.','`mongosh` cannot be run here: the shell does not find it.','','','',0.75,NULL,NULL,'command not found: mongosh','(none)',1192273189856648431,NULL,'{"cause":"command_not_found","trigger":"mongosh","word":"mongosh","key":"mongosh","worked_key":"mongosh","kind":"program","culprit":"mongosh","set_up":[],"on_path":false,"judged":true,"armed":{"seen":1798618424.1248388,"states":[-1970711489451281740]}}','mongosh',1.8063944244568006992e+09,1.79861842412483882908e+09,1.79861842445680069919e+09,0,1,0,'mongosh','','');
CREATE TABLE mistake_totals (project_id INTEGER, kind TEXT, cause TEXT, model TEXT, task TEXT, count INTEGER,
        PRIMARY KEY (project_id, kind, cause, model, task)) WITHOUT ROWID;
CREATE TABLE mistakes (id INTEGER PRIMARY KEY, candidate_id INTEGER, project_id INTEGER, kind TEXT, cause TEXT,
        signature TEXT, session TEXT, at REAL, model TEXT, task TEXT);
INSERT INTO "mistakes" VALUES(1,1,1,'failure','unknown_subcommand','unknown subcommand: git sttaus','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861841998752880096e+09,'','Bash');
INSERT INTO "mistakes" VALUES(2,1,1,'failure','unknown_subcommand','unknown subcommand: git sttaus','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861842047760295869e+09,'','Bash');
INSERT INTO "mistakes" VALUES(3,2,1,'failure','command_not_found','command not found: pytest','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861842060574841492e+09,'','Bash');
INSERT INTO "mistakes" VALUES(4,3,1,'failure','command_not_found','command not found: pytest','af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842116456985469e+09,'','Bash');
INSERT INTO "mistakes" VALUES(5,4,1,'failure','semantic','make failed','af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842155294609068e+09,'','Bash');
INSERT INTO "mistakes" VALUES(6,5,1,'correction','correction','npm used in a pnpm workspace','af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842167452549937e+09,'','');
INSERT INTO "mistakes" VALUES(7,6,1,'failure','command_not_found','command not found: mongosh','8f34d723-e2df-4341-8a1b-03d74cdf67ec',1.79861842412483882908e+09,'','Bash');
INSERT INTO "mistakes" VALUES(8,6,1,'failure','command_not_found','command not found: mongosh','af51f529-bf95-4d64-89fa-7d3068e9fbfa',1.79861842445680069919e+09,'','Bash');
CREATE TABLE open_failures (id INTEGER PRIMARY KEY, session TEXT, agent TEXT, project_id INTEGER,
        candidate_id INTEGER, at REAL, turn TEXT, call_id TEXT, kind TEXT, command TEXT, ending TEXT, output TEXT,
        exit_code INTEGER, cwd TEXT, root TEXT, deterministic INTEGER, calls_since INTEGER DEFAULT 0,
        disturbed INTEGER DEFAULT 0, fixed_by TEXT, undo TEXT);
INSERT INTO "open_failures" VALUES(1,'8f34d723-e2df-4341-8a1b-03d74cdf67ec','',1,1,1.79861842047760295869e+09,'','toolu_bf7a58d988644c7ba18d58af7e2df186','shell','git sttaus','error','git: ''sttaus'' is not a git command. See ''git --help''.',1,'/home/dev/app','/home/dev/app',1,3,0,NULL,NULL);
INSERT INTO "open_failures" VALUES(2,'8f34d723-e2df-4341-8a1b-03d74cdf67ec','',1,2,1.79861842060574841492e+09,'','toolu_e60219ddf19746cc8cb8a13c366c9983','shell','pytest -q','error','/bin/bash: line 1: pytest: command not found',127,'/home/dev/app','/home/dev/app',1,2,0,'toolu_ddf023fa20e945539dec1026841a0cd1','2 new');
INSERT INTO "open_failures" VALUES(3,'af51f529-bf95-4d64-89fa-7d3068e9fbfa','',1,3,1.79861842116456985469e+09,'','toolu_0cae48e0af7549bf85fb1b8d1292f597','shell','pytest -x','error','/bin/bash: line 1: pytest: command not found',127,'/home/dev/app','/home/dev/app',1,3,0,'toolu_d30aaa6ee7b246b49b93814b3531b65a','2 known');
INSERT INTO "open_failures" VALUES(4,'af51f529-bf95-4d64-89fa-7d3068e9fbfa','',1,4,1.79861842155294609068e+09,'','toolu_ee37d24e8bc74fd6a16cc40a9c6e2676','shell','make check','error','',2,'/home/dev/app','/home/dev/app',0,1,0,NULL,NULL);
INSERT INTO "open_failures" VALUES(5,'8f34d723-e2df-4341-8a1b-03d74cdf67ec','',1,6,1.79861842412483882908e+09,'','toolu_884431b279fd45369948779546d97f76','shell','mongosh --quiet','error','/bin/bash: line 1: mongosh: command not found',127,'/home/dev/app','/home/dev/app',1,0,0,NULL,NULL);
INSERT INTO "open_failures" VALUES(6,'af51f529-bf95-4d64-89fa-7d3068e9fbfa','',1,6,1.79861842445680069919e+09,'','toolu_afefcf6d2eed468ba213abd92988e83e','shell','mongosh --quiet','error','/bin/bash: line 1: mongosh: command not found',127,'/home/dev/app','/home/dev/app',1,0,0,NULL,NULL);
CREATE TABLE projects (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE);
INSERT INTO "projects" VALUES(1,'/home/dev/app');
CREATE TABLE pruned_calls (bucket INTEGER PRIMARY KEY, marks BLOB);
CREATE TABLE pruned_failures (candidate_id INTEGER PRIMARY KEY, project_id INTEGER);
CREATE TABLE seen (mark INTEGER PRIMARY KEY);
INSERT INTO "seen" VALUES(5707936061031354356);
CREATE TABLE sessions (id TEXT PRIMARY KEY, project_id INTEGER, started_at REAL, had_turn INTEGER,
        review_asked INTEGER DEFAULT 0) WITHOUT ROWID;
INSERT INTO "sessions" VALUES('8f34d723-e2df-4341-8a1b-03d74cdf67ec',1,1.79861841998752880096e+09,1,0);
INSERT INTO "sessions" VALUES('af51f529-bf95-4d64-89fa-7d3068e9fbfa',1,1.79861842116456985469e+09,1,0);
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
