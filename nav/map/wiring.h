/* The entities of a Source map that fire outputs or take inputs, and the outputs that join them. */
#ifndef NS_MAP_WIRING_H
#define NS_MAP_WIRING_H

#include "nav/space/world.h"

enum { NS_NO_INDEX = -1, NS_BOTH_TEAMS = 3 };

typedef enum NsIoKind {
    NS_IO_DOOR, /* a lift or a train too */
    NS_IO_BREAKABLE,
    NS_IO_BRUSH, /* solid while it is enabled */
    NS_IO_NAV_BLOCKER,
    NS_IO_HURT,
    NS_IO_TELEPORT,
    NS_IO_PUSH,
    /* These do nothing but fire outputs. */
    NS_IO_TRIGGER,
    NS_IO_BUTTON,
    NS_IO_RELAY,
    NS_IO_AUTO,
    NS_IO_TIMER,
} NsIoKind;

typedef enum NsIoEvent {
    NS_ON_SPAWN,
    NS_ON_TRIGGER,
    NS_ON_OPEN,
    NS_ON_FULLY_OPEN,
    NS_ON_CLOSE,
    NS_ON_FULLY_CLOSED,
    NS_ON_BREAK,
    NS_ON_START_TOUCH,
    NS_ON_START_TOUCH_ALL,
    NS_ON_END_TOUCH,
    NS_ON_END_TOUCH_ALL,
} NsIoEvent;

typedef enum NsIoInput {
    NS_INPUT_OPEN, /* a train goes forward, and back for a close */
    NS_INPUT_CLOSE,
    NS_INPUT_TOGGLE,
    NS_INPUT_ENABLE, /* which also unlocks */
    NS_INPUT_DISABLE,
    NS_INPUT_TRIGGER,
    NS_INPUT_BREAK,
    NS_INPUT_KILL,
    NS_INPUT_STOP,
} NsIoInput;

typedef struct NsOutput {
    NsIoEvent event;
    int target;
    NsIoInput input;
    float delay_s;
    int times; /* 0 for no limit */
} NsOutput;

typedef struct NsIoEntity {
    NsIoKind kind;
    const char *name;
    int door, mover, trigger; /* what it is among the map's, or NS_NO_INDEX */
    int first_output, output_count;
    unsigned inputs;      /* a bit for each that can get to it in a match of bots */
    unsigned teams;       /* a bit for each that it acts on */
    bool starts_disabled; /* or locked */
    bool feels_touch;     /* of a bot */
    bool toggles;         /* a touch also closes it */
    bool is_reversed;     /* a door that is "closed" where it has moved to */
    bool starts_moving;
    bool acts_once;
    bool refires_at_once; /* a relay that does not wait for its last output */
    bool has_landmark;
    float wait_s; /* before it closes, or can fire again; infinite for never */
    NsVolume volume;
    float damage_per_s, doubles_up_to_per_s;
    NsVec3 vector; /* a push's velocity, a teleporter's way out, or that less its landmark */
    NsVec3 facing; /* on the way out */
} NsIoEntity;

typedef struct NsWiring {
    NS_LIST(NsIoEntity) entities;
    NS_LIST(NsOutput) outputs;
} NsWiring;

static inline bool ns_io_gets(const NsIoEntity *entity, NsIoInput input)
{
    return (entity->inputs >> input & 1u) != 0;
}

static inline bool ns_io_is_trigger(const NsIoEntity *entity)
{
    return entity->kind >= NS_IO_HURT && entity->kind <= NS_IO_TRIGGER;
}

static inline bool ns_io_is_ever_enabled(const NsIoEntity *entity)
{
    return !entity->starts_disabled || ns_io_gets(entity, NS_INPUT_ENABLE) ||
           (entity->kind != NS_IO_DOOR && ns_io_gets(entity, NS_INPUT_TOGGLE));
}

/* Whether anything in a match of bots can set it off. */
static inline bool ns_io_acts(const NsIoEntity *entity)
{
    const bool is_called =
        ns_io_gets(entity, NS_INPUT_OPEN) || ns_io_gets(entity, NS_INPUT_CLOSE) ||
        ns_io_gets(entity, NS_INPUT_TRIGGER) || ns_io_gets(entity, NS_INPUT_BREAK) ||
        (entity->kind == NS_IO_DOOR && ns_io_gets(entity, NS_INPUT_TOGGLE));
    return ns_io_is_ever_enabled(entity) &&
           (is_called || entity->feels_touch || entity->starts_moving ||
            entity->kind == NS_IO_AUTO || entity->kind == NS_IO_TIMER);
}

#endif
