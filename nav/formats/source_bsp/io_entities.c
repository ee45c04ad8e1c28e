/* The keys of the entities that fire outputs or take inputs. Their shapes are added later. */
#include "nav/formats/source_bsp/import.h"

enum { DOOR_REVERSED_ENDS = 1, DOOR_TOGGLES = 32, DOOR_TOUCH_OPENS = 1024, LOCKED = 2048 };
enum { BUTTON_TOUCH_PRESSES = 256, RELAY_ONCE = 1, RELAY_FAST = 2, WALL_STARTS_OFF = 1 };
enum { BREAKS_ONLY_ON_TRIGGER = 1, MATERIAL_UNBREAKABLE_GLASS = 7 };
enum { FOR_PLAYERS = 1, ONLY_IN_VEHICLES = 32, FOR_EVERYTHING = 64, NOT_FOR_BOTS = 4096 };

static const float TRIGGER_WAIT_S = 0.2f, BUTTON_WAIT_S = 1.0f, WAIT_MAX_S = 86400.0f;
static const float FIRST_ENGINE_TEAM = 2.0f;

/* A breakable that shrugs off smaller hits than this is proof against a bot's gun. */
static const float HIT_DAMAGE_MAX = 100.0f;

static const struct {
    const char *pattern;
    NsIoKind kind;
} CLASSES[] = {
    {"func_door*", NS_IO_DOOR},      {"prop_door_rotating*", NS_IO_DOOR},
    {"func_movelinear", NS_IO_DOOR}, {"func_breakable*", NS_IO_BREAKABLE},
    {"func_brush", NS_IO_BRUSH},     {"func_wall_toggle", NS_IO_BRUSH},
    {"func_button", NS_IO_BUTTON},   {"func_nav_blocker", NS_IO_NAV_BLOCKER},
    {"trigger_hurt", NS_IO_HURT},    {"trigger_teleport", NS_IO_TELEPORT},
    {"trigger_push", NS_IO_PUSH},    {"trigger_multiple", NS_IO_TRIGGER},
    {"trigger_once", NS_IO_TRIGGER}, {"logic_relay", NS_IO_RELAY},
    {"func_tracktrain", NS_IO_DOOR}, {"logic_auto", NS_IO_AUTO},
    {"logic_timer", NS_IO_TIMER},
};

static int kind_of(const NsEntity *entity)
{
    for (int i = 0; i < NS_COUNT_OF(CLASSES); i++) {
        if (ns_entity_is(entity, CLASSES[i].pattern)) {
            return (int)CLASSES[i].kind;
        }
    }
    return (ns_entity_is(entity, "prop_physics*") || ns_entity_is(entity, "prop_dynamic*")) &&
                   ns_entity_number(entity, "health", 0.0f) > 0.0f
               ? NS_IO_BREAKABLE
               : NS_NO_INDEX;
}

static float wait_of(const NsEntity *entity, const char *key, float absent_s, float zero_s)
{
    const float wait_s = ns_entity_number(entity, key, absent_s);
    return wait_s < 0.0f ? INFINITY : wait_s == 0.0f ? zero_s : ns_min(wait_s, WAIT_MAX_S);
}

static unsigned team_bit(float engine_team)
{
    return engine_team == FIRST_ENGINE_TEAM ? 1u : engine_team == FIRST_ENGINE_TEAM + 1 ? 2u : 0u;
}

bool ns_vbsp_acts_on_bots(const NsEntity *trigger)
{
    return ns_entity_has_flag(trigger, FOR_PLAYERS | FOR_EVERYTHING) &&
           !ns_entity_has_flag(trigger, ONLY_IN_VEHICLES | NOT_FOR_BOTS);
}

static void read_trigger(NsImport *import, const NsEntity *entity, NsIoEntity *io)
{
    const NsEntity *filter =
        ns_entity_named(&import->entities, ns_entity_text(entity, "filtername"));
    io->feels_touch = ns_vbsp_acts_on_bots(entity);
    io->acts_once = ns_entity_is(entity, "trigger_once");
    io->wait_s = wait_of(entity, "wait", TRIGGER_WAIT_S, TRIGGER_WAIT_S);
    if (filter == NULL || !io->feels_touch || !ns_import_spend(import, filter->field_count)) {
        return;
    }
    if (ns_entity_is(filter, "filter_activator_team") ||
        ns_entity_is(filter, "filter_activator_tfteam")) {
        io->teams = team_bit(
            ns_entity_number(filter, "filterteam", ns_entity_number(filter, "TeamNum", 0)));
        io->teams ^= ns_entity_number(filter, "Negated", 0.0f) != 0.0f ? NS_BOTH_TEAMS : 0u;
    } else {
        io->feels_touch = false;
        io->teams = 0;
    }
}

static void read_door(const NsEntity *entity, NsIoEntity *io)
{
    const bool is_brush_door = ns_entity_is(entity, "func_door*");
    io->starts_disabled = ns_entity_has_flag(entity, LOCKED);
    io->starts_moving =
        ns_entity_is(entity, "func_tracktrain") && ns_entity_number(entity, "speed", 0.0f) > 0.0f;
    io->feels_touch = is_brush_door && ns_entity_has_flag(entity, DOOR_TOUCH_OPENS);
    io->toggles = is_brush_door && ns_entity_has_flag(entity, DOOR_TOGGLES);
    io->is_reversed = is_brush_door && ns_entity_has_flag(entity, DOOR_REVERSED_ENDS);
    io->wait_s = io->toggles     ? INFINITY
                 : is_brush_door ? wait_of(entity, "wait", 0.0f, 0.0f)
                                 : wait_of(entity, "returndelay", -1.0f, 0.0f);
}

static bool takes_damage(const NsEntity *entity)
{
    return !ns_entity_is(entity, "func_breakable") ||
           ((ns_entity_number(entity, "health", 0.0f) > 0.0f ||
             ns_entity_number(entity, "propdata", 0.0f) > 0.0f) &&
            !ns_entity_has_flag(entity, BREAKS_ONLY_ON_TRIGGER) &&
            ns_entity_number(entity, "material", 0.0f) != MATERIAL_UNBREAKABLE_GLASS &&
            ns_entity_number(entity, "minhealthdmg", 0.0f) <= HIT_DAMAGE_MAX &&
            ns_entity_text(entity, "damagefilter")[0] == '\0');
}

static void read_keys(NsImport *import, const NsEntity *entity, NsIoEntity *io)
{
    io->starts_disabled = ns_entity_number(entity, "StartDisabled", 0.0f) != 0.0f;
    if (ns_io_is_trigger(io)) {
        read_trigger(import, entity, io);
    } else if (io->kind == NS_IO_DOOR) {
        read_door(entity, io);
    } else if (io->kind == NS_IO_BREAKABLE) {
        io->starts_disabled = false;
        io->feels_touch = takes_damage(entity);
    } else if (io->kind == NS_IO_BUTTON) {
        io->starts_disabled = ns_entity_has_flag(entity, LOCKED);
        io->feels_touch = ns_entity_has_flag(entity, BUTTON_TOUCH_PRESSES);
        io->wait_s = wait_of(entity, "wait", BUTTON_WAIT_S, BUTTON_WAIT_S);
    } else if (io->kind == NS_IO_NAV_BLOCKER) {
        const float team = ns_entity_number(entity, "teamToBlock", 0.0f);
        io->teams = team <= 0.0f ? NS_BOTH_TEAMS : team_bit(team);
    } else if (io->kind == NS_IO_RELAY) {
        io->acts_once = ns_entity_has_flag(entity, RELAY_ONCE);
        io->refires_at_once = ns_entity_has_flag(entity, RELAY_FAST);
    } else if (io->kind == NS_IO_TIMER) {
        io->wait_s = ns_entity_number(entity, "UseRandomTime", 0.0f) != 0.0f
                         ? (wait_of(entity, "LowerRandomBound", 0.0f, 0.0f) +
                            wait_of(entity, "UpperRandomBound", 0.0f, 0.0f)) /
                               2
                         : wait_of(entity, "RefireTime", 0.0f, 0.0f);
    } else if (ns_entity_is(entity, "func_wall_toggle")) {
        io->starts_disabled = ns_entity_has_flag(entity, WALL_STARTS_OFF);
    }
}

void ns_vbsp_add_io_entities(NsImport *import)
{
    NsWiring *wiring = &import->map->wiring;
    for (int i = 0; i < import->entities.count; i++) {
        const NsEntity *entity = &import->entities.items[i];
        const int kind = kind_of(entity);
        import->io_numbers[i] = kind != NS_NO_INDEX ? wiring->entities.count : NS_NO_INDEX;
        if (kind != NS_NO_INDEX) {
            NsIoEntity io = {.kind = (NsIoKind)kind,
                             .name = ns_import_entity_name(import, entity),
                             .door = NS_NO_INDEX,
                             .mover = NS_NO_INDEX,
                             .trigger = NS_NO_INDEX,
                             .teams = NS_BOTH_TEAMS,
                             .volume = {.bounds = ns_box_empty()}};
            ns_import_enter(import, entity);
            read_keys(import, entity, &io);
            NS_PUSH(wiring->entities, io);
        }
    }
}
