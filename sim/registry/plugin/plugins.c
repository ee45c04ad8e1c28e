#include "sim/registry/plugin/plugins.h"

#include "nav/base/file.h"
#include "nav/base/names.h"
#include "nav/base/shell.h"
#include "sim/registry/plugin/call.h"

/* A rule's actions are events of its name, which must not pass for these. */
static const char *const EVENT_KINDS[] = {
    "stuck",      "stall",       "no_progress", "fell_off",  "no_path", "fall_death",
    "kill",       "stranded",    "pickup",      "cover",     "capture", "respawn",
    "juggernaut", "arrival",     "timeout",     "catch",     "escape",  "shove",
    "crash",      "car_hit",     "recovery",    "lap",       "finish",  "role",
    "goal",       "out_of_fuel", "ball_lost",   "match_end", "episode", "missed_checkpoint",
    "death",      "position",    NULL};

typedef struct Loaded {
    NsLibrary library;
    const char *label;
    bool is_labelled; /* by the user */
} Loaded;

static Loaded loaded[NS_PLUGINS_MAX];
static int loaded_count;
static NsPlugin plugins[NS_PLUGINS_MAX];
static int plugin_count;
static void (*warn)(const char *text);
static NsArena arena; /* for as long as the process */

const NsPlugin *ns_plugin_at(int index)
{
    return index < plugin_count ? &plugins[index] : NULL;
}

const NsPlugin *ns_plugin_of_kind(bool is_follower, int index)
{
    for (int i = 0; i < plugin_count; i++) {
        if (plugins[i].library->is_follower == is_follower && index-- == 0) {
            return &plugins[i];
        }
    }
    return NULL;
}

void ns_plugins_on_warning(void (*handler)(const char *text))
{
    warn = handler;
}

void ns_plugins_warn(const char *text)
{
    if (warn != NULL) {
        warn(text);
    }
}

bool ns_plugin_is_used(const NsPlugin *plugin, const NsSettings *settings)
{
    return plugin->library->is_follower
               ? ns_follower_at((int)settings->values[NS_SET_FOLLOWER]) == &plugin->follower
               : settings->values[plugin->first_setting - 1] != 0;
}

static int find_metric(const char *name)
{
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        if (strcmp(ns_metric_at(i)->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static const char *metric_name(const NspPlugin *own, int counter)
{
    return ns_arena_printf(&arena, "%s_%s", own->name,
                           counter < 0 ? "actions" : own->counters[counter].name);
}

static bool is_label_taken(const char *label)
{
    bool taken = false;
    for (int i = 0; ns_arm_preset_at(i) != NULL; i++) {
        taken |= strcmp(ns_arm_preset_at(i)->name, label) == 0;
    }
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        taken |= strcmp(ns_follower_at(i)->module.name, label) == 0;
    }
    return taken;
}

static bool is_key_taken(const char *key, const NsSetting *earlier, int earlier_count)
{
    bool taken = false;
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        taken |= strcmp(ns_setting_at(i)->key, key) == 0;
    }
    for (int i = 0; i < earlier_count; i++) {
        taken |= strcmp(earlier[i].key, key) == 0;
    }
    return taken;
}

static bool declare_settings(const NsPlugin *plugin, NsModule *module, NsError *error)
{
    static const NsSettingType TYPES[] = {[NSP_NUMBER] = NS_SETTING_NUMBER,
                                          [NSP_INTEGER] = NS_SETTING_INTEGER,
                                          [NSP_SWITCH] = NS_SETTING_SWITCH};
    static const NspSetting SWITCH = {"enabled", NSP_SWITCH, 0, 0, 1, "Turns the plug-in on"};
    const NspPlugin *own = &plugin->library->own;
    NsSetting *settings = NS_ARENA_NEW(&arena, NsSetting, own->setting_count + 1);
    module->settings = settings;
    for (int i = plugin->library->is_follower ? 0 : -1; i < own->setting_count; i++) {
        const NspSetting *given = i < 0 ? &SWITCH : &own->settings[i];
        const char *key = ns_arena_printf(&arena, "%s.%s", plugin->label, given->name);
        if (is_key_taken(key, settings, module->setting_count)) {
            return NS_FAIL(error, "there is a setting %s already", key);
        }
        settings[module->setting_count++] = (NsSetting){
            key,          given->help, TYPES[given->type], i < 0 ? NS_SCOPE_ARM : NS_SCOPE_ANY,
            given->usual, given->low,  given->high,        "",
            NULL};
    }
    return ns_setting_at(NS_SETTINGS_MAX - module->setting_count) == NULL ||
           NS_FAIL(error, "with its settings there would be more than %d", NS_SETTINGS_MAX);
}

static bool is_of_another_build(const NspPlugin *own, int metric)
{
    for (int i = 0; i < plugin_count; i++) {
        const NsPlugin *other = &plugins[i];
        for (int k = -1; k < other->library->own.counter_count; k++) {
            if (metric == (k < 0 ? other->actions_metric : other->metrics[k])) {
                return strcmp(other->library->own.name, own->name) == 0;
            }
        }
    }
    return false;
}

/* They are neutral, as an arm without the plug-in counts none. */
static bool declare_metrics(const NsPlugin *plugin, NsModule *module, NsError *error)
{
    const NspPlugin *own = &plugin->library->own;
    NsMetric *metrics = NS_ARENA_NEW(&arena, NsMetric, own->counter_count + 1);
    const char *names[NS_PLUGIN_COUNTERS_MAX + 2] = {metric_name(own, -1)};
    module->metrics = metrics;
    for (int i = plugin->library->is_follower ? 0 : -1; i < own->counter_count; i++) {
        const char *name = metric_name(own, i);
        const int known = find_metric(name);
        if ((i >= 0 && ns_name_index(names, name) >= 0) ||
            (known >= 0 && !is_of_another_build(own, known))) {
            return NS_FAIL(error, "there is a metric %s already; rename the %s", name,
                           i < 0 ? "plug-in" : "counter");
        }
        names[i + 1] = name;
        if (known < 0) {
            metrics[module->metric_count++] = (NsMetric){
                name, NS_NEUTRAL, i < 0 ? "Times that the plug-in acted" : own->counters[i].help};
        }
    }
    return ns_metric_at(NS_METRICS_MAX - module->metric_count) == NULL ||
           NS_FAIL(error, "with its counters there would be more than %d metrics", NS_METRICS_MAX);
}

/* A new follower goes before all rules, and so moves their numbers. */
static void number_all(void)
{
    static const NsSettings ANY;
    for (int i = 0; i < plugin_count; i++) {
        NsPlugin *plugin = &plugins[i];
        const NsLibrary *library = plugin->library;
        plugin->first_setting =
            (int)((library->is_follower ? ns_settings_of(&ANY, &plugin->follower.module)
                                        : ns_settings_of(&ANY, &plugin->rule.module) + 1) -
                  ANY.values);
        plugin->actions_metric = find_metric(metric_name(&library->own, -1));
        for (int k = 0; k < library->own.counter_count; k++) {
            plugin->metrics[k] = find_metric(metric_name(&library->own, k));
        }
    }
}

static bool add(const NsLibrary *library, const char *label, NsError *error)
{
    const NspPlugin *own = &library->own;
    if (plugin_count == NS_PLUGINS_MAX) {
        return NS_FAIL(error, "the limit is %d plug-ins", NS_PLUGINS_MAX);
    }
    if (ns_name_index(EVENT_KINDS, own->name) >= 0) {
        return NS_FAIL(error, "its name, %s, is that of a kind of event; rename it", own->name);
    }
    if (is_label_taken(label)) {
        NsArena scratch = {0};
        ns_error_set(error, NS_FAULT_INPUT,
                     "there is an arm or a follower %s already; give --plugin OTHER=%s", label,
                     ns_shell_path(&scratch, library->path));
        ns_arena_free(&scratch);
        return false;
    }
    NsPlugin *plugin = &plugins[plugin_count];
    *plugin =
        (NsPlugin){.label = label, .library = library, .arm = {.name = label, .help = own->help}};
    NsModule module = {.name = library->is_follower ? label : own->name, .help = own->help};
    if (!declare_settings(plugin, &module, error) || !declare_metrics(plugin, &module, error)) {
        return false;
    }
    if (library->is_follower) {
        plugin->follower = ns_plugin_follower(own, module);
        plugin->arm.set[0] = (NsAssignment){"follower", label};
    } else {
        plugin->rule = ns_plugin_rule(own, module);
        plugin->arm.set[0] = (NsAssignment){module.settings[0].key, "true"};
    }
    plugin_count++;
    number_all();
    return true;
}

/* NAME for the first build without a label, and then NAME-2 and so on. */
static const char *usual_label(const char *name)
{
    int builds = 1;
    for (int i = 0; i < loaded_count; i++) {
        builds += !loaded[i].is_labelled && strcmp(loaded[i].library.own.name, name) == 0;
    }
    return builds == 1 ? name : ns_arena_printf(&arena, "%s-%d", name, builds);
}

bool ns_plugins_load(const char *argument, NsError *error)
{
    if (loaded_count == NS_PLUGINS_MAX) {
        return NS_FAIL(error, "%s: the limit is %d plug-ins", argument, NS_PLUGINS_MAX);
    }
    const size_t length = strcspn(argument, "=");
    const char *label = ns_arena_printf(&arena, "%.*s", (int)length, argument);
    Loaded *next = &loaded[loaded_count];
    next->is_labelled =
        argument[length] == '=' && !ns_is_regular_file(argument) && strchr(label, '/') == NULL;
    if (next->is_labelled && !ns_is_plugin_word(label)) {
        return NS_FAIL(error, "%s: an arm's name here is a letter and then letters, digits, _ or -",
                       argument);
    }
    const char *path = next->is_labelled ? argument + length + 1 : argument;
    if (!ns_library_open(&next->library, path, &arena, error)) {
        return false;
    }
    next->label = next->is_labelled ? label : usual_label(next->library.own.name);
    loaded_count++;
    return add(&next->library, next->label, error) || NS_FAIL_WITHIN(error, "%s", path);
}

typedef enum Likeness { UNLIKE, SAME_NAME, SAME_FILE, SAME_LABEL } Likeness;

static Likeness likeness(const Loaded *given, const NsPluginRecord *record)
{
    const NsLibrary *library = &given->library;
    return strcmp(library->own.name, record->name) != 0 ||
                   library->is_follower != record->is_follower
               ? UNLIKE
           : given->is_labelled && strcmp(given->label, record->label) == 0 ? SAME_LABEL
           : library->hash == record->hash                                  ? SAME_FILE
                                                                            : SAME_NAME;
}

/* A library that is clearly one record's is not taken for another build of the same name. */
static const NsLibrary *library_for(const NsPluginRecord *record, const NsPluginRecord *records,
                                    int count)
{
    const NsLibrary *best = NULL;
    Likeness best_likeness = UNLIKE;
    for (int i = 0; i < loaded_count; i++) {
        Likeness found = likeness(&loaded[i], record);
        for (int k = 0; k < count && found == SAME_NAME; k++) {
            found = likeness(&loaded[i], &records[k]) > SAME_NAME ? UNLIKE : found;
        }
        if (found > best_likeness || (found == SAME_NAME && found == best_likeness &&
                                      strcmp(loaded[i].label, record->label) == 0)) {
            best = &loaded[i].library;
            best_likeness = found;
        }
    }
    return best;
}

static const NsLibrary *absent_library(const NsPluginRecord *record)
{
    NsLibrary *library = NS_ARENA_NEW(&arena, NsLibrary, 1);
    *library = (NsLibrary){.path = ns_arena_printf(&arena, "%s", record->path),
                           .hash = record->hash,
                           .own = {.name = ns_arena_printf(&arena, "%s", record->name),
                                   .version = ns_arena_printf(&arena, "%s", record->version),
                                   .help = "A plug-in that is not loaded",
                                   .flags = record->on_foot ? NSP_ON_FOOT : 0,
                                   .after_think = ns_plugin_fail_as_absent,
                                   .think = ns_plugin_fail_as_absent},
                           .is_follower = record->is_follower,
                           .is_absent = true};
    return library;
}

bool ns_plugins_recall(const NsPluginRecord *records, int count, NsError *error)
{
    if (count == 0) {
        return true;
    }
    plugin_count = 0;
    for (int i = 0; i < count; i++) {
        const NsLibrary *library = library_for(&records[i], records, count);
        if (!add(library != NULL ? library : absent_library(&records[i]),
                 ns_arena_printf(&arena, "%s", records[i].label), error)) {
            return NS_FAIL_WITHIN(error, "the plug-in %s", records[i].label);
        }
    }
    for (int i = 0; i < loaded_count; i++) {
        bool is_placed = is_label_taken(loaded[i].label);
        for (int k = 0; k < count; k++) {
            is_placed |= plugins[k].library == &loaded[i].library;
        }
        if (!is_placed && !add(&loaded[i].library, loaded[i].label, error)) {
            return NS_FAIL_WITHIN(error, "%s", loaded[i].library.path);
        }
    }
    return true;
}
