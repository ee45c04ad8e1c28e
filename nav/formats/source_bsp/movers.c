/* How doors, lifts, breakables and switched brushes move or vanish. */
#include "nav/formats/source_bsp/import.h"

#include "nav/formats/doors.h"

enum DoorFlag {
    DOOR_STARTS_OPEN = 1,
    DOOR_REVERSED = 2,
    DOOR_ONE_WAY = 16,
    DOOR_ROLLS = 64,
    DOOR_PITCHES = 128,
    DOOR_USE_OPENS = 256,
    DOOR_IGNORES_USE = 32768,
};

enum { PROP_DOOR_OPEN_BACK = 2, PROP_DOOR_AJAR = 3 };

/* How many times a door's shape may be placed or measured. */
enum { SHAPE_USES = 32, WIDTHS_TRIED_MAX = 6 };

static const float DEFAULT_SPEED = 100.0f; /* u or degrees a second */
static const float DEFAULT_SWING_DEGREES = 90.0f;
static const float TRAVEL_MAX_U = 32768.0f;

/* A bake goes round a breakable that is any stronger. */
static const float FRAIL_HEALTH_MAX = 1000.0f;

static const float FLOOR_LENGTH_MIN_U = 32.0f, PLANK_HEIGHT_MAX_U = 18.0f;
static const float LIFT_WIDTH_MIN_U = 64.0f;

bool ns_vbsp_is_mover(const NsImport *import, const NsEntity *entity)
{
    const NsIoEntity *io = ns_import_io(import, entity);
    return io != NULL && (io->kind == NS_IO_DOOR || io->kind == NS_IO_BREAKABLE ||
                          (io->kind == NS_IO_BRUSH && io->inputs != 0 &&
                           ns_entity_number(entity, "Solidity", 0.0f) == 0.0f));
}

static NsVec3 size_at(const NsShape *shape, const NsPose *pose)
{
    const NsBox bounds = ns_shape_bounds(shape, pose);
    return ns_sub(bounds.max, bounds.min);
}

/* A pane on the slant has wide bounds, so it is also measured across its upright faces. */
static float least_width_u(const NsShape *shape, const NsPose *pose, NsVec3 size)
{
    float width_u = ns_min(size.x, size.y);
    for (int i = 0, tried = 0; i < shape->planes.count && tried < WIDTHS_TRIED_MAX; i++) {
        const NsVec3 across = ns_pose_direction(pose, shape->planes.items[i].normal);
        if (fabsf(across.z) < 0.1f && across.x > 0.0f && across.y != 0.0f) {
            NsPose facing = {0};
            for (int k = 0; k < 3; k++) {
                const NsVec3 axis = pose->axes[k];
                facing.axes[k] = ns_vec(ns_dot(across, axis), ns_cross_2d(across, axis), axis.z);
            }
            width_u = ns_min(width_u, size_at(shape, &facing).x);
            tried++;
        }
    }
    return width_u;
}

/* A func_movelinear or a func_tracktrain. */
static bool is_on_rails(const NsEntity *entity)
{
    return ns_entity_is(entity, "func_movelinear") || ns_entity_is(entity, "func_tracktrain");
}

static bool rises(NsVec3 slide)
{
    return fabsf(slide.z) > ns_length(ns_flattened(slide));
}

/* A hatch, a plank, a squat crate or a lift. */
static bool is_floor(const NsShape *shape, const NsPose *pose, NsVec3 size, NsVec3 slide)
{
    const float width_u = least_width_u(shape, pose, size);
    return (size.z < width_u && ns_max(size.x, size.y) >= FLOOR_LENGTH_MIN_U) ||
           (rises(slide) && width_u >= LIFT_WIDTH_MIN_U);
}

/* Whether a player could get through it, though a bot may not. A name is taken for a button. */
static bool is_for_players(const NsEntity *entity, const NsIoEntity *io)
{
    if (ns_entity_is(entity, "func_breakable*")) {
        return io->feels_touch && (ns_entity_is(entity, "func_breakable_surf") ||
                                   ns_entity_number(entity, "health", 0.0f) <= FRAIL_HEALTH_MAX);
    }
    const bool use_opens = ns_entity_is(entity, "func_door*")
                               ? ns_entity_has_flag(entity, DOOR_USE_OPENS)
                               : !ns_entity_has_flag(entity, DOOR_IGNORES_USE);
    return io->kind == NS_IO_DOOR && !is_on_rails(entity) && !io->starts_disabled &&
           (use_opens || io->feels_touch || ns_entity_text(entity, "targetname")[0] != '\0');
}

static NsVec3 slide_of(const NsEntity *entity, NsVec3 size)
{
    const NsVec3 way = ns_pose_turned(ns_vec(0, 0, 0), ns_entity_vector(entity, "movedir")).axes[0];
    const float own_u = ns_dot(ns_vec(fabsf(way.x), fabsf(way.y), fabsf(way.z)), size);
    const float given_u = ns_entity_number(entity, "MoveDistance", 0.0f);
    const float length_u = given_u > 0.0f ? given_u : own_u - ns_entity_number(entity, "lip", 0.0f);
    return ns_scale(way, ns_clamp(length_u, -TRAVEL_MAX_U, TRAVEL_MAX_U));
}

static float swing_degrees(const NsEntity *entity)
{
    const float degrees = ns_entity_number(entity, "distance", 0.0f);
    return degrees != 0.0f ? degrees : DEFAULT_SWING_DEGREES;
}

static void describe_brush_swing(const NsEntity *entity, NsDoorSpec *spec)
{
    const NsVec3 axis = ns_entity_has_flag(entity, DOOR_ROLLS)     ? ns_vec(0, 0, 1)
                        : ns_entity_has_flag(entity, DOOR_PITCHES) ? ns_vec(1, 0, 0)
                                                                   : ns_vec(0, 1, 0);
    const float sense = ns_entity_has_flag(entity, DOOR_REVERSED) ? -1.0f : 1.0f;
    spec->swing = ns_scale(axis, sense * swing_degrees(entity));
    spec->door.either_way = axis.y != 0.0f && !ns_entity_has_flag(entity, DOOR_ONE_WAY);
}

/* Forward takes the leaf towards the model's +x, whichever side its hinge is on. */
static void describe_prop_swing(const NsEntity *entity, NsDoorSpec *spec)
{
    const NsPose own = ns_pose_at(ns_vec(0.0f, 0.0f, 0.0f));
    const float forward = ns_box_centre(ns_shape_bounds(spec->shape, &own)).y > 0.0f ? -1.0f : 1.0f;
    const float start = ns_entity_number(entity, "spawnpos", 0.0f);
    const float only_way = ns_entity_number(entity, "opendir", 0.0f);
    const bool back =
        (start != 0.0f && start != PROP_DOOR_AJAR ? start : only_way) == PROP_DOOR_OPEN_BACK;
    spec->door.kind = NS_DOOR_PROP;
    spec->swing = ns_vec(0.0f, (back ? -forward : forward) * fabsf(swing_degrees(entity)), 0.0f);
    spec->door.either_way = only_way == 0.0f;
}

/* Returns how far it slides, if it does. */
static NsVec3 describe_door(const NsEntity *entity, NsVec3 size, NsDoorSpec *spec)
{
    const bool is_linear = is_on_rails(entity);
    const float speed = ns_entity_number(entity, "speed", 0.0f);
    NsDoor *door = &spec->door;
    NsVec3 slide = {0};
    if (ns_entity_is(entity, "prop_*")) {
        describe_prop_swing(entity, spec);
    } else if (ns_entity_is(entity, "func_door_rotating")) {
        describe_brush_swing(entity, spec);
    } else {
        slide = slide_of(entity, size);
    }
    door->opening_s = ns_length(ns_add(slide, spec->swing)) / (speed > 0 ? speed : DEFAULT_SPEED);
    door->starts_open = !is_linear && (ns_entity_has_flag(entity, DOOR_STARTS_OPEN) ||
                                       ns_entity_number(entity, "spawnpos", 0.0f) != 0.0f);
    door->damage = ns_max(
        ns_entity_number(entity, "BlockDamage", ns_entity_number(entity, "dmg", 0.0f)), 0.0f);
    door->crushes = is_linear || door->kind == NS_DOOR_PROP ||
                    ns_entity_number(entity, "forceclosed", 0.0f) != 0.0f ||
                    ns_entity_number(entity, "wait", 0.0f) < 0.0f;
    return slide;
}

/* One that is drawn part of the way along starts from the nearer end. */
static void place_linear(NsImport *import, const NsEntity *entity, NsMover *mover)
{
    const float share = ns_clamp(ns_entity_number(entity, "StartPosition", 0.0f), 0.0f, 1.0f);
    mover->rest = ns_scale(mover->end, -share);
    mover->end = ns_add(mover->rest, mover->end);
    mover->starts_at_end = share > 0.5f;
    if (share > 0.0f && share < 1.0f) {
        ns_import_note_unmodelled(import, entity, "it starts at the nearer end of its travel");
    }
}

static int add_slider(NsImport *import, const NsEntity *entity, const NsDoorSpec *spec,
                      NsVec3 slide, bool is_lift)
{
    NsMap *map = import->map;
    const NsIoEntity *io = ns_import_io(import, entity);
    const NsPose pose = ns_pose_turned(spec->origin, spec->degrees);
    const bool is_door = ns_entity_is(entity, "func_door");
    const NsSolidInfo info = {.kind = is_door && !is_lift ? NS_SOLID_SLIDING_DOOR : NS_SOLID_MOVER,
                              .in_mesh = spec->in_mesh && !spec->door.starts_open && !is_lift &&
                                         !ns_entity_is(entity, "func_tracktrain"),
                              .name = spec->name};
    const NsVolume volume = ns_world_add_shape(&map->world, 0, spec->shape, &pose, info);
    if (volume.solid_count == 0) {
        return NS_NO_INDEX;
    }
    NsMover mover = {.kind = is_lift ? NS_MOVER_LIFT : NS_MOVER_DOOR,
                     .name = spec->name,
                     .volume = volume,
                     .bounds = volume.bounds,
                     .end = slide,
                     .travel_s = spec->door.opening_s,
                     .wait_s = io->wait_s,
                     .damage = spec->door.damage,
                     .crushes = spec->door.crushes,
                     .is_wired = true,
                     .passes_probes = is_door,
                     .starts_at_end = spec->door.starts_open,
                     .trigger = ns_io_acts(io) ? volume.bounds : ns_box_empty(),
                     .leader = map->movers.count};
    if (ns_entity_is(entity, "func_tracktrain")) {
        ns_vbsp_lay_track(import, entity, &mover);
    } else if (!is_door) {
        place_linear(import, entity, &mover);
    }
    NS_PUSH(map->movers, mover);
    return mover.leader;
}

static bool stays_fixed(NsImport *import, const NsEntity *entity, const NsDoorSpec *spec,
                        bool lies_flat, NsVec3 size)
{
    const NsIoEntity *io = ns_import_io(import, entity);
    const bool is_called = ns_io_gets(io, NS_INPUT_KILL) || ns_io_gets(io, NS_INPUT_BREAK);
    if (io->kind == NS_IO_BREAKABLE && !is_called) {
        /* A bot does not attack what it walks on. */
        return !io->feels_touch || (lies_flat && size.z <= PLANK_HEIGHT_MAX_U);
    }
    if (io->kind != NS_IO_DOOR) {
        return false;
    }
    if (import->map->movers.count >= NS_MOVERS_MAX) {
        ns_import_note_unmodelled(import, entity, "it is past the limit of movers, and stays put");
        return true;
    }
    return !is_called && !ns_io_acts(io) &&
           (lies_flat || is_on_rails(entity) ||
            (spec->door.starts_open && !is_for_players(entity, io)));
}

bool ns_vbsp_add_mover(NsImport *import, const NsEntity *entity, const NsShape *shape, NsPose *pose)
{
    *pose = ns_import_pose(import, entity);
    if (!ns_import_spend_on_shape(import, shape, SHAPE_USES)) {
        return false;
    }
    const NsVec3 size = size_at(shape, pose);
    if (size.z < 0.0f) {
        return false;
    }
    NsIoEntity *io = ns_import_io(import, entity);
    NsDoorSpec spec = {.name = io->name,
                       .shape = shape,
                       .origin = pose->origin,
                       .degrees = ns_entity_vector(entity, "angles")};
    NsVec3 slide = {0};
    if (io->kind == NS_IO_DOOR) {
        slide = describe_door(entity, size, &spec);
    } else {
        const bool breaks = io->kind == NS_IO_BREAKABLE && io->feels_touch;
        spec.door = (NsDoor){.kind = breaks ? NS_DOOR_BREAKABLE : NS_DOOR_WALL,
                             .health = ns_entity_number(entity, "health", 0.0f),
                             .starts_open = io->starts_disabled};
    }
    const bool lies_flat = is_floor(shape, pose, size, slide);
    if (stays_fixed(import, entity, &spec, lies_flat, size)) {
        if (spec.door.starts_open) {
            *pose = ns_pose_turned(ns_add(spec.origin, slide), ns_add(spec.degrees, spec.swing));
        }
        return false;
    }
    const bool is_way_through = !lies_flat && is_for_players(entity, io);
    spec.in_mesh = !is_way_through && (lies_flat || io->kind != NS_IO_DOOR || !ns_io_acts(io));
    if (ns_entity_is(entity, "func_door") || is_on_rails(entity)) {
        const bool is_lift = lies_flat && rises(slide) && io->feels_touch && isfinite(io->wait_s) &&
                             !spec.door.starts_open;
        io->mover = add_slider(import, entity, &spec, slide, is_lift);
    } else {
        io->door = ns_map_add_door(import->map, &spec);
    }
    const NsDoorNumber number = {io->door, io->mover};
    if (io->door == NS_NO_INDEX && io->mover == NS_NO_INDEX) {
        return true;
    }
    if (is_way_through) {
        NS_PUSH(import->map->door_numbers, number);
    } else {
        NS_PUSH(import->later_doors, number);
    }
    import->gives_way[entity - import->entities.items] =
        is_way_through || io->inputs != 0 || ns_io_acts(io);
    return true;
}
