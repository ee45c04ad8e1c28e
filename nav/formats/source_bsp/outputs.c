/* Reads entities' outputs, keeps those that bear on a route, and finds which can fire. */
#include <string.h>
#include <strings.h>

#include "nav/formats/source_bsp/import.h"

enum { TARGET, INPUT, PARAMETER, DELAY, TIMES, FIELD_COUNT };
enum { UNKNOWN = -1, NAMES_PER_WORK = 32, ESCAPE = 0x1B };

static const float DELAY_MAX_S = 86400.0f, TIMES_MAX = 1e6f;

typedef struct Word {
    const char *text;
    int value;
} Word;

static const Word EVENTS[] = {{"OnMapSpawn", NS_ON_SPAWN},
                              {"OnNewGame", NS_ON_SPAWN},
                              {"OnMultiNewRound", NS_ON_SPAWN},
                              {"OnSpawn", NS_ON_SPAWN},
                              {"OnTrigger", NS_ON_TRIGGER},
                              {"OnTimer", NS_ON_TRIGGER},
                              {"OnPressed", NS_ON_TRIGGER},
                              {"OnIn", NS_ON_TRIGGER},
                              {"OnOpen", NS_ON_OPEN},
                              {"OnFullyOpen", NS_ON_FULLY_OPEN},
                              {"OnClose", NS_ON_CLOSE},
                              {"OnFullyClosed", NS_ON_FULLY_CLOSED},
                              {"OnBreak", NS_ON_BREAK},
                              {"OnStartTouch", NS_ON_START_TOUCH},
                              {"OnEndTouch", NS_ON_END_TOUCH},
                              {"OnStartTouchAll", NS_ON_START_TOUCH_ALL},
                              {"OnEndTouchAll", NS_ON_END_TOUCH_ALL},
                              {NULL, UNKNOWN}};

static const Word INPUTS[] = {{"Open", NS_INPUT_OPEN},
                              {"OpenAwayFrom", NS_INPUT_OPEN},
                              {"Close", NS_INPUT_CLOSE},
                              {"Toggle", NS_INPUT_TOGGLE},
                              {"Enable", NS_INPUT_ENABLE},
                              {"Unlock", NS_INPUT_ENABLE},
                              {"BlockNav", NS_INPUT_ENABLE},
                              {"Disable", NS_INPUT_DISABLE},
                              {"Lock", NS_INPUT_DISABLE},
                              {"UnblockNav", NS_INPUT_DISABLE},
                              {"Trigger", NS_INPUT_TRIGGER},
                              {"Press", NS_INPUT_TRIGGER},
                              {"FireTimer", NS_INPUT_TRIGGER},
                              {"Break", NS_INPUT_BREAK},
                              {"Shatter", NS_INPUT_BREAK},
                              {"StartForward", NS_INPUT_OPEN},
                              {"StartBackward", NS_INPUT_CLOSE},
                              {"Stop", NS_INPUT_STOP},
                              {"Kill", NS_INPUT_KILL},
                              {"KillHierarchy", NS_INPUT_KILL},
                              {NULL, UNKNOWN}};

/* Inputs that change only how a thing looks. */
static const Word LOOKS[] = {{"Color", 0},         {"Alpha", 0},        {"Skin", 0},
                             {"DisableShadow", 0}, {"EnableShadow", 0}, {NULL, UNKNOWN}};

/* Inputs that move a prop or a player, or change whether a prop is solid. */
static const Word UPSETS[] = {{"Kill", 0},         {"KillHierarchy", 0},   {"Break", 0},
                              {"EnableMotion", 0}, {"EnableCollision", 0}, {"DisableCollision", 0},
                              {"AddOutput", 0},    {"SetParent", 0},       {"SetHealth", 0},
                              {NULL, UNKNOWN}};

/* An output as it is written, for one of its targets. */
typedef struct Draft {
    const NsEntity *source;
    const char *key, *input;
    int from; /* among the wiring's entities, or NS_NO_INDEX */
    bool is_understood;
    NsOutput output;
} Draft;

typedef struct Reader {
    NsImport *import;
    NsWiring *wiring;
    const char **names; /* by the wiring's entities */
    NS_LIST(Draft) drafts;
} Reader;

static int value_of(const Word *words, const char *text)
{
    while (words->text != NULL && strcasecmp(words->text, text) != 0) {
        words++;
    }
    return words->value;
}

/* Fields that are missing are empty. */
static void split(NsArena *arena, const char *value, const char *fields[FIELD_COUNT])
{
    char *rest = (char *)ns_arena_printf(arena, "%s", value);
    const char separator[] = {strchr(value, ESCAPE) != NULL ? ESCAPE : ',', '\0'};
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = rest;
        rest += strcspn(rest, separator);
        if (*rest != '\0') {
            *rest++ = '\0';
        }
    }
}

static float number_in(const char *text, float max)
{
    const float value = strtof(text, NULL);
    return value > 0.0f ? ns_min(value, max) : 0.0f;
}

/* A star at the end stands for anything. */
static bool is_named(const char *name, const char *pattern)
{
    const size_t length = strcspn(pattern, "*");
    return name[0] != '\0' && strncasecmp(name, pattern, length + (pattern[length] != '*')) == 0;
}

static void note(const Reader *reader, const Draft *draft, const char *target)
{
    NsImport *import = reader->import;
    ns_import_note_unmodelled(import, draft->source,
                              ns_arena_printf(import->arena,
                                              "its %.40s does not send %.40s to %.80s", draft->key,
                                              draft->input, target));
}

static void note_if_upsetting(const Reader *reader, const Draft *draft, const char *target)
{
    const NsEntity *other = ns_entity_named(&reader->import->entities, target);
    const bool is_player = is_named("!activator", target) || is_named("!player", target);
    if (value_of(UPSETS, draft->input) != UNKNOWN &&
        (is_player || (other != NULL && ns_import_spend(reader->import, other->field_count) &&
                       ns_import_io(reader->import, other) == NULL &&
                       (ns_entity_is(other, "prop_*") || ns_vbsp_blocks_players(other))))) {
        note(reader, draft, target);
    }
}

static void read_output(Reader *reader, const NsEntity *entity, const NsEntityField *field)
{
    NsImport *import = reader->import;
    const char *fields[FIELD_COUNT];
    split(import->arena, field->value, fields);
    const int event = value_of(EVENTS, field->key);
    const int input = value_of(INPUTS, fields[INPUT]);
    if (fields[TARGET][0] == '\0' || fields[INPUT][0] == '\0') {
        if (event != UNKNOWN) {
            ns_import_note_unmodelled(
                import, entity,
                ns_arena_printf(import->arena, "its %s, \"%.60s\", lacks a target or an input",
                                field->key, field->value));
        }
        return;
    }
    Draft draft = {.source = entity,
                   .key = field->key,
                   .input = fields[INPUT],
                   .from = import->io_numbers[entity - import->entities.items]};
    draft.is_understood = draft.from != NS_NO_INDEX && event != UNKNOWN && input != UNKNOWN;
    if (draft.is_understood) {
        draft.output = (NsOutput){.event = (NsIoEvent)event,
                                  .input = (NsIoInput)input,
                                  .delay_s = number_in(fields[DELAY], DELAY_MAX_S),
                                  .times = (int)number_in(fields[TIMES], TIMES_MAX)};
    }
    note_if_upsetting(reader, &draft, fields[TARGET]);
    const int count = reader->wiring->entities.count;
    if (value_of(LOOKS, draft.input) != UNKNOWN ||
        !ns_import_spend(import, count / NAMES_PER_WORK)) {
        return;
    }
    const bool is_own = strcasecmp(fields[TARGET], "!self") == 0;
    for (int i = 0; i < count; i++) {
        if ((is_own ? i == draft.from : is_named(reader->names[i], fields[TARGET])) &&
            ns_import_spend(import, 1)) {
            draft.output.target = i;
            NS_PUSH(reader->drafts, draft);
        }
    }
}

/* Those that move, block or hurt, and those whose outputs lead to one. */
static bool *find_relevant(const Reader *reader)
{
    const NsWiring *wiring = reader->wiring;
    bool *relevant = NS_ARENA_NEW(reader->import->arena, bool, wiring->entities.count);
    for (int i = 0; i < wiring->entities.count; i++) {
        relevant[i] = wiring->entities.items[i].kind < NS_IO_TRIGGER;
    }
    for (bool is_news = true;
         is_news && ns_import_spend(reader->import, reader->drafts.count / NAMES_PER_WORK);) {
        is_news = false;
        for (int i = 0; i < reader->drafts.count; i++) {
            const Draft *draft = &reader->drafts.items[i];
            if (draft->from != NS_NO_INDEX && relevant[draft->output.target] &&
                !relevant[draft->from]) {
                is_news = relevant[draft->from] = true;
            }
        }
    }
    return relevant;
}

static void keep_relevant(const Reader *reader)
{
    NsWiring *wiring = reader->wiring;
    const bool *relevant = find_relevant(reader);
    for (int i = 0; i < reader->drafts.count && ns_import_ok(reader->import); i++) {
        const Draft *draft = &reader->drafts.items[i];
        if (!relevant[draft->output.target]) {
            continue;
        }
        if (draft->is_understood) {
            NsIoEntity *from = &wiring->entities.items[draft->from];
            from->first_output = wiring->outputs.count - from->output_count++;
            NS_PUSH(wiring->outputs, draft->output);
        } else {
            note(reader, draft, wiring->entities.items[draft->output.target].name);
        }
    }
}

static void find_inputs(NsImport *import, NsWiring *wiring)
{
    const int work = (wiring->entities.count + wiring->outputs.count) / NAMES_PER_WORK;
    for (bool is_news = true; is_news && ns_import_spend(import, work);) {
        is_news = false;
        for (int i = 0; i < wiring->entities.count; i++) {
            const NsIoEntity *from = &wiring->entities.items[i];
            for (int k = 0; k < from->output_count; k++) {
                const NsOutput *output = &wiring->outputs.items[from->first_output + k];
                NsIoEntity *to = &wiring->entities.items[output->target];
                if ((output->event == NS_ON_SPAWN || ns_io_acts(from)) &&
                    !ns_io_gets(to, output->input)) {
                    to->inputs |= 1u << output->input;
                    is_news = true;
                }
            }
        }
    }
}

void ns_vbsp_add_outputs(NsImport *import)
{
    Reader reader = {.import = import, .wiring = &import->map->wiring};
    reader.names = NS_ARENA_NEW(import->arena, const char *, reader.wiring->entities.count);
    for (int i = 0; i < import->entities.count; i++) {
        if (import->io_numbers[i] != NS_NO_INDEX) {
            reader.names[import->io_numbers[i]] =
                ns_entity_text(&import->entities.items[i], "targetname");
        }
    }
    for (int i = 0; i < import->entities.count; i++) {
        const NsEntity *entity = &import->entities.items[i];
        ns_import_enter(import, entity);
        for (int k = 0; k < entity->field_count && ns_import_ok(import); k++) {
            if (is_named(entity->fields[k].key, "On*") || is_named(entity->fields[k].key, "Out*")) {
                read_output(&reader, entity, &entity->fields[k]);
            }
        }
    }
    keep_relevant(&reader);
    find_inputs(import, reader.wiring);
    free(reader.drafts.items);
}
