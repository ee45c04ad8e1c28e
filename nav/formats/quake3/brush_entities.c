/* Entities that have a model: solids, hurt volumes, jump pads and teleporters. */
#include <strings.h>

#include "nav/formats/quake3/level.h"
#include "nav/formats/quake3/lumps.h"

static const float GRAVITY_U_PER_S2 = 800.0f;
static const float TELEPORT_EXIT_U_PER_S = 400.0f;
static const float HURTS_PER_S = 10.0f;
static const float FATAL_DAMAGE = 100000.0f;

enum { HURT_STARTS_OFF = 1, HURT_SLOW = 16, TELEPORT_SPECTATORS_ONLY = 1 };

typedef struct BrushEntity {
    const NsQ3Level *level;
    const NsEntity *entity;
    int model;
    NsVec3 origin;
    const char *name; /* "func_door *3" */
} BrushEntity;

static const NsEntity *target_of(const BrushEntity *self, const NsEntity *entity)
{
    return ns_entity_named(&self->level->entities, ns_entity_text(entity, "target"));
}

/* Returns whether any of it blocks. */
static bool add_model(const BrushEntity *self)
{
    const NsQ3Models *models = &self->level->models;
    const int before = self->level->map->world.infos.count;
    models->add(models->source, self->model, self->origin,
                (NsSolidInfo){.in_mesh = true, .name = self->name});
    return self->level->map->world.infos.count > before;
}

static NsVolume add_volume(const BrushEntity *self)
{
    return ns_q3_add_volume(self->level, (int)(self->entity - self->level->entities.items),
                            self->name);
}

static void add_hazard(const BrushEntity *self, float damage_per_s)
{
    const NsHazard hazard = {self->name, add_volume(self), .damage_per_s = damage_per_s};
    if (hazard.volume.solid_count > 0) {
        NS_PUSH(self->level->map->hazards, hazard);
    }
}

static NsVec3 feet_at(const NsEntity *entity)
{
    return ns_raised(ns_entity_vector(entity, "origin"), -NS_QUAKE3_ORIGIN_HEIGHT_U);
}

/* `pusher` is the pad itself, or the target_push that it fires. */
static void add_jump_pad(const BrushEntity *self, const NsEntity *pusher)
{
    const NsEntity *apex = target_of(self, pusher);
    NsTrigger pad = {.kind = NS_TRIGGER_PUSH, .name = self->name, .volume = add_volume(self)};
    if (pad.volume.solid_count == 0 || (apex == NULL && pusher == self->entity)) {
        return;
    }
    const NsVec3 start = pusher == self->entity ? ns_box_centre(pad.volume.bounds)
                                                : ns_entity_vector(pusher, "origin");
    if (apex == NULL) {
        pad.velocity =
            ns_scale(ns_entity_facing(pusher), ns_q3_number_or(pusher, "speed", 1000.0f));
        const float rise_s = ns_max(pad.velocity.z, 0.0f) / GRAVITY_U_PER_S2;
        pad.target = ns_raised(ns_along(start, ns_flattened(pad.velocity), rise_s),
                               pad.velocity.z * rise_s / 2);
    } else {
        const NsVec3 offset = ns_sub(ns_entity_vector(apex, "origin"), start);
        if (offset.z <= 0.0f) {
            return;
        }
        const float rise_s = sqrtf(2 * offset.z / GRAVITY_U_PER_S2);
        pad.velocity = ns_vec(offset.x / rise_s, offset.y / rise_s, GRAVITY_U_PER_S2 * rise_s);
        pad.target = feet_at(apex);
    }
    if (ns_in_range(pad.velocity) && ns_in_range(pad.target)) {
        NS_PUSH(self->level->map->triggers, pad);
    }
}

static void add_teleporter(const BrushEntity *self, const NsEntity *way_out)
{
    if (way_out == NULL || !ns_in_range(feet_at(way_out))) {
        return;
    }
    const NsTrigger teleporter = {NS_TRIGGER_TELEPORT,
                                  self->name,
                                  add_volume(self),
                                  ns_raised(feet_at(way_out), 1.0f),
                                  ns_scale(ns_entity_facing(way_out), TELEPORT_EXIT_U_PER_S),
                                  .kills = !self->level->source->for_cars};
    if (teleporter.volume.solid_count > 0) {
        NS_PUSH(self->level->map->triggers, teleporter);
    }
}

/* A trigger_multiple fires all that bear its target's name. The first that acts on a body counts.
 */
static void add_relay(const BrushEntity *self)
{
    const NsEntities *entities = &self->level->entities;
    const char *target = ns_entity_text(self->entity, "target");
    for (int i = 0; i < entities->count && target[0] != '\0'; i++) {
        const NsEntity *fired = &entities->items[i];
        if (strcasecmp(ns_entity_text(fired, "targetname"), target) != 0) {
            continue;
        }
        if (ns_entity_is(fired, "target_teleporter")) {
            add_teleporter(self, target_of(self, fired));
        } else if (ns_entity_is(fired, "target_push")) {
            add_jump_pad(self, fired);
        } else if (ns_entity_is(fired, "target_kill")) {
            add_hazard(self, FATAL_DAMAGE * HURTS_PER_S);
        } else {
            continue;
        }
        return;
    }
}

static void add_trigger(const BrushEntity *self)
{
    const NsEntity *entity = self->entity;
    if (ns_entity_is(entity, "trigger_hurt") && !ns_entity_has_flag(entity, HURT_STARTS_OFF)) {
        const float damage = ns_clamp(ns_q3_number_or(entity, "dmg", 5.0f), 0.0f, FATAL_DAMAGE);
        add_hazard(self, damage * (ns_entity_has_flag(entity, HURT_SLOW) ? 1.0f : HURTS_PER_S));
    } else if (ns_entity_is(entity, "trigger_push")) {
        add_jump_pad(self, entity);
    } else if (ns_entity_is(entity, "trigger_teleport") &&
               !ns_entity_has_flag(entity, TELEPORT_SPECTATORS_ONLY)) {
        add_teleporter(self, target_of(self, entity));
    } else if (ns_entity_is(entity, "trigger_multiple")) {
        add_relay(self);
    }
}

static void report(const NsQ3Level *level, int movers)
{
    NsMap *map = level->map;
    int pads = 0;
    for (int i = 0; i < map->triggers.count; i++) {
        pads += map->triggers.items[i].kind == NS_TRIGGER_PUSH;
    }
    ns_map_add_count(map, NULL, "jump_pads", pads);
    ns_map_add_count(map, NULL, "teleporters", map->triggers.count - pads);
    ns_map_add_count(map, NULL, "still_movers", movers);
    if (movers > 0) {
        NS_MAP_WARN(map, "%s: solids that turn or swing stand still here; it has %d.", level->path,
                    movers);
    }
    const float gravity = level->entities.count > 0
                              ? ns_q3_number_or(level->entities.items, "gravity", GRAVITY_U_PER_S2)
                              : GRAVITY_U_PER_S2;
    if (gravity != GRAVITY_U_PER_S2) {
        NS_MAP_WARN(map,
                    "%s sets gravity to %g, but bots fall by their profile's, and jump pads are "
                    "aimed for %g.",
                    level->path, (double)gravity, (double)GRAVITY_U_PER_S2);
    }
}

bool ns_q3_add_brush_entities(const NsQ3Level *level, NsError *error)
{
    int movers = 0;
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        BrushEntity self = {level, entity, level->placings[i].model, level->placings[i].origin,
                            NULL};
        if (self.model == 0 || !ns_q3_is_in_game(level, entity)) {
            continue;
        }
        self.name = ns_q3_name(level, i);
        if (ns_entity_is(entity, "func_static")) {
            add_model(&self);
        } else if (ns_entity_is(entity, "func_rotating") || ns_entity_is(entity, "func_pendulum")) {
            movers += add_model(&self);
        } else if (ns_entity_is(entity, "trigger_*")) {
            add_trigger(&self);
        }
    }
    report(level, movers);
    return ns_q3_add_items(level, error) && ns_q3_add_movers(level, error);
}
