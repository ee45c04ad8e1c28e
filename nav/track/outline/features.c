#include "nav/track/outline/features.h"

#include "nav/base/trig.h"
#include "nav/track/outline/cuts.h"

static const float SIGN_HALF_WIDTH_U = 8.0f;
enum { CIRCLE_CORNERS = 32 };

typedef struct Lister {
    NsFeatures *features;
    const NsMap *map;
    NsOutline *outlines; /* of the last feature */
} Lister;

#define TEXT(lister, ...) ns_arena_printf(&(lister)->features->arena, __VA_ARGS__)

/* The result lasts until the next is begun. */
static NsFeature *begin(Lister *lister, NsFeatureKind kind, const char *name, NsBox bounds,
                        int pieces)
{
    NsFeatures *features = lister->features;
    lister->outlines = NS_ARENA_NEW(&features->arena, NsOutline, pieces);
    NS_PUSH(features->list, ((NsFeature){.kind = kind,
                                         .name = name != NULL ? name : "",
                                         .detail = "",
                                         .bounds = bounds,
                                         .outlines = lister->outlines,
                                         .mover = NS_NO_MOVER}));
    return &features->list.items[features->list.count - 1];
}

static void add_cut(const Lister *lister, NsFeature *feature, NsCut cut, NsVec3 offset)
{
    if (cut.count < 3) {
        return;
    }
    NsVec3 *corners = NS_ARENA_NEW(&lister->features->arena, NsVec3, cut.count);
    for (int i = 0; i < cut.count; i++) {
        corners[i] = ns_at_height(ns_add(cut.corners[i], offset),
                                  i == 0 ? feature->bounds.max.z : feature->bounds.min.z);
    }
    lister->outlines[feature->outline_count++] = (NsOutline){feature->kind, corners, cut.count};
}

static void add_cuts(const Lister *lister, NsFeature *feature, const NsVolume *volume,
                     NsVec3 offset)
{
    for (int i = 0; i < ns_volume_piece_count(volume); i++) {
        add_cut(lister, feature, ns_cut_volume(&lister->map->world, volume, i), offset);
    }
}

static NsFeature *add_volume(Lister *lister, NsFeatureKind kind, const char *name,
                             const NsVolume *volume)
{
    NsFeature *feature = begin(lister, kind, name, volume->bounds, ns_volume_piece_count(volume));
    add_cuts(lister, feature, volume, ns_vec(0, 0, 0));
    return feature;
}

static NsFeature *add_sign(Lister *lister, NsFeatureKind kind, const char *name, NsVec3 foot,
                           float top_z)
{
    const NsVolume token = {.bounds = ns_box_grown(ns_box_between(foot, ns_at_height(foot, top_z)),
                                                   SIGN_HALF_WIDTH_U, 0.0f)};
    NsFeature *feature = add_volume(lister, kind, name, &token);
    feature->is_sign = true;
    return feature;
}

static void add_liquids_and_hazards(Lister *lister)
{
    const NsMap *map = lister->map;
    /* Lava and slime are among the hazards. */
    for (int i = 0; i < map->liquids.count; i++) {
        const NsLiquid *liquid = &map->liquids.items[i];
        if (liquid->kind == NS_WATER) {
            add_volume(lister, NS_FEATURE_WATER, liquid->name, &liquid->volume);
        }
    }
    for (int i = 0; i < map->hazards.count; i++) {
        const NsHazard *hazard = &map->hazards.items[i];
        add_volume(lister, hazard->damage_per_s < 0 ? NS_FEATURE_HEALING : NS_FEATURE_HAZARD,
                   hazard->name, &hazard->volume)
            ->detail = TEXT(lister, ": %g damage a second", (double)hazard->damage_per_s);
    }
}

static void add_props_and_doors(Lister *lister)
{
    const NsMap *map = lister->map;
    for (int i = 0; i < map->props.count; i++) {
        const NsProp *prop = &map->props.items[i];
        add_volume(lister, NS_FEATURE_PROP, prop->name,
                   &(NsVolume){.bounds = ns_box_moved(prop->hull, prop->position)})
            ->detail = TEXT(lister, ": %g kg", (double)prop->mass_kg);
    }
    for (int i = 0; i < map->doors.count; i++) {
        const NsDoor *door = &map->doors.items[i];
        const char *name = map->world.infos.items[door->leaves[0].first_solid].name;
        if (ns_door_swings(door)) {
            const NsVolume *open = &door->leaves[door->last_stage];
            NsFeature *feature = begin(lister, NS_FEATURE_OPEN_DOOR, name, door->leaves[0].bounds,
                                       ns_volume_piece_count(open));
            add_cuts(lister, feature, open, ns_vec(0, 0, 0));
            feature->detail = ", open";
        }
        add_volume(lister, NS_FEATURE_DOOR, name, &door->leaves[0])->detail =
            ns_door_swings(door)              ? ", closed"
            : door->kind == NS_DOOR_BREAKABLE ? ", which breaks"
                                              : ", which is switched";
    }
}

static void add_travel(Lister *lister, const NsMover *mover, const NsVolume *shape, NsVec3 from,
                       NsVec3 to)
{
    const NsBox start = ns_box_moved(mover->bounds, from);
    const NsBox end = ns_box_moved(mover->bounds, to);
    NsFeature *feature = begin(lister, NS_FEATURE_TRAVEL, mover->name, ns_box_union(start, end),
                               ns_volume_piece_count(shape));
    add_cuts(lister, feature, shape, to);
    feature->detail = ", where it goes";
}

static void add_mover(Lister *lister, int index)
{
    const NsMover *mover = &lister->map->movers.items[index];
    const NsVolume shape =
        mover->volume.solid_count > 0 ? mover->volume : (NsVolume){.bounds = mover->bounds};
    if (mover->kind == NS_MOVER_TRAIN) {
        const NsTrainCorner *corners = mover->corners;
        for (int i = 0; corners[i].next > i; i = corners[i].next) {
            add_travel(lister, mover, &shape, corners[i].offset, corners[corners[i].next].offset);
        }
    } else if (mover->kind == NS_MOVER_BOBBING) {
        add_travel(lister, mover, &shape, mover->rest, ns_add(mover->rest, mover->end));
        add_travel(lister, mover, &shape, mover->rest, ns_sub(mover->rest, mover->end));
    } else if (mover->kind != NS_MOVER_BUTTON) {
        add_travel(lister, mover, &shape, mover->rest, mover->end);
    }
    const NsFeatureKind kind = mover->kind == NS_MOVER_DOOR     ? NS_FEATURE_DOOR
                               : mover->kind == NS_MOVER_BUTTON ? NS_FEATURE_BUTTON
                                                                : NS_FEATURE_LIFT;
    NsFeature *feature = begin(lister, kind, mover->name, ns_box_moved(shape.bounds, mover->rest),
                               ns_volume_piece_count(&shape));
    add_cuts(lister, feature, &shape, mover->rest);
    feature->detail = ", at rest";
    feature->mover = index;
}

static void add_triggers(Lister *lister)
{
    const NsMap *map = lister->map;
    for (int i = 0; i < map->switches.count; i++) {
        const NsSwitch *fired = &map->switches.items[i];
        add_volume(lister, NS_FEATURE_SWITCH, fired->name, &fired->volume)->detail =
            fired->targets.count > 0 ? TEXT(lister, ", which fires %s",
                                            map->movers.items[fired->targets.items[0].mover].name)
                                     : "";
    }
    for (int i = 0; i < map->triggers.count; i++) {
        const NsTrigger *trigger = &map->triggers.items[i];
        NsFeature *feature = add_volume(
            lister, trigger->kind == NS_TRIGGER_PUSH ? NS_FEATURE_JUMP_PAD : NS_FEATURE_TELEPORTER,
            trigger->name, &trigger->volume);
        feature->has_arrow = true;
        feature->target = trigger->target;
    }
}

static void add_marker(Lister *lister, const NsMarker *marker)
{
    static const NsFeatureKind KINDS[] = {[NS_MARKER_GHOST] = NS_FEATURE_GHOST,
                                          [NS_MARKER_CAPTURE] = NS_FEATURE_CAPTURE,
                                          [NS_MARKER_GOAL] = NS_FEATURE_GOAL,
                                          [NS_MARKER_SPAWN] = NS_FEATURE_SPAWN,
                                          [NS_MARKER_JUGGERNAUT] = NS_FEATURE_JUGGERNAUT};
    static const char *const TEAMS[] = {"", ", team 0", ", team 1"};
    const NsVec3 at = marker->position;
    const NsFeatureKind kind = marker->kind != NS_MARKER_SPAWN || marker->team == NS_ANY_TEAM
                                   ? KINDS[marker->kind]
                                   : (NsFeatureKind)(NS_FEATURE_SPAWN_TEAM_0 + marker->team);
    NsFeature *feature = NULL;
    if (kind == NS_FEATURE_CAPTURE) {
        NsCut circle = {.count = CIRCLE_CORNERS};
        for (int i = 0; i < circle.count; i++) {
            circle.corners[i] =
                ns_scale(ns_direction(2 * M_PI * i / circle.count), marker->radius_u);
        }
        feature = begin(lister, kind, marker->place,
                        ns_box_grown(ns_box(at, at), marker->radius_u, 0.0f), 1);
        add_cut(lister, feature, circle, at);
    } else {
        feature = add_sign(lister, kind, marker->place, at, at.z);
    }
    feature->detail = TEAMS[marker->team + 1];
}

static void add_signs(Lister *lister)
{
    const NsMap *map = lister->map;
    for (int i = 0; i < map->mesh.ladders.count; i++) {
        const NsLadder *ladder = &map->mesh.ladders.items[i];
        add_sign(lister, NS_FEATURE_LADDER, "ladder",
                 ns_at_height(ladder->column, ladder->bottom.z), ladder->top.z);
    }
    for (int i = 0; i < map->items.count; i++) {
        const NsItem *item = &map->items.items[i];
        add_sign(lister, NS_FEATURE_ITEM, item->class.name, item->centre, item->centre.z);
    }
    for (int i = 0; i < map->markers.count; i++) {
        add_marker(lister, &map->markers.items[i]);
    }
}

static void add_checkpoints(Lister *lister, const NsCourse *course)
{
    for (int i = 0; i < course->checkpoint_count + course->twin_count; i++) {
        const int twin = i - course->checkpoint_count;
        const NsCheckpoint *checkpoint = twin < 0 ? &course->checkpoints[i] : &course->twins[twin];
        const bool ends_lap = twin == -1 || checkpoint->kind != NS_CHECKPOINT_PLAIN;
        const NsFeatureKind kind = ends_lap                      ? NS_FEATURE_FINISH
                                   : course->checkpoints_derived ? NS_FEATURE_DERIVED_CHECKPOINT
                                                                 : NS_FEATURE_CHECKPOINT;
        const int pieces = ns_volume_piece_count(&checkpoint->volume);
        NsFeature *feature =
            begin(lister, kind, checkpoint->place, checkpoint->volume.bounds, pieces);
        for (int piece = 0; piece < pieces; piece++) {
            add_cut(lister, feature, ns_cut_checkpoint(&lister->map->world, checkpoint, piece),
                    ns_vec(0, 0, 0));
        }
        if (kind == NS_FEATURE_CHECKPOINT) {
            feature->label = TEXT(lister, "C%d", checkpoint->number);
        }
    }
}

static void add_track(Lister *lister, const NsCourse *course)
{
    const NsTrack *track = &lister->map->track;
    for (int i = 0; i < track->fuel_zones.count; i++) {
        add_volume(lister, NS_FEATURE_FUEL, "fuel zone", &track->fuel_zones.items[i].volume);
    }
    for (int i = 0; i < track->pickups.count; i++) {
        const NsPickup *pickup = &track->pickups.items[i];
        const bool is_turbo = pickup->kind == NS_PICKUP_TURBO;
        add_sign(lister, is_turbo ? NS_FEATURE_TURBO : NS_FEATURE_FUEL,
                 TEXT(lister, "%g %s", (double)pickup->amount, is_turbo ? "s of turbo" : "fuel"),
                 pickup->position, pickup->position.z)
            ->detail = TEXT(lister, ", back after %g s", (double)pickup->respawn_s);
    }
    for (int i = 0; course == NULL && i < track->goals.count; i++) {
        const NsGoalMouth *goal = &track->goals.items[i];
        add_volume(lister, (NsFeatureKind)(NS_FEATURE_RED_GOAL + goal->team), goal->place,
                   &goal->volume);
    }
    if (course != NULL) {
        add_checkpoints(lister, course);
    }
}

NsFeatures ns_map_features(const NsMap *map, const NsCourse *course)
{
    NsFeatures features = {0};
    Lister lister = {&features, map, NULL};
    add_liquids_and_hazards(&lister);
    add_props_and_doors(&lister);
    for (int i = 0; i < map->movers.count; i++) {
        add_mover(&lister, i);
    }
    add_triggers(&lister);
    if (map->mesh.areas.count > 0) {
        add_signs(&lister);
    } else {
        add_track(&lister, course);
    }
    return features;
}

void ns_features_free(NsFeatures *features)
{
    free(features->list.items);
    ns_arena_free(&features->arena);
}
