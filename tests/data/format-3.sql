-- A race as format 3 stores it. Every later version must open it. Never edit or regenerate it.
PRAGMA application_id = 1853060976;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE arm_meshes (map_id INTEGER NOT NULL, arm_id INTEGER NOT NULL, mesh INTEGER NOT NULL);
INSERT INTO "arm_meshes" VALUES(1,1,0);
INSERT INTO "arm_meshes" VALUES(1,2,1);
CREATE TABLE arms (arm_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
INSERT INTO "arms" VALUES(1,'master');
INSERT INTO "arms" VALUES(2,'slow');
CREATE TABLE events (event_id INTEGER PRIMARY KEY, match_id INTEGER NOT NULL REFERENCES matches, time_s REAL NOT NULL, bot INTEGER, kind TEXT NOT NULL, x REAL, y REAL, z REAL, area INTEGER, cause TEXT, blocker TEXT, goal_x REAL, goal_y REAL, goal_z REAL, value REAL);
INSERT INTO "events" VALUES(1,1,2.898,0,'crash',1348.4,-51.04,0.03,0,'solid','wall',NULL,NULL,NULL,700.0);
INSERT INTO "events" VALUES(2,1,3.564,0,'recovery',1350.42,-57.73,0.03,0,'stuck_detect',NULL,1750.88,0.0,0.0,NULL);
INSERT INTO "events" VALUES(3,1,3.564,0,'stuck',1350.42,-57.73,0.03,0,'solid','wall',1750.88,0.0,0.0,NULL);
INSERT INTO "events" VALUES(4,1,3.996,0,'recovery',1350.42,-57.73,0.03,0,'reverse_unwind',NULL,1750.42,0.0,0.0,NULL);
INSERT INTO "events" VALUES(5,1,4.86,0,'recovery',1171.64,-66.34,0.03,0,'rejoin_route',NULL,1716.56,0.0,0.0,NULL);
INSERT INTO "events" VALUES(6,1,4.968,0,'recovery',1129.55,-74.24,0.03,0,'none',NULL,1674.98,0.0,0.0,NULL);
INSERT INTO "events" VALUES(7,1,6.984,0,'crash',1350.59,-24.09,0.03,0,'solid','wall',NULL,NULL,NULL,291.0);
INSERT INTO "events" VALUES(8,2,6.804,0,'recovery',1350.17,-15.22,0.03,0,'stuck_detect',NULL,1750.48,0.0,0.0,NULL);
INSERT INTO "events" VALUES(9,2,6.804,0,'stuck',1350.17,-15.22,0.03,0,'solid','wall',1750.48,0.0,0.0,NULL);
INSERT INTO "events" VALUES(10,3,2.808,0,'stall',1323.46,-56.59,0.03,0,'solid','wall',2508.0,0.0,100.0,2.376);
INSERT INTO "events" VALUES(11,3,2.844,0,'crash',1350.03,-56.36,0.03,0,'solid','wall',NULL,NULL,NULL,738.0);
INSERT INTO "events" VALUES(12,3,4.104,0,'recovery',1350.34,-63.06,0.03,0,'stuck_detect',NULL,1750.74,0.0,0.0,NULL);
INSERT INTO "events" VALUES(13,3,4.104,0,'stuck',1350.34,-63.06,0.03,0,'solid','wall',1750.74,0.0,0.0,NULL);
INSERT INTO "events" VALUES(14,3,4.536,0,'recovery',1350.34,-63.06,0.03,0,'reverse_unwind',NULL,1750.34,0.0,0.0,NULL);
INSERT INTO "events" VALUES(15,3,5.4,0,'recovery',1171.77,-74.84,0.03,0,'rejoin_route',NULL,1716.64,0.0,0.0,NULL);
INSERT INTO "events" VALUES(16,3,5.508,0,'recovery',1129.82,-83.49,0.03,0,'none',NULL,1675.22,0.0,0.0,NULL);
INSERT INTO "events" VALUES(17,4,6.912,0,'recovery',1350.16,-14.22,0.03,0,'stuck_detect',NULL,1750.48,0.0,0.0,NULL);
INSERT INTO "events" VALUES(18,4,6.912,0,'stuck',1350.16,-14.22,0.03,0,'solid','wall',1750.48,0.0,0.0,NULL);
CREATE TABLE ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, area INTEGER NOT NULL, corners BLOB NOT NULL);
CREATE TABLE lost_ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, other_mesh INTEGER NOT NULL, share REAL NOT NULL);
CREATE TABLE map_frames (map_id INTEGER PRIMARY KEY, unit_u REAL NOT NULL, y_up INTEGER NOT NULL, agent_height_u REAL NOT NULL);
INSERT INTO "map_frames" VALUES(1,1.0,0,44.0);
CREATE TABLE maps (map_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, hash TEXT NOT NULL, geometry TEXT NOT NULL, hazards_known INTEGER NOT NULL, spawns_derived INTEGER NOT NULL, closed_links INTEGER NOT NULL);
INSERT INTO "maps" VALUES(1,'box','434a995687606c7a','real',1,0,0);
CREATE TABLE match_values (match_id INTEGER NOT NULL REFERENCES matches, metric_id INTEGER NOT NULL REFERENCES metrics, value REAL NOT NULL, PRIMARY KEY (match_id, metric_id)) WITHOUT ROWID;
INSERT INTO "match_values" VALUES(1,1,1.0);
INSERT INTO "match_values" VALUES(1,2,1.0);
INSERT INTO "match_values" VALUES(1,3,0.0);
INSERT INTO "match_values" VALUES(1,4,0.0);
INSERT INTO "match_values" VALUES(1,5,0.0);
INSERT INTO "match_values" VALUES(1,6,0.0);
INSERT INTO "match_values" VALUES(1,7,0.1167);
INSERT INTO "match_values" VALUES(1,8,0.0);
INSERT INTO "match_values" VALUES(1,9,0.0);
INSERT INTO "match_values" VALUES(1,10,7.002);
INSERT INTO "match_values" VALUES(1,11,2.0);
INSERT INTO "match_values" VALUES(1,12,0.0);
INSERT INTO "match_values" VALUES(1,13,0.0);
INSERT INTO "match_values" VALUES(1,14,6.41506367636830106011e+01);
INSERT INTO "match_values" VALUES(1,15,1.0);
INSERT INTO "match_values" VALUES(1,16,0.0);
INSERT INTO "match_values" VALUES(2,1,1.0);
INSERT INTO "match_values" VALUES(2,2,1.0);
INSERT INTO "match_values" VALUES(2,3,0.0);
INSERT INTO "match_values" VALUES(2,4,0.0);
INSERT INTO "match_values" VALUES(2,5,0.0);
INSERT INTO "match_values" VALUES(2,6,0.0);
INSERT INTO "match_values" VALUES(2,7,0.1167);
INSERT INTO "match_values" VALUES(2,8,0.0);
INSERT INTO "match_values" VALUES(2,9,0.0);
INSERT INTO "match_values" VALUES(2,10,7.002);
INSERT INTO "match_values" VALUES(2,11,0.0);
INSERT INTO "match_values" VALUES(2,12,0.0);
INSERT INTO "match_values" VALUES(2,13,0.0);
INSERT INTO "match_values" VALUES(2,14,3.58561954985164419449e+01);
INSERT INTO "match_values" VALUES(2,15,1.0);
INSERT INTO "match_values" VALUES(2,16,0.0);
INSERT INTO "match_values" VALUES(3,1,1.0);
INSERT INTO "match_values" VALUES(3,2,1.0);
INSERT INTO "match_values" VALUES(3,3,2.376);
INSERT INTO "match_values" VALUES(3,4,1.0);
INSERT INTO "match_values" VALUES(3,5,0.0);
INSERT INTO "match_values" VALUES(3,6,0.0);
INSERT INTO "match_values" VALUES(3,7,0.1167);
INSERT INTO "match_values" VALUES(3,8,0.0);
INSERT INTO "match_values" VALUES(3,9,0.0);
INSERT INTO "match_values" VALUES(3,10,7.002);
INSERT INTO "match_values" VALUES(3,11,1.0);
INSERT INTO "match_values" VALUES(3,12,0.0);
INSERT INTO "match_values" VALUES(3,13,0.0);
INSERT INTO "match_values" VALUES(3,14,6.91484561285200385319e+01);
INSERT INTO "match_values" VALUES(3,15,1.0);
INSERT INTO "match_values" VALUES(3,16,0.0);
INSERT INTO "match_values" VALUES(4,1,1.0);
INSERT INTO "match_values" VALUES(4,2,1.0);
INSERT INTO "match_values" VALUES(4,3,0.0);
INSERT INTO "match_values" VALUES(4,4,0.0);
INSERT INTO "match_values" VALUES(4,5,0.0);
INSERT INTO "match_values" VALUES(4,6,0.0);
INSERT INTO "match_values" VALUES(4,7,0.1167);
INSERT INTO "match_values" VALUES(4,8,0.0);
INSERT INTO "match_values" VALUES(4,9,0.0);
INSERT INTO "match_values" VALUES(4,10,7.002);
INSERT INTO "match_values" VALUES(4,11,0.0);
INSERT INTO "match_values" VALUES(4,12,0.0);
INSERT INTO "match_values" VALUES(4,13,0.0);
INSERT INTO "match_values" VALUES(4,14,3.48621214241325674257e+01);
INSERT INTO "match_values" VALUES(4,15,1.0);
INSERT INTO "match_values" VALUES(4,16,0.0);
CREATE TABLE matches (match_id INTEGER PRIMARY KEY, arm_id INTEGER NOT NULL REFERENCES arms, map_id INTEGER NOT NULL REFERENCES maps, spawn INTEGER NOT NULL, repeat INTEGER NOT NULL, tier INTEGER, seed INTEGER, bots INTEGER, ticks INTEGER, bot_ticks INTEGER, digest TEXT, UNIQUE (map_id, spawn, repeat, arm_id));
INSERT INTO "matches" VALUES(1,1,1,0,0,0,1979359757846966,1,389,389,'cd075761e3b0c122');
INSERT INTO "matches" VALUES(2,2,1,0,0,0,1979359757846966,1,389,389,'0861002eb96003b3');
INSERT INTO "matches" VALUES(3,1,1,0,1,1,533638716029426,1,389,389,'99a67e8dc9a1b208');
INSERT INTO "matches" VALUES(4,2,1,0,1,1,533638716029426,1,389,389,'a6cb3378f29325ab');
CREATE TABLE metrics (metric_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, sense INTEGER NOT NULL);
INSERT INTO "metrics" VALUES(1,'stuck',-1);
INSERT INTO "metrics" VALUES(2,'stuck_episodes',-1);
INSERT INTO "metrics" VALUES(3,'stalled_s',-1);
INSERT INTO "metrics" VALUES(4,'stalls',0);
INSERT INTO "metrics" VALUES(5,'fall_deaths',-1);
INSERT INTO "metrics" VALUES(6,'shoves',0);
INSERT INTO "metrics" VALUES(7,'bot_minutes',0);
INSERT INTO "metrics" VALUES(8,'laps',1);
INSERT INTO "metrics" VALUES(9,'finishes',1);
INSERT INTO "metrics" VALUES(10,'mean_lap_s',-1);
INSERT INTO "metrics" VALUES(11,'crashes',-1);
INSERT INTO "metrics" VALUES(12,'car_hits',-1);
INSERT INTO "metrics" VALUES(13,'out_of_fuel',-1);
INSERT INTO "metrics" VALUES(14,'mean_deviation_u',0);
INSERT INTO "metrics" VALUES(15,'recoveries',-1);
INSERT INTO "metrics" VALUES(16,'resets',-1);
CREATE TABLE outlines (map_id INTEGER NOT NULL, kind INTEGER NOT NULL, corners BLOB NOT NULL);
INSERT INTO "outlines" VALUES(1,0,X'0000AF44000002C40000C0410080BB44000002C40000C0410080BB44000006440000C0410000AF44000006440000C041');
INSERT INTO "outlines" VALUES(1,2,X'00401C45000061C40000C84200401D45000061C40000C84200401D45000061440000C84200401C45000061440000C842');
CREATE TABLE plugins (label TEXT NOT NULL, name TEXT NOT NULL, version TEXT NOT NULL, hash TEXT NOT NULL, file TEXT NOT NULL, kind TEXT NOT NULL, on_foot INTEGER NOT NULL);
CREATE TABLE routes (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, path_id INTEGER NOT NULL, points BLOB NOT NULL);
INSERT INTO "routes" VALUES(1,0,0,X'0000000000000000000000000000804300803B45000000000000000000008043');
INSERT INTO "routes" VALUES(1,1,0,X'0000000000000000000000000000C84300803B4500000000000000000000C843');
CREATE TABLE run (scenario TEXT NOT NULL, version TEXT NOT NULL, build TEXT NOT NULL, planned_matches INTEGER NOT NULL);
INSERT INTO "run" VALUES('{
	"seed":	1,
	"mode":	"race",
	"bots":	1,
	"seconds":	7,
	"maps":	[{
			"name":	"box",
			"file":	"box.json",
			"variant":	"short"
		}],
	"sweep":	{
		"spawns":	[0],
		"repeats":	2
	},
	"set":	{
		"follower":	"rally",
		"loadout.class":	0,
		"props.scatter":	0,
		"shoves.per_minute":	0,
		"shoves.speed_u_per_s":	250,
		"body.collide":	true,
		"combat.hit_chance":	0.5,
		"combat.accurate_range_u":	400,
		"body.kind":	"car",
		"trips.limit":	0,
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
				"follower":	"rally",
				"body.collide":	true,
				"reseed":	0,
				"body.kind":	"car",
				"chase.priority":	10,
				"chase.max_distance_cells":	100,
				"chase.return_priority":	0,
				"chase.wall_friction":	0.2,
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
			"name":	"slow",
			"set":	{
				"follower":	"rally",
				"body.collide":	true,
				"reseed":	0,
				"body.kind":	"car",
				"chase.priority":	10,
				"chase.max_distance_cells":	100,
				"chase.return_priority":	0,
				"chase.wall_friction":	0.2,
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
			},
			"mesh":	{
				"box":	"slow.json"
			}
		}],
	"profile":	{
		"description":	"Q3Rally. The tick, gravity, and the car''s width, height and mass are the game''s. Our estimates: think_ticks, step_u, ground_normal_z_min, pushable_kg and normal_u_per_s, which only sizes the referee''s spot. A car takes its handling from the car.* settings, and has no use for the rest.",
		"console":	"quake3",
		"physics":	{
			"tick_s":	0.018,
			"think_ticks":	6,
			"freeze_s":	0,
			"respawn_s":	2,
			"gravity_u_per_s2":	612.5,
			"friction_per_s":	6,
			"stop_speed_u_per_s":	100,
			"acceleration_per_s":	10,
			"air_wish_max_u_per_s":	0,
			"backward_factor":	1,
			"crouch_factor":	1,
			"speed_floor_u_per_s":	0,
			"ladder_speed_u_per_s":	200,
			"safe_landing_u_per_s":	100000,
			"landing_damage_s_per_u":	0,
			"half_width_u":	25,
			"step_u":	14,
			"death_drop_u":	65536,
			"ground_normal_z_min":	0.7,
			"jump_slow_per_s":	0,
			"jump_slow_floor_u_per_s":	0,
			"mass_kg":	1400,
			"pushable_kg":	0,
			"ghost_speed_factor":	1,
			"damage_scale":	1
		},
		"classes":	[{
				"name":	"Car",
				"height_u":	44,
				"crouch_height_u":	44,
				"eye_u":	30,
				"crouch_eye_u":	30,
				"jump_u_per_s":	150,
				"air_crouch_lift_u":	0,
				"max_jump_u":	15,
				"jump_slow_s":	0,
				"normal_u_per_s":	750,
				"sprint_u_per_s":	750,
				"run_u_per_s":	750,
				"sprint_s":	0,
				"health":	100
			}],
		"weapons":	[{
				"name":	"None",
				"tier":	0,
				"damage":	0,
				"pellets":	1,
				"shot_s":	1,
				"clip":	1,
				"reload_s":	0,
				"speed_factor":	1,
				"range_factor":	1,
				"exposure_cost":	0,
				"seclusion_cost":	0
			}]
	}
}','0.1.0','383ca7a1299f125c',4);
CREATE TABLE shard (number INTEGER NOT NULL, count INTEGER NOT NULL);
INSERT INTO "shard" VALUES(1,1);
CREATE TABLE stages (map_id INTEGER PRIMARY KEY, hash TEXT NOT NULL);
CREATE TABLE stopping (looks INTEGER NOT NULL);
INSERT INTO "stopping" VALUES(1);
CREATE TABLE warnings (warning_id INTEGER PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "warnings" VALUES(1,'box: not raced, being the same as a variant that is: medium, long.');
INSERT INTO "warnings" VALUES(2,'box: not raced, having neither nodes nor ghosts (see navsweep map check): short-reversed, medium-reversed, long-reversed.');
CREATE INDEX events_by_match ON events (match_id);
CREATE VIEW run_list AS SELECT scenario, version, build, planned_matches FROM run;
CREATE VIEW plugin_list AS SELECT label, name, version, hash, file, kind FROM plugins;
CREATE VIEW map_list AS SELECT name AS map, hash, geometry, hazards_known, spawns_derived, closed_links FROM maps;
CREATE VIEW match_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat, tier, seed, bots, ticks, bot_ticks, digest FROM matches JOIN arms USING (arm_id) JOIN maps USING (map_id);
CREATE VIEW metric_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat, metrics.name AS metric, value, (hazards_known OR metrics.name <> 'fall_deaths') AS modelled FROM match_values JOIN matches USING (match_id) JOIN arms USING (arm_id) JOIN maps USING (map_id) JOIN metrics USING (metric_id);
CREATE VIEW event_list AS SELECT event_id, match_id, arm, map, time_s, bot, kind, x, y, z, area, cause, blocker, goal_x, goal_y, goal_z, value FROM events JOIN match_list USING (match_id);
COMMIT;
