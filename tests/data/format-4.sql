-- A run as format 4 stores it. Every later version must open it. Never edit or regenerate it.
PRAGMA application_id = 1853060976;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE arm_meshes (map_id INTEGER NOT NULL, arm_id INTEGER NOT NULL, mesh INTEGER NOT NULL);
INSERT INTO "arm_meshes" VALUES(1,1,0);
INSERT INTO "arm_meshes" VALUES(1,2,0);
CREATE TABLE arms (arm_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
INSERT INTO "arms" VALUES(1,'master');
INSERT INTO "arms" VALUES(2,'ledge-walk-off');
CREATE TABLE events (event_id INTEGER PRIMARY KEY, match_id INTEGER NOT NULL REFERENCES matches, time_s REAL NOT NULL, bot INTEGER, kind TEXT NOT NULL, x REAL, y REAL, z REAL, area INTEGER, cause TEXT, blocker TEXT, goal_x REAL, goal_y REAL, goal_z REAL, value REAL);
INSERT INTO "events" VALUES(1,1,3.36,0,'fell_off',424.44,1.51,-79.97,3,'high_goal',NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(2,1,3.465,0,'fell_off',432.01,1.59,-79.97,3,'high_goal',NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(3,1,7.14,0,'arrival',879.39,-0.56,-199.97,15,NULL,NULL,900.0,0.0,-199.97,7.14);
INSERT INTO "events" VALUES(4,2,3.36,0,'ledge_walk_off',424.44,1.51,-79.97,3,NULL,NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(5,2,3.465,0,'ledge_walk_off',434.54,1.44,-79.97,3,NULL,NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(6,2,6.93,0,'arrival',868.55,1.36,-199.97,7,NULL,NULL,900.0,0.0,-199.97,6.93);
INSERT INTO "events" VALUES(7,3,2.205,0,'stall',400.03,-12.39,-79.97,11,'solid','upper floor',900.0,0.0,-199.97,13.755);
INSERT INTO "events" VALUES(8,3,3.36,0,'fell_off',424.44,-0.51,-79.97,11,'high_goal',NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(9,3,8.295,0,'stuck',400.02,-8.87,-79.97,11,'solid','upper floor',312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(10,3,8.295,0,'episode',400.02,-8.87,-79.97,11,'failed_jump','upper floor',312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(11,3,8.4,0,'stuck',400.02,-16.75,-59.18,11,'solid','upper floor',312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(12,3,9.135,0,'fell_off',400.02,-32.03,-79.97,11,'high_goal',NULL,312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(13,3,14.07,0,'stuck',400.02,-3.87,-79.97,11,'solid','upper floor',312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(14,3,14.175,0,'stuck',402.4,3.09,-59.18,11,'solid','upper floor',312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(15,3,14.91,0,'fell_off',400.03,-3.46,-79.97,3,'high_goal',NULL,312.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(16,3,15.435,0,'fell_off',428.96,0.89,-79.97,3,'high_goal',NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(17,3,19.215,0,'arrival',874.92,0.71,-199.97,7,NULL,NULL,900.0,0.0,-199.97,19.215);
INSERT INTO "events" VALUES(18,4,3.36,0,'ledge_walk_off',424.44,-0.51,-79.97,11,NULL,NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(19,4,3.465,0,'ledge_walk_off',434.52,-0.45,-79.97,11,NULL,NULL,448.0,0.0,0.03,NULL);
INSERT INTO "events" VALUES(20,4,6.93,0,'arrival',868.97,-0.44,-199.97,15,NULL,NULL,900.0,0.0,-199.97,6.93);
CREATE TABLE ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, area INTEGER NOT NULL, corners BLOB NOT NULL);
INSERT INTO "ground" VALUES(1,0,1,X'0000A041000000000000003D00000043000000000000003D00000043000030420000003D0000A041000030420000003D');
INSERT INTO "ground" VALUES(1,0,2,X'00000043000000000000003D00008043000000000000003D00008043000030420000003D00000043000030420000003D');
INSERT INTO "ground" VALUES(1,0,3,X'00008043000000000000003D0000B843000000000000003D0000B843000030420000003D00008043000030420000003D');
INSERT INTO "ground" VALUES(1,0,4,X'0000DE430000000000F847C3000000440000000000F847C3000000440000304200F847C30000DE430000304200F847C3');
INSERT INTO "ground" VALUES(1,0,5,X'000000440000000000F847C3000020440000000000F847C3000020440000304200F847C3000000440000304200F847C3');
INSERT INTO "ground" VALUES(1,0,6,X'000020440000000000F847C3000040440000000000F847C3000040440000304200F847C3000020440000304200F847C3');
INSERT INTO "ground" VALUES(1,0,7,X'000040440000000000F847C3000060440000000000F847C3000060440000304200F847C3000040440000304200F847C3');
INSERT INTO "ground" VALUES(1,0,8,X'000060440000000000F847C300007C440000000000F847C300007C440000304200F847C3000060440000304200F847C3');
INSERT INTO "ground" VALUES(1,0,9,X'00000043000040C20000003D00000043000000000000003D0000A041000000000000003D0000A041000040C20000003D');
INSERT INTO "ground" VALUES(1,0,10,X'00000043000040C20000003D00008043000040C20000003D00008043000000000000003D00000043000000000000003D');
INSERT INTO "ground" VALUES(1,0,11,X'00008043000040C20000003D0000B843000040C20000003D0000B843000000000000003D00008043000000000000003D');
INSERT INTO "ground" VALUES(1,0,12,X'00000044000040C200F847C3000000440000000000F847C30000DE430000000000F847C30000DE43000040C200F847C3');
INSERT INTO "ground" VALUES(1,0,13,X'00000044000040C200F847C300002044000040C200F847C3000020440000000000F847C3000000440000000000F847C3');
INSERT INTO "ground" VALUES(1,0,14,X'00002044000040C200F847C300004044000040C200F847C3000040440000000000F847C3000020440000000000F847C3');
INSERT INTO "ground" VALUES(1,0,15,X'00004044000040C200F847C300006044000040C200F847C3000060440000000000F847C3000040440000000000F847C3');
INSERT INTO "ground" VALUES(1,0,16,X'00006044000040C200F847C300007C44000040C200F847C300007C440000000000F847C3000060440000000000F847C3');
CREATE TABLE lost_ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, other_mesh INTEGER NOT NULL, share REAL NOT NULL);
CREATE TABLE map_frames (map_id INTEGER PRIMARY KEY, unit_u REAL NOT NULL, y_up INTEGER NOT NULL, agent_height_u REAL NOT NULL);
INSERT INTO "map_frames" VALUES(1,1.0,0,65.0);
CREATE TABLE maps (map_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, hash TEXT NOT NULL, geometry TEXT NOT NULL, hazards_known INTEGER NOT NULL, spawns_derived INTEGER NOT NULL, closed_links INTEGER NOT NULL);
INSERT INTO "maps" VALUES(1,'ledge','10cf60edd25fdd14','real',1,0,0);
CREATE TABLE map_origins (map_id INTEGER PRIMARY KEY, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL, metre_u REAL NOT NULL);
INSERT INTO "map_origins" VALUES(1,0.0,0.0,0.0,0.0);
CREATE TABLE match_lengths (match_id INTEGER PRIMARY KEY, seconds REAL NOT NULL);
CREATE TABLE match_values (match_id INTEGER NOT NULL REFERENCES matches, metric_id INTEGER NOT NULL REFERENCES metrics, value REAL NOT NULL, PRIMARY KEY (match_id, metric_id)) WITHOUT ROWID;
INSERT INTO "match_values" VALUES(1,1,0.0);
INSERT INTO "match_values" VALUES(1,2,0.0);
INSERT INTO "match_values" VALUES(1,3,0.0);
INSERT INTO "match_values" VALUES(1,4,0.0);
INSERT INTO "match_values" VALUES(1,5,0.0);
INSERT INTO "match_values" VALUES(1,6,9.17994002946097453765e-01);
INSERT INTO "match_values" VALUES(1,7,2.0);
INSERT INTO "match_values" VALUES(1,8,0.0);
INSERT INTO "match_values" VALUES(1,9,0.0);
INSERT INTO "match_values" VALUES(1,10,0.0);
INSERT INTO "match_values" VALUES(1,11,0.0);
INSERT INTO "match_values" VALUES(1,12,0.0);
INSERT INTO "match_values" VALUES(1,13,1.1925000000000000877e-01);
INSERT INTO "match_values" VALUES(1,14,0.0);
INSERT INTO "match_values" VALUES(1,15,0.0);
INSERT INTO "match_values" VALUES(1,16,1.0);
INSERT INTO "match_values" VALUES(1,17,1.0);
INSERT INTO "match_values" VALUES(1,18,0.0);
INSERT INTO "match_values" VALUES(1,19,0.0);
INSERT INTO "match_values" VALUES(1,20,3.0);
INSERT INTO "match_values" VALUES(1,21,0.0);
INSERT INTO "match_values" VALUES(1,22,0.0);
INSERT INTO "match_values" VALUES(1,23,0.0);
INSERT INTO "match_values" VALUES(1,24,0.0);
INSERT INTO "match_values" VALUES(1,25,0.0);
INSERT INTO "match_values" VALUES(1,26,0.0);
INSERT INTO "match_values" VALUES(1,27,0.0);
INSERT INTO "match_values" VALUES(1,28,0.0);
INSERT INTO "match_values" VALUES(1,29,0.0);
INSERT INTO "match_values" VALUES(1,30,0.0);
INSERT INTO "match_values" VALUES(1,31,0.0);
INSERT INTO "match_values" VALUES(1,32,0.0);
INSERT INTO "match_values" VALUES(1,33,0.0);
INSERT INTO "match_values" VALUES(1,34,0.0);
INSERT INTO "match_values" VALUES(1,35,0.0);
INSERT INTO "match_values" VALUES(1,36,0.0);
INSERT INTO "match_values" VALUES(1,37,0.0);
INSERT INTO "match_values" VALUES(1,38,0.0);
INSERT INTO "match_values" VALUES(2,1,0.0);
INSERT INTO "match_values" VALUES(2,2,0.0);
INSERT INTO "match_values" VALUES(2,3,0.0);
INSERT INTO "match_values" VALUES(2,4,0.0);
INSERT INTO "match_values" VALUES(2,5,0.0);
INSERT INTO "match_values" VALUES(2,6,9.33567428217733752404e-01);
INSERT INTO "match_values" VALUES(2,7,0.0);
INSERT INTO "match_values" VALUES(2,8,0.0);
INSERT INTO "match_values" VALUES(2,9,0.0);
INSERT INTO "match_values" VALUES(2,10,0.0);
INSERT INTO "match_values" VALUES(2,11,0.0);
INSERT INTO "match_values" VALUES(2,12,0.0);
INSERT INTO "match_values" VALUES(2,13,0.11575);
INSERT INTO "match_values" VALUES(2,14,0.0);
INSERT INTO "match_values" VALUES(2,15,0.0);
INSERT INTO "match_values" VALUES(2,16,1.0);
INSERT INTO "match_values" VALUES(2,17,1.0);
INSERT INTO "match_values" VALUES(2,18,0.0);
INSERT INTO "match_values" VALUES(2,19,0.0);
INSERT INTO "match_values" VALUES(2,20,1.0);
INSERT INTO "match_values" VALUES(2,21,0.0);
INSERT INTO "match_values" VALUES(2,22,0.0);
INSERT INTO "match_values" VALUES(2,23,0.0);
INSERT INTO "match_values" VALUES(2,24,0.0);
INSERT INTO "match_values" VALUES(2,25,0.0);
INSERT INTO "match_values" VALUES(2,26,0.0);
INSERT INTO "match_values" VALUES(2,27,0.0);
INSERT INTO "match_values" VALUES(2,28,0.0);
INSERT INTO "match_values" VALUES(2,29,0.0);
INSERT INTO "match_values" VALUES(2,30,2.0);
INSERT INTO "match_values" VALUES(2,31,0.0);
INSERT INTO "match_values" VALUES(2,32,0.0);
INSERT INTO "match_values" VALUES(2,33,0.0);
INSERT INTO "match_values" VALUES(2,34,0.0);
INSERT INTO "match_values" VALUES(2,35,0.0);
INSERT INTO "match_values" VALUES(2,36,0.0);
INSERT INTO "match_values" VALUES(2,37,0.0);
INSERT INTO "match_values" VALUES(2,38,0.0);
INSERT INTO "match_values" VALUES(3,1,4.0);
INSERT INTO "match_values" VALUES(3,2,1.0);
INSERT INTO "match_values" VALUES(3,3,13.755);
INSERT INTO "match_values" VALUES(3,4,1.0);
INSERT INTO "match_values" VALUES(3,5,1.37550000000000380848e+01);
INSERT INTO "match_values" VALUES(3,6,3.39294613431340319475e-01);
INSERT INTO "match_values" VALUES(3,7,4.0);
INSERT INTO "match_values" VALUES(3,8,0.0);
INSERT INTO "match_values" VALUES(3,9,0.0);
INSERT INTO "match_values" VALUES(3,10,0.0);
INSERT INTO "match_values" VALUES(3,11,0.0);
INSERT INTO "match_values" VALUES(3,12,0.0);
INSERT INTO "match_values" VALUES(3,13,0.3205);
INSERT INTO "match_values" VALUES(3,14,0.0);
INSERT INTO "match_values" VALUES(3,15,0.0);
INSERT INTO "match_values" VALUES(3,16,1.0);
INSERT INTO "match_values" VALUES(3,17,1.0);
INSERT INTO "match_values" VALUES(3,18,0.0);
INSERT INTO "match_values" VALUES(3,19,0.0);
INSERT INTO "match_values" VALUES(3,20,9.0);
INSERT INTO "match_values" VALUES(3,21,0.0);
INSERT INTO "match_values" VALUES(3,22,0.0);
INSERT INTO "match_values" VALUES(3,23,0.0);
INSERT INTO "match_values" VALUES(3,24,0.0);
INSERT INTO "match_values" VALUES(3,25,0.0);
INSERT INTO "match_values" VALUES(3,26,0.0);
INSERT INTO "match_values" VALUES(3,27,0.0);
INSERT INTO "match_values" VALUES(3,28,0.0);
INSERT INTO "match_values" VALUES(3,29,0.0);
INSERT INTO "match_values" VALUES(3,30,0.0);
INSERT INTO "match_values" VALUES(3,31,0.0);
INSERT INTO "match_values" VALUES(3,32,0.0);
INSERT INTO "match_values" VALUES(3,33,0.0);
INSERT INTO "match_values" VALUES(3,34,0.0);
INSERT INTO "match_values" VALUES(3,35,0.0);
INSERT INTO "match_values" VALUES(3,36,0.0);
INSERT INTO "match_values" VALUES(3,37,1.0);
INSERT INTO "match_values" VALUES(3,38,0.0);
INSERT INTO "match_values" VALUES(4,1,0.0);
INSERT INTO "match_values" VALUES(4,2,0.0);
INSERT INTO "match_values" VALUES(4,3,0.0);
INSERT INTO "match_values" VALUES(4,4,0.0);
INSERT INTO "match_values" VALUES(4,5,0.0);
INSERT INTO "match_values" VALUES(4,6,9.34067083735344860784e-01);
INSERT INTO "match_values" VALUES(4,7,0.0);
INSERT INTO "match_values" VALUES(4,8,0.0);
INSERT INTO "match_values" VALUES(4,9,0.0);
INSERT INTO "match_values" VALUES(4,10,0.0);
INSERT INTO "match_values" VALUES(4,11,0.0);
INSERT INTO "match_values" VALUES(4,12,0.0);
INSERT INTO "match_values" VALUES(4,13,0.11575);
INSERT INTO "match_values" VALUES(4,14,0.0);
INSERT INTO "match_values" VALUES(4,15,0.0);
INSERT INTO "match_values" VALUES(4,16,1.0);
INSERT INTO "match_values" VALUES(4,17,1.0);
INSERT INTO "match_values" VALUES(4,18,0.0);
INSERT INTO "match_values" VALUES(4,19,0.0);
INSERT INTO "match_values" VALUES(4,20,1.0);
INSERT INTO "match_values" VALUES(4,21,0.0);
INSERT INTO "match_values" VALUES(4,22,0.0);
INSERT INTO "match_values" VALUES(4,23,0.0);
INSERT INTO "match_values" VALUES(4,24,0.0);
INSERT INTO "match_values" VALUES(4,25,0.0);
INSERT INTO "match_values" VALUES(4,26,0.0);
INSERT INTO "match_values" VALUES(4,27,0.0);
INSERT INTO "match_values" VALUES(4,28,0.0);
INSERT INTO "match_values" VALUES(4,29,0.0);
INSERT INTO "match_values" VALUES(4,30,2.0);
INSERT INTO "match_values" VALUES(4,31,0.0);
INSERT INTO "match_values" VALUES(4,32,0.0);
INSERT INTO "match_values" VALUES(4,33,0.0);
INSERT INTO "match_values" VALUES(4,34,0.0);
INSERT INTO "match_values" VALUES(4,35,0.0);
INSERT INTO "match_values" VALUES(4,36,0.0);
INSERT INTO "match_values" VALUES(4,37,0.0);
INSERT INTO "match_values" VALUES(4,38,0.0);
CREATE TABLE matches (match_id INTEGER PRIMARY KEY, arm_id INTEGER NOT NULL REFERENCES arms, map_id INTEGER NOT NULL REFERENCES maps, spawn INTEGER NOT NULL, repeat INTEGER NOT NULL, tier INTEGER, seed INTEGER, bots INTEGER, ticks INTEGER, bot_ticks INTEGER, digest TEXT, UNIQUE (map_id, spawn, repeat, arm_id));
INSERT INTO "matches" VALUES(1,1,1,0,0,0,2973315400791451,1,477,477,'9e7c8ba1dd3f7530');
INSERT INTO "matches" VALUES(2,2,1,0,0,0,2973315400791451,1,463,463,'f5eb8ca6c9d7d297');
INSERT INTO "matches" VALUES(3,1,1,0,1,1,1527594360395226,1,1282,1282,'19fcfb39830d5790');
INSERT INTO "matches" VALUES(4,2,1,0,1,1,1527594360395226,1,463,463,'911c1a0e7c959a8a');
CREATE TABLE metrics (metric_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, sense INTEGER NOT NULL);
INSERT INTO "metrics" VALUES(1,'stuck',-1);
INSERT INTO "metrics" VALUES(2,'stuck_episodes',-1);
INSERT INTO "metrics" VALUES(3,'stalled_s',-1);
INSERT INTO "metrics" VALUES(4,'stalls',0);
INSERT INTO "metrics" VALUES(5,'lost_s',-1);
INSERT INTO "metrics" VALUES(6,'progress_ratio',1);
INSERT INTO "metrics" VALUES(7,'fell_off',-1);
INSERT INTO "metrics" VALUES(8,'fall_deaths',-1);
INSERT INTO "metrics" VALUES(9,'no_path',-1);
INSERT INTO "metrics" VALUES(10,'stranded',-1);
INSERT INTO "metrics" VALUES(11,'kills',0);
INSERT INTO "metrics" VALUES(12,'shoves',0);
INSERT INTO "metrics" VALUES(13,'bot_minutes',0);
INSERT INTO "metrics" VALUES(14,'pickups',0);
INSERT INTO "metrics" VALUES(15,'captures',0);
INSERT INTO "metrics" VALUES(16,'trips',0);
INSERT INTO "metrics" VALUES(17,'arrivals',1);
INSERT INTO "metrics" VALUES(18,'timeouts',-1);
INSERT INTO "metrics" VALUES(19,'juggernauts',0);
INSERT INTO "metrics" VALUES(20,'paths',0);
INSERT INTO "metrics" VALUES(21,'prop_detours',0);
INSERT INTO "metrics" VALUES(22,'recheck_actions',0);
INSERT INTO "metrics" VALUES(23,'recheck_back_ups',0);
INSERT INTO "metrics" VALUES(24,'recheck_re_paths',0);
INSERT INTO "metrics" VALUES(25,'recheck_guarded',0);
INSERT INTO "metrics" VALUES(26,'recheck_detour_checks',0);
INSERT INTO "metrics" VALUES(27,'recheck_detour_would_act',0);
INSERT INTO "metrics" VALUES(28,'recheck_detour_interrupts',0);
INSERT INTO "metrics" VALUES(29,'above_path_actions',0);
INSERT INTO "metrics" VALUES(30,'ledge_walk_off_actions',0);
INSERT INTO "metrics" VALUES(31,'ledge_walk_off_stuck_kept',0);
INSERT INTO "metrics" VALUES(32,'episodes_stale_goal',0);
INSERT INTO "metrics" VALUES(33,'episodes_path_through_solid',0);
INSERT INTO "metrics" VALUES(34,'episodes_prop',0);
INSERT INTO "metrics" VALUES(35,'episodes_another_bot',0);
INSERT INTO "metrics" VALUES(36,'episodes_above_path',0);
INSERT INTO "metrics" VALUES(37,'episodes_failed_jump',0);
INSERT INTO "metrics" VALUES(38,'episodes_other',0);
CREATE TABLE outlines (map_id INTEGER NOT NULL, kind INTEGER NOT NULL, corners BLOB NOT NULL);
CREATE TABLE plugins (label TEXT NOT NULL, name TEXT NOT NULL, version TEXT NOT NULL, hash TEXT NOT NULL, file TEXT NOT NULL, kind TEXT NOT NULL, on_foot INTEGER NOT NULL);
CREATE TABLE reach (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, areas BLOB NOT NULL, markers BLOB NOT NULL);
INSERT INTO "reach" VALUES(1,0,X'00000002020202020000000202020202',X'0101');
CREATE TABLE routes (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, path_id INTEGER NOT NULL, points BLOB NOT NULL);
CREATE TABLE run (scenario TEXT NOT NULL, version TEXT NOT NULL, build TEXT NOT NULL, planned_matches INTEGER NOT NULL);
INSERT INTO "run" VALUES('{
	"seed":	1,
	"mode":	"trips",
	"bots":	1,
	"seconds":	90,
	"maps":	[{
			"name":	"ledge",
			"file":	"maps/ledge.json"
		}],
	"sweep":	{
		"spawns":	"all",
		"repeats":	2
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
		"trips.limit":	1,
		"chase.target":	"nearby",
		"chase.target_range_cells":	12,
		"chase.target_speed":	0.5,
		"chase.round_s":	20,
		"chase.priority":	10,
		"chase.max_distance_cells":	100,
		"chase.min_distance_cells":	0.5,
		"chase.return_priority":	0,
		"chase.obstacle_share":	0.02,
		"chase.obstacle_s":	20,
		"chase.wall_friction":	0.2,
		"chase.cell_bodies":	1.25,
		"race.laps":	0,
		"race.variant":	"all",
		"race.crash_u_per_s":	200,
		"race.reaction_s":	0.3,
		"autoball.arm_team":	"red",
		"autoball.freeze_s":	3,
		"autoball.pause_s":	4,
		"autoball.start_turbo_s":	5,
		"ball.radius_u":	75,
		"ball.mass_kg":	400,
		"ball.restitution":	0.6,
		"ball.friction":	0.4,
		"ball.rolling_friction":	0.02,
		"ball.top_u_per_s":	3000,
		"ball.gravity_u_per_s2":	1400,
		"ball.hit_z_factor":	0.45,
		"ball.hit_z_min":	0.15,
		"ball.hit_factor":	1.6,
		"autoball.skill":	0.75,
		"autoball.error_u":	140,
		"autoball.clear_u":	1700,
		"autoball.wrong_side_u":	1400,
		"autoball.incumbent_u":	450,
		"autoball.lead_s":	1,
		"autoball.lead_u_per_s":	900,
		"autoball.strike_alignment":	0.35,
		"autoball.strike_within_u":	200,
		"autoball.strike_behind_radii":	0.6,
		"autoball.run_up_u":	600,
		"autoball.run_up_aside_u":	250,
		"autoball.run_up_wider_u":	150,
		"autoball.turbo_alignment":	0.8,
		"autoball.turbo_heading_deg":	12,
		"autoball.turbo_near_u":	320,
		"autoball.turbo_far_u":	3000,
		"autoball.defend_u":	750,
		"autoball.danger_u":	1275,
		"autoball.fetch_within_u":	1600,
		"autoball.fetch_under_s":	2,
		"autoball.support_u":	1300,
		"autoball.hold_u":	320,
		"follow.goal_tolerance_u":	25,
		"follow.skip_ahead_u":	300,
		"follow.skip_probe_width":	0.5,
		"follow.skip_probe_tall":	false,
		"avoid.enabled":	true,
		"avoid.interval_s":	0.5,
		"follow.landing_check":	true,
		"prop_detour.enabled":	true,
		"prop_detour.interval_s":	0.25,
		"funnel.turns":	"portal",
		"funnel.heading_threshold_deg":	180,
		"funnel.span":	true,
		"funnel.margin_u":	4,
		"corridor.nodes":	2048,
		"corridor.polygons":	256,
		"corridor.shortcut_radii":	30,
		"corridor.optimise_topology":	true,
		"crowd.anticipate_turns":	true,
		"crowd.avoidance":	true,
		"crowd.separation":	false,
		"crowd.optimise_visibility":	true,
		"crowd.optimise_topology":	true,
		"crowd.avoidance_quality":	3,
		"crowd.velocity_bias":	0.5,
		"crowd.acceleration_per_s":	2.286,
		"crowd.neighbour_radii":	12,
		"crowd.shortcut_radii":	30,
		"crowd.separation_weight":	2,
		"crowd.interval_s":	0.05,
		"grid.plan":	true,
		"grid.clearance":	false,
		"grid.live":	false,
		"rally.look_ahead_u":	400,
		"rally.look_ahead_s":	0.35,
		"rally.edge_margin_u":	32,
		"rally.speed_factor":	1,
		"rally.min_speed_u_per_s":	280,
		"rally.max_speed_u_per_s":	5000,
		"rally.throttle_below_u_per_s":	55,
		"rally.brake_above_u_per_s":	95,
		"rally.probes":	true,
		"rally.overtake":	true,
		"rally.ghost_look_ahead_u":	300,
		"rally.ghost_look_ahead_s":	0.9,
		"rally.ghost_speed_change_u_per_s2":	220,
		"recovery.enabled":	true,
		"recovery.stuck_u":	25,
		"recovery.stuck_s":	0.55,
		"recovery.reverse_s":	0.8,
		"recovery.off_route_u":	260,
		"recovery.rejoin_s":	3.5,
		"recovery.reset_moves":	true,
		"autoball.hold_u_per_s":	280,
		"autoball.coast_deg":	75,
		"autoball.coast_u_per_s":	1100,
		"autoball.stuck_u_per_s":	70,
		"autoball.stuck_s":	1.2,
		"autoball.reverse_s":	1,
		"autoball.reverse_deg":	50,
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
		"disc.acceleration_u_per_s2":	0,
		"disc.turn_deg_per_s":	720,
		"car.mass_kg":	1400,
		"car.grip_u_per_s2":	750,
		"car.sliding_grip_ratio":	0.667,
		"car.launch_u_per_s2":	500,
		"car.power_u2_per_s3":	160000,
		"car.drag_per_s":	0.045,
		"car.rolling_u_per_s2":	20,
		"car.braking_u_per_s2":	550,
		"car.reverse_under_u_per_s":	40,
		"car.reverse_top_u_per_s":	400,
		"car.wheelbase_u":	62,
		"car.lock_deg":	20,
		"car.steer_deg_per_s":	75,
		"car.steer_halved_u_per_s":	800,
		"car.unsteer_deg_per_s":	90,
		"car.turbo_factor":	4.5,
		"car.turbo_max_s":	10,
		"car.fuel":	true,
		"car.fuel_per_s":	0.5,
		"car.bot_fuel_ratio":	0.1,
		"car.restitution":	0.2,
		"car.scrape_friction":	0.25,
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
				"chase.priority":	10,
				"chase.max_distance_cells":	100,
				"chase.return_priority":	0,
				"chase.wall_friction":	0.2,
				"ball.mass_kg":	400,
				"ball.restitution":	0.6,
				"ball.friction":	0.4,
				"ball.rolling_friction":	0.02,
				"ball.top_u_per_s":	3000,
				"ball.gravity_u_per_s2":	1400,
				"ball.hit_z_factor":	0.45,
				"ball.hit_z_min":	0.15,
				"ball.hit_factor":	1.6,
				"autoball.skill":	0.75,
				"autoball.error_u":	140,
				"autoball.clear_u":	1700,
				"autoball.wrong_side_u":	1400,
				"autoball.incumbent_u":	450,
				"autoball.lead_s":	1,
				"autoball.lead_u_per_s":	900,
				"autoball.strike_alignment":	0.35,
				"autoball.strike_within_u":	200,
				"autoball.strike_behind_radii":	0.6,
				"autoball.run_up_u":	600,
				"autoball.run_up_aside_u":	250,
				"autoball.run_up_wider_u":	150,
				"autoball.turbo_alignment":	0.8,
				"autoball.turbo_heading_deg":	12,
				"autoball.turbo_near_u":	320,
				"autoball.turbo_far_u":	3000,
				"autoball.defend_u":	750,
				"autoball.danger_u":	1275,
				"autoball.fetch_within_u":	1600,
				"autoball.fetch_under_s":	2,
				"autoball.support_u":	1300,
				"autoball.hold_u":	320,
				"follow.goal_tolerance_u":	25,
				"follow.skip_ahead_u":	300,
				"follow.skip_probe_width":	0.5,
				"follow.skip_probe_tall":	false,
				"avoid.enabled":	true,
				"avoid.interval_s":	0.5,
				"follow.landing_check":	true,
				"prop_detour.enabled":	true,
				"prop_detour.interval_s":	0.25,
				"funnel.turns":	"portal",
				"funnel.heading_threshold_deg":	180,
				"funnel.span":	true,
				"funnel.margin_u":	4,
				"corridor.nodes":	2048,
				"corridor.polygons":	256,
				"corridor.shortcut_radii":	30,
				"corridor.optimise_topology":	true,
				"crowd.anticipate_turns":	true,
				"crowd.avoidance":	true,
				"crowd.separation":	false,
				"crowd.optimise_visibility":	true,
				"crowd.optimise_topology":	true,
				"crowd.avoidance_quality":	3,
				"crowd.velocity_bias":	0.5,
				"crowd.acceleration_per_s":	2.286,
				"crowd.neighbour_radii":	12,
				"crowd.shortcut_radii":	30,
				"crowd.separation_weight":	2,
				"crowd.interval_s":	0.05,
				"grid.plan":	true,
				"grid.clearance":	false,
				"grid.live":	false,
				"rally.look_ahead_u":	400,
				"rally.look_ahead_s":	0.35,
				"rally.edge_margin_u":	32,
				"rally.speed_factor":	1,
				"rally.min_speed_u_per_s":	280,
				"rally.max_speed_u_per_s":	5000,
				"rally.throttle_below_u_per_s":	55,
				"rally.brake_above_u_per_s":	95,
				"rally.probes":	true,
				"rally.overtake":	true,
				"rally.ghost_look_ahead_u":	300,
				"rally.ghost_look_ahead_s":	0.9,
				"rally.ghost_speed_change_u_per_s2":	220,
				"recovery.enabled":	true,
				"recovery.stuck_u":	25,
				"recovery.stuck_s":	0.55,
				"recovery.reverse_s":	0.8,
				"recovery.off_route_u":	260,
				"recovery.rejoin_s":	3.5,
				"recovery.reset_moves":	true,
				"autoball.hold_u_per_s":	280,
				"autoball.coast_deg":	75,
				"autoball.coast_u_per_s":	1100,
				"autoball.stuck_u_per_s":	70,
				"autoball.stuck_s":	1.2,
				"autoball.reverse_s":	1,
				"autoball.reverse_deg":	50,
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
				"disc.acceleration_u_per_s2":	0,
				"disc.turn_deg_per_s":	720,
				"car.mass_kg":	1400,
				"car.grip_u_per_s2":	750,
				"car.sliding_grip_ratio":	0.667,
				"car.launch_u_per_s2":	500,
				"car.power_u2_per_s3":	160000,
				"car.drag_per_s":	0.045,
				"car.rolling_u_per_s2":	20,
				"car.braking_u_per_s2":	550,
				"car.reverse_under_u_per_s":	40,
				"car.reverse_top_u_per_s":	400,
				"car.wheelbase_u":	62,
				"car.lock_deg":	20,
				"car.steer_deg_per_s":	75,
				"car.steer_halved_u_per_s":	800,
				"car.unsteer_deg_per_s":	90,
				"car.turbo_factor":	4.5,
				"car.turbo_max_s":	10,
				"car.fuel":	true,
				"car.fuel_per_s":	0.5,
				"car.bot_fuel_ratio":	0.1,
				"car.restitution":	0.2,
				"car.scrape_friction":	0.25,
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
			"name":	"ledge-walk-off",
			"set":	{
				"follower":	"master",
				"body.collide":	false,
				"reseed":	0,
				"body.kind":	"walker",
				"chase.priority":	10,
				"chase.max_distance_cells":	100,
				"chase.return_priority":	0,
				"chase.wall_friction":	0.2,
				"ball.mass_kg":	400,
				"ball.restitution":	0.6,
				"ball.friction":	0.4,
				"ball.rolling_friction":	0.02,
				"ball.top_u_per_s":	3000,
				"ball.gravity_u_per_s2":	1400,
				"ball.hit_z_factor":	0.45,
				"ball.hit_z_min":	0.15,
				"ball.hit_factor":	1.6,
				"autoball.skill":	0.75,
				"autoball.error_u":	140,
				"autoball.clear_u":	1700,
				"autoball.wrong_side_u":	1400,
				"autoball.incumbent_u":	450,
				"autoball.lead_s":	1,
				"autoball.lead_u_per_s":	900,
				"autoball.strike_alignment":	0.35,
				"autoball.strike_within_u":	200,
				"autoball.strike_behind_radii":	0.6,
				"autoball.run_up_u":	600,
				"autoball.run_up_aside_u":	250,
				"autoball.run_up_wider_u":	150,
				"autoball.turbo_alignment":	0.8,
				"autoball.turbo_heading_deg":	12,
				"autoball.turbo_near_u":	320,
				"autoball.turbo_far_u":	3000,
				"autoball.defend_u":	750,
				"autoball.danger_u":	1275,
				"autoball.fetch_within_u":	1600,
				"autoball.fetch_under_s":	2,
				"autoball.support_u":	1300,
				"autoball.hold_u":	320,
				"follow.goal_tolerance_u":	25,
				"follow.skip_ahead_u":	300,
				"follow.skip_probe_width":	0.5,
				"follow.skip_probe_tall":	false,
				"avoid.enabled":	true,
				"avoid.interval_s":	0.5,
				"follow.landing_check":	true,
				"prop_detour.enabled":	true,
				"prop_detour.interval_s":	0.25,
				"funnel.turns":	"portal",
				"funnel.heading_threshold_deg":	180,
				"funnel.span":	true,
				"funnel.margin_u":	4,
				"corridor.nodes":	2048,
				"corridor.polygons":	256,
				"corridor.shortcut_radii":	30,
				"corridor.optimise_topology":	true,
				"crowd.anticipate_turns":	true,
				"crowd.avoidance":	true,
				"crowd.separation":	false,
				"crowd.optimise_visibility":	true,
				"crowd.optimise_topology":	true,
				"crowd.avoidance_quality":	3,
				"crowd.velocity_bias":	0.5,
				"crowd.acceleration_per_s":	2.286,
				"crowd.neighbour_radii":	12,
				"crowd.shortcut_radii":	30,
				"crowd.separation_weight":	2,
				"crowd.interval_s":	0.05,
				"grid.plan":	true,
				"grid.clearance":	false,
				"grid.live":	false,
				"rally.look_ahead_u":	400,
				"rally.look_ahead_s":	0.35,
				"rally.edge_margin_u":	32,
				"rally.speed_factor":	1,
				"rally.min_speed_u_per_s":	280,
				"rally.max_speed_u_per_s":	5000,
				"rally.throttle_below_u_per_s":	55,
				"rally.brake_above_u_per_s":	95,
				"rally.probes":	true,
				"rally.overtake":	true,
				"rally.ghost_look_ahead_u":	300,
				"rally.ghost_look_ahead_s":	0.9,
				"rally.ghost_speed_change_u_per_s2":	220,
				"recovery.enabled":	true,
				"recovery.stuck_u":	25,
				"recovery.stuck_s":	0.55,
				"recovery.reverse_s":	0.8,
				"recovery.off_route_u":	260,
				"recovery.rejoin_s":	3.5,
				"recovery.reset_moves":	true,
				"autoball.hold_u_per_s":	280,
				"autoball.coast_deg":	75,
				"autoball.coast_u_per_s":	1100,
				"autoball.stuck_u_per_s":	70,
				"autoball.stuck_s":	1.2,
				"autoball.reverse_s":	1,
				"autoball.reverse_deg":	50,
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
				"ledge_walk_off.enabled":	true,
				"ledge_walk_off.range_u":	50,
				"ledge_walk_off.repeat_s":	2,
				"ledge_walk_off.repeat_u":	8,
				"ledge_walk_off.repeats":	3,
				"disc.acceleration_u_per_s2":	0,
				"disc.turn_deg_per_s":	720,
				"car.mass_kg":	1400,
				"car.grip_u_per_s2":	750,
				"car.sliding_grip_ratio":	0.667,
				"car.launch_u_per_s2":	500,
				"car.power_u2_per_s3":	160000,
				"car.drag_per_s":	0.045,
				"car.rolling_u_per_s2":	20,
				"car.braking_u_per_s2":	550,
				"car.reverse_under_u_per_s":	40,
				"car.reverse_top_u_per_s":	400,
				"car.wheelbase_u":	62,
				"car.lock_deg":	20,
				"car.steer_deg_per_s":	75,
				"car.steer_halved_u_per_s":	800,
				"car.unsteer_deg_per_s":	90,
				"car.turbo_factor":	4.5,
				"car.turbo_max_s":	10,
				"car.fuel":	true,
				"car.fuel_per_s":	0.5,
				"car.bot_fuel_ratio":	0.1,
				"car.restitution":	0.2,
				"car.scrape_friction":	0.25,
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
}','0.2.0','6e470cde45a36cab',4);
CREATE TABLE shard (number INTEGER NOT NULL, count INTEGER NOT NULL);
INSERT INTO "shard" VALUES(1,1);
CREATE TABLE stages (map_id INTEGER PRIMARY KEY, hash TEXT NOT NULL);
INSERT INTO "stages" VALUES(1,'f7ba0df16c8e0375');
CREATE TABLE stopping (looks INTEGER NOT NULL);
INSERT INTO "stopping" VALUES(1);
CREATE TABLE tasks (map_id INTEGER PRIMARY KEY, hash TEXT NOT NULL, made_up_walls INTEGER NOT NULL);
INSERT INTO "tasks" VALUES(1,'c5da3438cebf1b26',0);
CREATE TABLE warnings (warning_id INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE INDEX events_by_match ON events (match_id);
CREATE VIEW run_list AS SELECT scenario, version, build, planned_matches FROM run;
CREATE VIEW map_list AS SELECT name AS map, hash, geometry, hazards_known, spawns_derived, closed_links FROM maps;
CREATE VIEW match_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat, tier, seed, bots, ticks, bot_ticks, digest FROM matches JOIN arms USING (arm_id) JOIN maps USING (map_id);
CREATE VIEW metric_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat, metrics.name AS metric, value, (hazards_known OR metrics.name <> 'fall_deaths') AS modelled FROM match_values JOIN matches USING (match_id) JOIN arms USING (arm_id) JOIN maps USING (map_id) JOIN metrics USING (metric_id);
CREATE VIEW event_list AS SELECT event_id, match_id, arm, map, time_s, bot, kind, x, y, z, area, cause, blocker, goal_x, goal_y, goal_z, value FROM events JOIN match_list USING (match_id);
CREATE VIEW plugin_list AS SELECT label, name, version, hash, file, kind FROM plugins;
COMMIT;
