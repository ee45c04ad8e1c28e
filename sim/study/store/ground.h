/* The outlines of a map's areas, or a track's routes, walls, checkpoints and goals, kept so that a
 * report needs only the database. */
#ifndef NS_STUDY_STORE_GROUND_H
#define NS_STUDY_STORE_GROUND_H

#include "nav/map/map.h"
#include "nav/track/course/course.h"
#include "sim/study/store/database.h"
#include "sim/study/store/results.h"

/* The map's frame and all its meshes. */
void ns_ground_write(NsDatabase *db, int map_id, const NsMap *map, const NsAgent *agent);

/* The frames and each arm's mesh; with `outlines`, the areas too. */
void ns_ground_load(NsResults *results, NsDatabase *db, bool outlines);

/* `course` may be NULL. */
void ns_stored_features_write(NsDatabase *db, int map_id, const NsMap *map, const NsCourse *course);

/* `courses` are by route set. An arena has none. */
void ns_stored_track_write(NsDatabase *db, int map_id, const NsMap *map, const NsCourse *courses,
                           int count);

/* Fills in the routes and outlines of `ground->mesh`. */
void ns_stored_track_load(NsDatabase *db, int map_id, NsArena *arena, NsGround *ground);

#endif
