-- A run as format 2 stores it. Every later version must open it. Never edit or regenerate it.
PRAGMA application_id = 1853060976;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE arm_meshes (map_id INTEGER NOT NULL, arm_id INTEGER NOT NULL, mesh INTEGER NOT NULL);
INSERT INTO "arm_meshes" VALUES(1,1,0);
INSERT INTO "arm_meshes" VALUES(1,2,0);
CREATE TABLE arms (arm_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
INSERT INTO "arms" VALUES(1,'master');
INSERT INTO "arms" VALUES(2,'re-check');
CREATE TABLE events (event_id INTEGER PRIMARY KEY, match_id INTEGER NOT NULL REFERENCES matches, time_s REAL NOT NULL, bot INTEGER, kind TEXT NOT NULL, x REAL, y REAL, z REAL, area INTEGER, cause TEXT, blocker TEXT, goal_x REAL, goal_y REAL, goal_z REAL, value REAL);
INSERT INTO "events" VALUES(1,1,0.0,0,'stall',175.84,90.69,0.03,1,'solid','fence',318.0,100.0,0.03,15.225);
INSERT INTO "events" VALUES(2,1,0.015,1,'stall',179.97,70.09,0.03,1,'solid','fence',318.0,100.0,0.03,16.275);
INSERT INTO "events" VALUES(3,1,4.935,0,'stuck',179.98,92.97,0.03,1,'solid','fence',256.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(4,1,4.95,1,'stuck',179.97,69.32,0.03,1,'solid','fence',256.0,64.0,0.03,NULL);
INSERT INTO "events" VALUES(5,1,5.04,0,'stuck',179.98,95.73,20.82,1,'solid','fence',256.0,95.73,0.03,NULL);
INSERT INTO "events" VALUES(6,1,5.055,1,'stuck',179.97,78.48,20.82,1,'solid','fence',256.0,78.48,0.03,NULL);
INSERT INTO "events" VALUES(7,1,6.09,0,'stuck',179.98,113.94,0.03,1,'solid','fence',256.0,100.51,0.03,NULL);
INSERT INTO "events" VALUES(8,1,6.105,1,'stuck',179.97,89.44,0.03,1,'solid','fence',256.0,85.47,0.03,NULL);
INSERT INTO "events" VALUES(9,1,7.14,0,'stuck',179.99,105.97,0.03,1,'solid','fence',256.0,110.78,0.03,NULL);
INSERT INTO "events" VALUES(10,1,7.155,1,'stuck',179.98,92.49,0.03,1,'solid','fence',256.0,86.31,0.03,NULL);
INSERT INTO "events" VALUES(11,1,8.19,0,'stuck',179.98,123.56,0.03,1,'solid','fence',256.0,108.96,0.03,NULL);
INSERT INTO "events" VALUES(12,1,8.205,1,'stuck',179.97,71.54,0.03,1,'solid','fence',256.0,89.4,0.03,NULL);
INSERT INTO "events" VALUES(13,1,9.24,0,'stuck',179.97,122.19,0.03,1,'solid','fence',256.0,125.98,0.03,NULL);
INSERT INTO "events" VALUES(14,1,9.255,1,'stuck',179.97,75.51,0.03,1,'solid','fence',256.0,69.28,0.03,NULL);
INSERT INTO "events" VALUES(15,1,10.29,0,'stuck',179.98,141.6,0.03,1,'solid','fence',256.0,125.16,0.03,NULL);
INSERT INTO "events" VALUES(16,1,10.305,1,'stuck',179.98,54.89,0.03,1,'solid','fence',256.0,72.54,0.03,NULL);
INSERT INTO "events" VALUES(17,1,11.34,0,'stuck',179.98,134.26,0.03,1,'solid','fence',256.0,138.52,0.03,NULL);
INSERT INTO "events" VALUES(18,1,11.355,1,'stuck',179.97,58.36,0.03,1,'solid','fence',256.0,52.62,0.03,NULL);
INSERT INTO "events" VALUES(19,1,12.39,0,'stuck',179.97,117.02,0.03,1,'solid','fence',256.0,131.3,0.03,NULL);
INSERT INTO "events" VALUES(20,1,12.405,1,'stuck',179.98,38.02,0.03,1,'solid','fence',256.0,55.38,0.03,NULL);
INSERT INTO "events" VALUES(21,1,13.44,0,'stuck',179.97,118.01,0.03,1,'solid','fence',256.0,114.66,0.03,NULL);
INSERT INTO "events" VALUES(22,1,13.455,1,'stuck',179.97,45.13,0.03,1,'solid','fence',256.0,40.0,0.03,NULL);
INSERT INTO "events" VALUES(23,1,14.28,0,'timeout',179.98,94.13,0.03,1,NULL,NULL,318.0,100.0,0.03,14.28);
INSERT INTO "events" VALUES(24,1,14.49,0,'stuck',173.07,101.04,0.03,1,'solid','fence',138.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(25,1,14.505,1,'timeout',179.97,26.69,0.03,1,NULL,NULL,318.0,100.0,0.03,14.49);
INSERT INTO "events" VALUES(26,1,14.505,1,'stuck',179.97,26.69,0.03,1,'solid','fence',138.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(27,1,15.225,0,'arrival',126.55,109.14,0.03,1,NULL,NULL,138.0,100.0,0.03,0.945);
INSERT INTO "events" VALUES(28,1,15.225,0,'stall',179.97,123.0,0.03,1,'solid','fence',318.0,100.0,0.03,4.785);
INSERT INTO "events" VALUES(29,1,15.54,0,'stuck',144.49,102.06,0.03,1,'unblocked',NULL,256.0,109.14,0.03,NULL);
INSERT INTO "events" VALUES(30,1,15.555,1,'stuck',142.2,55.42,0.03,1,'unblocked',NULL,138.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(31,1,16.29,1,'arrival',129.2,115.25,0.03,1,NULL,NULL,138.0,100.0,0.03,1.785);
INSERT INTO "events" VALUES(32,1,16.59,0,'stuck',179.97,105.07,0.03,1,'solid','fence',256.0,102.13,0.03,NULL);
INSERT INTO "events" VALUES(33,1,16.605,1,'stuck',140.04,101.77,0.03,1,'unblocked',NULL,256.0,115.25,0.03,NULL);
INSERT INTO "events" VALUES(34,1,16.71,1,'stall',179.98,82.23,20.82,1,'solid','fence',318.0,100.0,0.03,3.3);
INSERT INTO "events" VALUES(35,1,17.64,0,'stuck',179.97,123.0,0.03,1,'solid','fence',256.0,107.97,0.03,NULL);
INSERT INTO "events" VALUES(36,1,17.655,1,'stuck',179.97,92.03,0.03,1,'solid','fence',256.0,98.31,0.03,NULL);
INSERT INTO "events" VALUES(37,1,18.69,0,'stuck',179.97,120.3,0.03,1,'solid','fence',256.0,125.32,0.03,NULL);
INSERT INTO "events" VALUES(38,1,18.705,1,'stuck',179.97,79.13,0.03,1,'solid','fence',256.0,89.34,0.03,NULL);
INSERT INTO "events" VALUES(39,1,19.74,0,'stuck',179.97,138.44,0.03,1,'solid','fence',256.0,123.27,0.03,NULL);
INSERT INTO "events" VALUES(40,1,19.755,1,'stuck',179.97,85.92,0.03,1,'solid','fence',256.0,82.23,0.03,NULL);
INSERT INTO "events" VALUES(41,2,0.0,0,'stall',175.84,90.69,0.03,1,'solid','fence',318.0,100.0,0.03,15.225);
INSERT INTO "events" VALUES(42,2,0.015,1,'stall',179.97,70.09,0.03,1,'solid','fence',318.0,100.0,0.03,16.275);
INSERT INTO "events" VALUES(43,2,4.935,0,'stuck',179.98,92.97,0.03,1,'solid','fence',256.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(44,2,4.95,1,'stuck',179.97,69.32,0.03,1,'solid','fence',256.0,64.0,0.03,NULL);
INSERT INTO "events" VALUES(45,2,5.04,0,'stuck',179.98,95.73,20.82,1,'solid','fence',256.0,95.73,0.03,NULL);
INSERT INTO "events" VALUES(46,2,5.055,1,'stuck',179.97,78.48,20.82,1,'solid','fence',256.0,78.48,0.03,NULL);
INSERT INTO "events" VALUES(47,2,6.09,0,'stuck',179.98,113.94,0.03,1,'solid','fence',256.0,100.51,0.03,NULL);
INSERT INTO "events" VALUES(48,2,6.105,1,'stuck',179.97,89.44,0.03,1,'solid','fence',256.0,85.47,0.03,NULL);
INSERT INTO "events" VALUES(49,2,7.14,0,'stuck',179.99,105.97,0.03,1,'solid','fence',256.0,110.78,0.03,NULL);
INSERT INTO "events" VALUES(50,2,7.155,1,'stuck',179.98,92.49,0.03,1,'solid','fence',256.0,86.31,0.03,NULL);
INSERT INTO "events" VALUES(51,2,8.19,0,'stuck',179.98,123.56,0.03,1,'solid','fence',256.0,108.96,0.03,NULL);
INSERT INTO "events" VALUES(52,2,8.205,1,'stuck',179.97,71.54,0.03,1,'solid','fence',256.0,89.4,0.03,NULL);
INSERT INTO "events" VALUES(53,2,9.24,0,'stuck',179.97,122.19,0.03,1,'solid','fence',256.0,125.98,0.03,NULL);
INSERT INTO "events" VALUES(54,2,9.255,1,'stuck',179.97,75.51,0.03,1,'solid','fence',256.0,69.28,0.03,NULL);
INSERT INTO "events" VALUES(55,2,10.29,0,'stuck',179.98,141.6,0.03,1,'solid','fence',256.0,125.16,0.03,NULL);
INSERT INTO "events" VALUES(56,2,10.305,1,'stuck',179.98,54.89,0.03,1,'solid','fence',256.0,72.54,0.03,NULL);
INSERT INTO "events" VALUES(57,2,11.34,0,'stuck',179.98,134.26,0.03,1,'solid','fence',256.0,138.52,0.03,NULL);
INSERT INTO "events" VALUES(58,2,11.355,1,'stuck',179.97,58.36,0.03,1,'solid','fence',256.0,52.62,0.03,NULL);
INSERT INTO "events" VALUES(59,2,12.39,0,'stuck',179.97,117.02,0.03,1,'solid','fence',256.0,131.3,0.03,NULL);
INSERT INTO "events" VALUES(60,2,12.405,1,'stuck',179.98,38.02,0.03,1,'solid','fence',256.0,55.38,0.03,NULL);
INSERT INTO "events" VALUES(61,2,13.44,0,'stuck',179.97,118.01,0.03,1,'solid','fence',256.0,114.66,0.03,NULL);
INSERT INTO "events" VALUES(62,2,13.455,1,'stuck',179.97,45.13,0.03,1,'solid','fence',256.0,40.0,0.03,NULL);
INSERT INTO "events" VALUES(63,2,14.28,0,'timeout',179.98,94.13,0.03,1,NULL,NULL,318.0,100.0,0.03,14.28);
INSERT INTO "events" VALUES(64,2,14.49,0,'stuck',173.07,101.04,0.03,1,'solid','fence',138.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(65,2,14.505,1,'timeout',179.97,26.69,0.03,1,NULL,NULL,318.0,100.0,0.03,14.49);
INSERT INTO "events" VALUES(66,2,14.505,1,'stuck',179.97,26.69,0.03,1,'solid','fence',138.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(67,2,15.225,0,'arrival',126.55,109.14,0.03,1,NULL,NULL,138.0,100.0,0.03,0.945);
INSERT INTO "events" VALUES(68,2,15.225,0,'stall',179.97,123.0,0.03,1,'solid','fence',318.0,100.0,0.03,4.785);
INSERT INTO "events" VALUES(69,2,15.54,0,'stuck',144.49,102.06,0.03,1,'unblocked',NULL,256.0,109.14,0.03,NULL);
INSERT INTO "events" VALUES(70,2,15.555,1,'stuck',142.2,55.42,0.03,1,'unblocked',NULL,138.0,100.0,0.03,NULL);
INSERT INTO "events" VALUES(71,2,16.29,1,'arrival',129.2,115.25,0.03,1,NULL,NULL,138.0,100.0,0.03,1.785);
INSERT INTO "events" VALUES(72,2,16.59,0,'stuck',179.97,105.07,0.03,1,'solid','fence',256.0,102.13,0.03,NULL);
INSERT INTO "events" VALUES(73,2,16.605,1,'stuck',140.04,101.77,0.03,1,'unblocked',NULL,256.0,115.25,0.03,NULL);
INSERT INTO "events" VALUES(74,2,16.71,1,'stall',179.98,82.23,20.82,1,'solid','fence',318.0,100.0,0.03,3.3);
INSERT INTO "events" VALUES(75,2,17.64,0,'stuck',179.97,123.0,0.03,1,'solid','fence',256.0,107.97,0.03,NULL);
INSERT INTO "events" VALUES(76,2,17.655,1,'stuck',179.97,92.03,0.03,1,'solid','fence',256.0,98.31,0.03,NULL);
INSERT INTO "events" VALUES(77,2,18.69,0,'stuck',179.97,120.3,0.03,1,'solid','fence',256.0,125.32,0.03,NULL);
INSERT INTO "events" VALUES(78,2,18.705,1,'stuck',179.97,79.13,0.03,1,'solid','fence',256.0,89.34,0.03,NULL);
INSERT INTO "events" VALUES(79,2,19.74,0,'stuck',179.97,138.44,0.03,1,'solid','fence',256.0,123.27,0.03,NULL);
INSERT INTO "events" VALUES(80,2,19.755,1,'stuck',179.97,85.92,0.03,1,'solid','fence',256.0,82.23,0.03,NULL);
CREATE TABLE ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, area INTEGER NOT NULL, corners BLOB NOT NULL);
INSERT INTO "ground" VALUES(1,0,1,X'000080430000A0410000003D00008043000034430000003D0000A041000034430000003D0000A0410000A0410000003D');
INSERT INTO "ground" VALUES(1,0,2,X'000080430000A0410000003D0000BE430000A0410000003D0000BE43000034430000003D00008043000034430000003D');
CREATE TABLE lost_ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, other_mesh INTEGER NOT NULL, share REAL NOT NULL);
CREATE TABLE map_frames (map_id INTEGER PRIMARY KEY, unit_u REAL NOT NULL, y_up INTEGER NOT NULL, agent_height_u REAL NOT NULL);
INSERT INTO "map_frames" VALUES(1,1.0,0,65.0);
CREATE TABLE maps (map_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, hash TEXT NOT NULL, geometry TEXT NOT NULL, hazards_known INTEGER NOT NULL, spawns_derived INTEGER NOT NULL, closed_links INTEGER NOT NULL);
INSERT INTO "maps" VALUES(1,'floor','491b38770596be4b','real',1,1,0);
CREATE TABLE match_values (match_id INTEGER NOT NULL REFERENCES matches, metric_id INTEGER NOT NULL REFERENCES metrics, value REAL NOT NULL, PRIMARY KEY (match_id, metric_id)) WITHOUT ROWID;
INSERT INTO "match_values" VALUES(1,1,32.0);
INSERT INTO "match_values" VALUES(1,2,2.0);
INSERT INTO "match_values" VALUES(1,3,3.95849999999999937463e+01);
INSERT INTO "match_values" VALUES(1,4,4.0);
INSERT INTO "match_values" VALUES(1,5,0.0);
INSERT INTO "match_values" VALUES(1,6,0.0);
INSERT INTO "match_values" VALUES(1,7,0.0);
INSERT INTO "match_values" VALUES(1,8,0.0);
INSERT INTO "match_values" VALUES(1,9,0.0);
INSERT INTO "match_values" VALUES(1,10,0.0);
INSERT INTO "match_values" VALUES(1,11,0.667);
INSERT INTO "match_values" VALUES(1,12,0.0);
INSERT INTO "match_values" VALUES(1,13,0.0);
INSERT INTO "match_values" VALUES(1,14,4.0);
INSERT INTO "match_values" VALUES(1,15,2.0);
INSERT INTO "match_values" VALUES(1,16,2.0);
INSERT INTO "match_values" VALUES(1,17,0.0);
INSERT INTO "match_values" VALUES(1,18,38.0);
INSERT INTO "match_values" VALUES(1,19,0.0);
INSERT INTO "match_values" VALUES(1,20,0.0);
INSERT INTO "match_values" VALUES(1,21,0.0);
INSERT INTO "match_values" VALUES(1,22,0.0);
INSERT INTO "match_values" VALUES(1,23,0.0);
INSERT INTO "match_values" VALUES(1,24,0.0);
INSERT INTO "match_values" VALUES(1,25,0.0);
INSERT INTO "match_values" VALUES(1,26,0.0);
INSERT INTO "match_values" VALUES(1,27,0.0);
INSERT INTO "match_values" VALUES(1,28,0.0);
INSERT INTO "match_values" VALUES(1,29,0.0);
INSERT INTO "match_values" VALUES(2,1,32.0);
INSERT INTO "match_values" VALUES(2,2,2.0);
INSERT INTO "match_values" VALUES(2,3,3.95849999999999937463e+01);
INSERT INTO "match_values" VALUES(2,4,4.0);
INSERT INTO "match_values" VALUES(2,5,0.0);
INSERT INTO "match_values" VALUES(2,6,0.0);
INSERT INTO "match_values" VALUES(2,7,0.0);
INSERT INTO "match_values" VALUES(2,8,0.0);
INSERT INTO "match_values" VALUES(2,9,0.0);
INSERT INTO "match_values" VALUES(2,10,0.0);
INSERT INTO "match_values" VALUES(2,11,0.667);
INSERT INTO "match_values" VALUES(2,12,0.0);
INSERT INTO "match_values" VALUES(2,13,0.0);
INSERT INTO "match_values" VALUES(2,14,4.0);
INSERT INTO "match_values" VALUES(2,15,2.0);
INSERT INTO "match_values" VALUES(2,16,2.0);
INSERT INTO "match_values" VALUES(2,17,0.0);
INSERT INTO "match_values" VALUES(2,18,38.0);
INSERT INTO "match_values" VALUES(2,19,0.0);
INSERT INTO "match_values" VALUES(2,20,0.0);
INSERT INTO "match_values" VALUES(2,21,0.0);
INSERT INTO "match_values" VALUES(2,22,0.0);
INSERT INTO "match_values" VALUES(2,23,0.0);
INSERT INTO "match_values" VALUES(2,24,0.0);
INSERT INTO "match_values" VALUES(2,25,0.0);
INSERT INTO "match_values" VALUES(2,26,0.0);
INSERT INTO "match_values" VALUES(2,27,0.0);
INSERT INTO "match_values" VALUES(2,28,0.0);
INSERT INTO "match_values" VALUES(2,29,0.0);
CREATE TABLE matches (match_id INTEGER PRIMARY KEY, arm_id INTEGER NOT NULL REFERENCES arms, map_id INTEGER NOT NULL REFERENCES maps, spawn INTEGER NOT NULL, repeat INTEGER NOT NULL, tier INTEGER, seed INTEGER, bots INTEGER, ticks INTEGER, bot_ticks INTEGER, digest TEXT, UNIQUE (map_id, spawn, repeat, arm_id));
INSERT INTO "matches" VALUES(1,1,1,0,0,0,5399351736914313,2,1334,2668,'3e2ad173c910e9bf');
INSERT INTO "matches" VALUES(2,2,1,0,0,0,5399351736914313,2,1334,2668,'3e2ad173c910e9bf');
CREATE TABLE metrics (metric_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, sense INTEGER NOT NULL);
INSERT INTO "metrics" VALUES(1,'stuck',-1);
INSERT INTO "metrics" VALUES(2,'stuck_episodes',-1);
INSERT INTO "metrics" VALUES(3,'stalled_s',-1);
INSERT INTO "metrics" VALUES(4,'stalls',0);
INSERT INTO "metrics" VALUES(5,'fell_off',-1);
INSERT INTO "metrics" VALUES(6,'fall_deaths',-1);
INSERT INTO "metrics" VALUES(7,'no_path',-1);
INSERT INTO "metrics" VALUES(8,'stranded',-1);
INSERT INTO "metrics" VALUES(9,'kills',0);
INSERT INTO "metrics" VALUES(10,'shoves',0);
INSERT INTO "metrics" VALUES(11,'bot_minutes',0);
INSERT INTO "metrics" VALUES(12,'pickups',0);
INSERT INTO "metrics" VALUES(13,'captures',0);
INSERT INTO "metrics" VALUES(14,'trips',0);
INSERT INTO "metrics" VALUES(15,'arrivals',1);
INSERT INTO "metrics" VALUES(16,'timeouts',-1);
INSERT INTO "metrics" VALUES(17,'juggernauts',0);
INSERT INTO "metrics" VALUES(18,'paths',0);
INSERT INTO "metrics" VALUES(19,'prop_detours',0);
INSERT INTO "metrics" VALUES(20,'recheck_actions',0);
INSERT INTO "metrics" VALUES(21,'recheck_back_ups',0);
INSERT INTO "metrics" VALUES(22,'recheck_re_paths',0);
INSERT INTO "metrics" VALUES(23,'recheck_guarded',0);
INSERT INTO "metrics" VALUES(24,'recheck_detour_checks',0);
INSERT INTO "metrics" VALUES(25,'recheck_detour_would_act',0);
INSERT INTO "metrics" VALUES(26,'recheck_detour_interrupts',0);
INSERT INTO "metrics" VALUES(27,'above_path_actions',0);
INSERT INTO "metrics" VALUES(28,'ledge_walk_off_actions',0);
INSERT INTO "metrics" VALUES(29,'ledge_walk_off_stuck_kept',0);
CREATE TABLE run (scenario TEXT NOT NULL, version TEXT NOT NULL, build TEXT NOT NULL, planned_matches INTEGER NOT NULL);
INSERT INTO "run" VALUES('{
	"seed":	1,
	"mode":	"trips",
	"bots":	2,
	"seconds":	20,
	"maps":	[{
			"name":	"floor",
			"file":	"floor.json",
			"overlay":	"fence.json"
		}],
	"sweep":	{
		"spawns":	[0],
		"repeats":	1
	},
	"set":	{
		"follower":	"master",
		"loadout.class":	0,
		"props.scatter":	0,
		"shoves.per_minute":	0,
		"shoves.speed_u_per_s":	250,
		"body.collide":	false,
		"combat.hit_chance":	0.5,
		"combat.accurate_range_u":	400,
		"body.kind":	"walker",
		"trips.limit":	0,
		"follow.goal_tolerance_u":	25,
		"follow.skip_ahead_u":	300,
		"follow.skip_probe_width":	0.5,
		"follow.skip_probe_tall":	false,
		"avoid.enabled":	true,
		"avoid.interval_s":	0.5,
		"follow.landing_check":	true,
		"prop_detour.enabled":	true,
		"prop_detour.interval_s":	0.25,
		"recheck.guard":	"full",
		"recheck.guard_goal_u":	16,
		"recheck.guard_feet_u":	32,
		"recheck.guard_wait_s":	3,
		"recheck.guard_actions":	2,
		"above_path.spare_connected":	true,
		"above_path.above_goal_area":	false,
		"ledge_walk_off.range_u":	50,
		"ledge_walk_off.repeat_s":	2,
		"ledge_walk_off.repeat_u":	8,
		"ledge_walk_off.repeats":	3,
		"motion.measure":	false,
		"bake.cell":	-1,
		"bake.cell_height":	-1,
		"bake.agent_height":	-1,
		"bake.agent_radius":	-1,
		"bake.agent_climb":	-1,
		"bake.agent_slope":	-1,
		"bake.region_min":	-1,
		"bake.region_merge":	-1,
		"bake.edge_max":	-1,
		"bake.edge_error":	-1,
		"bake.corners":	-1,
		"bake.detail_spacing":	-1,
		"bake.detail_error":	-1,
		"bake.partition":	"own",
		"bake.tile_size":	-1,
		"bake.filter_low_obstacles":	"own",
		"bake.filter_ledges":	"own",
		"bake.filter_low_roofs":	"own",
		"bake.area_size":	-1,
		"bake.max_drop":	-1,
		"bake.fit_hull":	"own",
		"bake.from_spawns":	"own"
	},
	"arms":	[{
			"name":	"master",
			"set":	{
				"follower":	"master",
				"body.collide":	false,
				"reseed":	0,
				"body.kind":	"walker",
				"follow.goal_tolerance_u":	25,
				"follow.skip_ahead_u":	300,
				"follow.skip_probe_width":	0.5,
				"follow.skip_probe_tall":	false,
				"avoid.enabled":	true,
				"avoid.interval_s":	0.5,
				"follow.landing_check":	true,
				"prop_detour.enabled":	true,
				"prop_detour.interval_s":	0.25,
				"recheck.enabled":	false,
				"recheck.during_detour":	true,
				"recheck.guard":	"full",
				"recheck.guard_goal_u":	16,
				"recheck.guard_feet_u":	32,
				"recheck.guard_wait_s":	3,
				"recheck.guard_actions":	2,
				"above_path.enabled":	false,
				"above_path.spare_connected":	true,
				"above_path.above_goal_area":	false,
				"ledge_walk_off.enabled":	false,
				"ledge_walk_off.range_u":	50,
				"ledge_walk_off.repeat_s":	2,
				"ledge_walk_off.repeat_u":	8,
				"ledge_walk_off.repeats":	3,
				"bake.cell":	-1,
				"bake.cell_height":	-1,
				"bake.agent_height":	-1,
				"bake.agent_radius":	-1,
				"bake.agent_climb":	-1,
				"bake.agent_slope":	-1,
				"bake.region_min":	-1,
				"bake.region_merge":	-1,
				"bake.edge_max":	-1,
				"bake.edge_error":	-1,
				"bake.corners":	-1,
				"bake.detail_spacing":	-1,
				"bake.detail_error":	-1,
				"bake.partition":	"own",
				"bake.tile_size":	-1,
				"bake.filter_low_obstacles":	"own",
				"bake.filter_ledges":	"own",
				"bake.filter_low_roofs":	"own",
				"bake.area_size":	-1,
				"bake.max_drop":	-1,
				"bake.fit_hull":	"own",
				"bake.from_spawns":	"own"
			}
		}, {
			"name":	"re-check",
			"set":	{
				"follower":	"master",
				"body.collide":	false,
				"reseed":	0,
				"body.kind":	"walker",
				"follow.goal_tolerance_u":	25,
				"follow.skip_ahead_u":	300,
				"follow.skip_probe_width":	0.5,
				"follow.skip_probe_tall":	false,
				"avoid.enabled":	true,
				"avoid.interval_s":	0.5,
				"follow.landing_check":	true,
				"prop_detour.enabled":	true,
				"prop_detour.interval_s":	0.25,
				"recheck.enabled":	true,
				"recheck.during_detour":	true,
				"recheck.guard":	"full",
				"recheck.guard_goal_u":	16,
				"recheck.guard_feet_u":	32,
				"recheck.guard_wait_s":	3,
				"recheck.guard_actions":	2,
				"above_path.enabled":	false,
				"above_path.spare_connected":	true,
				"above_path.above_goal_area":	false,
				"ledge_walk_off.enabled":	false,
				"ledge_walk_off.range_u":	50,
				"ledge_walk_off.repeat_s":	2,
				"ledge_walk_off.repeat_u":	8,
				"ledge_walk_off.repeats":	3,
				"bake.cell":	-1,
				"bake.cell_height":	-1,
				"bake.agent_height":	-1,
				"bake.agent_radius":	-1,
				"bake.agent_climb":	-1,
				"bake.agent_slope":	-1,
				"bake.region_min":	-1,
				"bake.region_merge":	-1,
				"bake.edge_max":	-1,
				"bake.edge_error":	-1,
				"bake.corners":	-1,
				"bake.detail_spacing":	-1,
				"bake.detail_error":	-1,
				"bake.partition":	"own",
				"bake.tile_size":	-1,
				"bake.filter_low_obstacles":	"own",
				"bake.filter_ledges":	"own",
				"bake.filter_low_roofs":	"own",
				"bake.area_size":	-1,
				"bake.max_drop":	-1,
				"bake.fit_hull":	"own",
				"bake.from_spawns":	"own"
			}
		}],
	"gate":	{
		"stuck":	{
			"max_ratio":	1.2
		}
	},
	"regions":	[{
			"name":	"fence",
			"position":	[200, 100, 0],
			"radius":	128
		}],
	"profile":	{
		"description":	"NEOTOKYO;REBUILD. Our estimates: mass_kg, reload_s, range_factor, the Juggernaut''s weapon, and that all classes share the Assault''s weapons.",
		"physics":	{
			"tick_s":	0.015,
			"think_ticks":	7,
			"freeze_s":	15,
			"respawn_s":	10,
			"gravity_u_per_s2":	800,
			"friction_per_s":	4,
			"stop_speed_u_per_s":	100,
			"acceleration_per_s":	10,
			"air_wish_max_u_per_s":	30,
			"backward_factor":	0.75,
			"crouch_factor":	0.75,
			"speed_floor_u_per_s":	55,
			"ladder_speed_u_per_s":	200,
			"safe_landing_u_per_s":	580,
			"landing_damage_s_per_u":	0.0563,
			"half_width_u":	16,
			"step_u":	18,
			"death_drop_u":	1000,
			"ground_normal_z_min":	0.7,
			"jump_slow_per_s":	1.75,
			"jump_slow_floor_u_per_s":	75,
			"mass_kg":	85,
			"pushable_kg":	200,
			"ghost_speed_factor":	0.85,
			"damage_scale":	1.485
		},
		"classes":	[{
				"name":	"Assault",
				"height_u":	65,
				"crouch_height_u":	48,
				"eye_u":	57.5,
				"crouch_eye_u":	41,
				"jump_u_per_s":	240,
				"air_crouch_lift_u":	11,
				"max_jump_u":	46,
				"jump_slow_s":	1.15,
				"normal_u_per_s":	160,
				"sprint_u_per_s":	256,
				"run_u_per_s":	256,
				"sprint_s":	20,
				"health":	120
			}, {
				"name":	"Recon",
				"height_u":	64,
				"crouch_height_u":	46,
				"eye_u":	57,
				"crouch_eye_u":	41,
				"jump_u_per_s":	293.9,
				"air_crouch_lift_u":	11,
				"max_jump_u":	65,
				"jump_slow_s":	0,
				"normal_u_per_s":	200,
				"sprint_u_per_s":	270,
				"run_u_per_s":	270,
				"sprint_s":	86400,
				"health":	100
			}, {
				"name":	"Support",
				"height_u":	70,
				"crouch_height_u":	59,
				"eye_u":	60,
				"crouch_eye_u":	50,
				"jump_u_per_s":	240,
				"air_crouch_lift_u":	11,
				"max_jump_u":	40,
				"jump_slow_s":	1.15,
				"normal_u_per_s":	160,
				"sprint_u_per_s":	160,
				"run_u_per_s":	216,
				"sprint_s":	0,
				"health":	225
			}],
		"weapons":	[{
				"name":	"ZR68C",
				"tier":	0,
				"damage":	17,
				"pellets":	1,
				"shot_s":	0.091,
				"clip":	30,
				"reload_s":	2.5,
				"speed_factor":	0.8,
				"range_factor":	1,
				"exposure_cost":	5,
				"seclusion_cost":	0
			}, {
				"name":	"SRM",
				"tier":	0,
				"damage":	12,
				"pellets":	1,
				"shot_s":	0.061,
				"clip":	50,
				"reload_s":	2.5,
				"speed_factor":	0.85,
				"range_factor":	0.75,
				"exposure_cost":	10,
				"seclusion_cost":	0
			}, {
				"name":	"Supa 7",
				"tier":	1,
				"damage":	18,
				"pellets":	8,
				"shot_s":	0.8,
				"clip":	7,
				"reload_s":	2.5,
				"speed_factor":	0.7,
				"range_factor":	0.5,
				"exposure_cost":	20,
				"seclusion_cost":	0
			}, {
				"name":	"MX",
				"tier":	2,
				"damage":	28,
				"pellets":	1,
				"shot_s":	0.106,
				"clip":	30,
				"reload_s":	2.5,
				"speed_factor":	0.725,
				"range_factor":	1,
				"exposure_cost":	5,
				"seclusion_cost":	0
			}, {
				"name":	"SRS",
				"tier":	3,
				"damage":	100,
				"pellets":	1,
				"shot_s":	1.4,
				"clip":	5,
				"reload_s":	2.5,
				"speed_factor":	0.725,
				"range_factor":	4,
				"exposure_cost":	0,
				"seclusion_cost":	1000
			}],
		"juggernaut":	{
			"class":	{
				"name":	"Juggernaut",
				"height_u":	88,
				"crouch_height_u":	75,
				"eye_u":	75,
				"crouch_eye_u":	63,
				"jump_u_per_s":	284,
				"air_crouch_lift_u":	7,
				"max_jump_u":	56.4,
				"jump_slow_s":	1.15,
				"normal_u_per_s":	160,
				"sprint_u_per_s":	256,
				"run_u_per_s":	270,
				"sprint_s":	86400,
				"health":	990
			},
			"weapon":	{
				"name":	"MX",
				"tier":	0,
				"damage":	28,
				"pellets":	1,
				"shot_s":	0.106,
				"clip":	30,
				"reload_s":	2.5,
				"speed_factor":	0.725,
				"range_factor":	1,
				"exposure_cost":	5,
				"seclusion_cost":	0
			}
		}
	}
}','0.1.0','1e5490f828fd752c',2);
CREATE TABLE stopping (looks INTEGER NOT NULL);
INSERT INTO "stopping" VALUES(2);
CREATE TABLE warnings (warning_id INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE INDEX events_by_match ON events (match_id);
CREATE VIEW run_list AS SELECT scenario, version, build, planned_matches FROM run;
CREATE VIEW map_list AS SELECT name AS map, hash, geometry, hazards_known, spawns_derived, closed_links FROM maps;
CREATE VIEW match_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat, tier, seed, bots, ticks, bot_ticks, digest FROM matches JOIN arms USING (arm_id) JOIN maps USING (map_id);
CREATE VIEW metric_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat, metrics.name AS metric, value, (hazards_known OR metrics.name <> 'fall_deaths') AS modelled FROM match_values JOIN matches USING (match_id) JOIN arms USING (arm_id) JOIN maps USING (map_id) JOIN metrics USING (metric_id);
CREATE VIEW event_list AS SELECT event_id, match_id, arm, map, time_s, bot, kind, x, y, z, area, cause, blocker, goal_x, goal_y, goal_z, value FROM events JOIN match_list USING (match_id);
COMMIT;
