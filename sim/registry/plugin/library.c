#include "sim/registry/plugin/library.h"

#include <ctype.h>
#include <dlfcn.h>
#include <fenv.h>

#include "nav/base/file.h"
#include "nav/base/hash.h"
#include "nav/base/unicode.h"
#include "sim/registry/plugin/guard.h"

static const char ENTRY[] = "navsweep_plugin";

/* The sizes in version 1, which every later one has at least. */
static const size_t PLUGIN_MIN_BYTES = offsetof(NspPlugin, trace) + sizeof(void (*)(void));
static const size_t SETTING_MIN_BYTES = offsetof(NspSetting, help) + sizeof(char *);
static const size_t COUNTER_MIN_BYTES = offsetof(NspCounter, help) + sizeof(char *);

bool ns_is_plugin_word(const char *text)
{
    if (text == NULL || !isalpha((unsigned char)text[0])) {
        return false;
    }
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '-') {
        length++;
    }
    return text[length] == '\0' && length <= NS_PLUGIN_WORD_MAX;
}

static bool check_word(const char *what, const char *text, NsError *error)
{
    return ns_is_plugin_word(text) ||
           NS_FAIL(
               error,
               "%s is \"%.60s\"; expected a letter and then letters, digits, _ or -, %d at most",
               what, text != NULL ? text : "", NS_PLUGIN_WORD_MAX);
}

/* It goes into tables and messages, so it is kept to a line of ASCII. */
static const char *copy_line(NsArena *arena, const char *text)
{
    char *line = ns_arena_printf(arena, "%.200s", text != NULL ? text : "");
    for (char *letter = line; *letter != '\0'; letter++) {
        *letter = isprint((unsigned char)*letter) && *letter != '|' ? *letter : (char)'?';
    }
    return line;
}

static bool check_stamp(NspStamp stamp, NsError *error)
{
    if (stamp.version == 0) {
        return NS_FAIL(error, "has no interface version; begin its NspPlugin with NSP_STAMP");
    }
    if (stamp.version > NSP_VERSION) {
        return NS_FAIL(error,
                       "was built for version %u of the plug-in interface, but this navsweep has "
                       "version %d; use a newer navsweep, or build it with this one's header",
                       stamp.version, NSP_VERSION);
    }
    return (stamp.plugin_size >= PLUGIN_MIN_BYTES && stamp.plugin_size <= sizeof(NspPlugin) &&
            stamp.setting_size >= SETTING_MIN_BYTES && stamp.setting_size <= sizeof(NspSetting) &&
            stamp.counter_size >= COUNTER_MIN_BYTES && stamp.counter_size <= sizeof(NspCounter)) ||
           NS_FAIL(error,
                   "its structs do not have the sizes of interface version %u; was the header "
                   "edited, or were they packed?",
                   stamp.version);
}

/* Rows that are shorter than today's are filled out with zeros. NULL on failure. */
static void *copy_table(const char *what, const void *rows, int count, int count_max,
                        size_t own_size, size_t size, NsArena *arena, NsError *error)
{
    if (count < 0 || count > count_max || (count > 0 && rows == NULL)) {
        ns_error_set(error, NS_FAULT_INPUT, "declares %d %s; expected a table of 0 to %d", count,
                     what, count_max);
        return NULL;
    }
    char *copy = ns_arena_allocate(arena, (size_t)count + 1, size);
    for (size_t i = 0; i < (size_t)count; i++) {
        memcpy(copy + i * size, (const char *)rows + i * own_size, own_size);
    }
    return copy;
}

static bool check_setting(NspSetting *setting, NsError *error)
{
    if (setting->type == NSP_SWITCH) {
        setting->low = 0;
        setting->high = 1;
    }
    if (setting->type < NSP_NUMBER || setting->type > NSP_SWITCH) {
        return NS_FAIL(error, "the setting %s has the unknown type %d", setting->name,
                       setting->type);
    }
    return (isfinite(setting->low) && isfinite(setting->high) && setting->usual >= setting->low &&
            setting->usual <= setting->high &&
            (setting->type == NSP_NUMBER || setting->usual == floor(setting->usual))) ||
           NS_FAIL(error, "the setting %s cannot be %g, its usual value; its range is %g to %g",
                   setting->name, setting->usual, setting->low, setting->high);
}

static bool copy_settings(NspPlugin *own, NsArena *arena, NsError *error)
{
    NspSetting *settings =
        copy_table("settings", own->settings, own->setting_count, NS_PLUGIN_SETTINGS_MAX,
                   own->stamp.setting_size, sizeof *settings, arena, error);
    own->settings = settings;
    for (int i = 0; settings != NULL && i < own->setting_count; i++) {
        if (!check_word("a setting's name", settings[i].name, error) ||
            !check_setting(&settings[i], error)) {
            return false;
        }
        settings[i].name = copy_line(arena, settings[i].name);
        settings[i].help = copy_line(arena, settings[i].help);
    }
    return settings != NULL;
}

static bool copy_counters(NspPlugin *own, NsArena *arena, NsError *error)
{
    NspCounter *counters =
        copy_table("counters", own->counters, own->counter_count, NS_PLUGIN_COUNTERS_MAX,
                   own->stamp.counter_size, sizeof *counters, arena, error);
    own->counters = counters;
    for (int i = 0; counters != NULL && i < own->counter_count; i++) {
        if (!check_word("a counter's name", counters[i].name, error)) {
            return false;
        }
        counters[i].name = copy_line(arena, counters[i].name);
        counters[i].help = copy_line(arena, counters[i].help);
    }
    return counters != NULL;
}

static bool check_kind(const NspPlugin *own, NsError *error)
{
    const bool is_rule = own->after_landing_check != NULL || own->high_goal != NULL ||
                         own->before_avoid != NULL || own->after_think != NULL ||
                         own->choose_route != NULL || own->link_cost != NULL ||
                         (own->on_event != NULL && own->think == NULL);
    if (is_rule == (own->think != NULL)) {
        return NS_FAIL(error, "has %s; a plug-in is either a rule or a follower",
                       is_rule ? "both a rule's hooks and think" : "no hook of a rule, nor think");
    }
    if (own->flags & ~(is_rule ? 0u : (unsigned)(NSP_ON_FOOT | NSP_OWN_STUCK_MONITOR))) {
        return NS_FAIL(error, "has the flags %u, which a %s cannot", own->flags,
                       is_rule ? "rule" : "follower");
    }
    if (own->shared_size > NS_PLUGIN_STATE_MAX_BYTES ||
        own->shared_size_per_area > NS_PLUGIN_AREA_STATE_MAX_BYTES) {
        return NS_FAIL(error,
                       "asks for too much shared state; the limit is %d bytes, and %d an area",
                       NS_PLUGIN_STATE_MAX_BYTES, NS_PLUGIN_AREA_STATE_MAX_BYTES);
    }
    return own->state_size <= NS_PLUGIN_STATE_MAX_BYTES ||
           NS_FAIL(error, "asks for %zu bytes of state a bot; the limit is %d", own->state_size,
                   NS_PLUGIN_STATE_MAX_BYTES);
}

static bool describe(NspPlugin *own, const NspPlugin *given, NsArena *arena, NsError *error)
{
    if (given == NULL) {
        return NS_FAIL(error, "%s() returned NULL", ENTRY);
    }
    if (!check_stamp(given->stamp, error)) {
        return false;
    }
    memcpy(own, given, given->stamp.plugin_size);
    if (!check_word("its name", own->name, error)) {
        return false;
    }
    own->name = copy_line(arena, own->name);
    own->version = copy_line(arena, own->version);
    own->help = copy_line(arena, own->help);
    return check_kind(own, error) && copy_settings(own, arena, error) &&
           copy_counters(own, arena, error);
}

static bool enter(NsLibrary *library, NsArena *arena, NsError *error)
{
    /* Without a slash it would be looked for among the system's libraries. */
    const char *path = ns_arena_printf(
        arena, "%s%s", strchr(library->path, '/') != NULL ? "" : "./", library->path);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (handle == NULL) {
        const char *cause = dlerror();
        const size_t length = strlen(path);
        return NS_FAIL(error, "cannot be loaded as a shared library: %s",
                       strncmp(cause, path, length) == 0 ? cause + length + strlen(": ") : cause);
    }
    const NspPlugin *(*entry)(void) = (const NspPlugin *(*)(void))dlsym(handle, ENTRY);
    return entry != NULL ? describe(&library->own, entry(), arena, error)
                         : NS_FAIL(error, "is no plug-in, as it does not define %s()", ENTRY);
}

bool ns_library_open(NsLibrary *library, const char *path, NsArena *arena, NsError *error)
{
    *library = (NsLibrary){.path = ns_arena_text(arena, ns_path_on_disk(arena, path))};
    NsArena scratch = {0};
    NsFile file;
    const bool is_read = ns_file_read(&scratch, path, &file, error);
    library->hash = is_read ? ns_hash_bytes(0, file.bytes, file.size) : 0;
    ns_arena_free(&scratch);
    if (!is_read) {
        return false;
    }
    /* A library built with -ffast-math changes how the whole process rounds as it loads. */
    fenv_t rounding;
    fegetenv(&rounding);
    ns_guard_install();
    ns_guard_set_subject(NS_FAULT_INPUT, "while loading");
    ns_guard_enter(library->path);
    const bool ok = enter(library, arena, error);
    ns_guard_leave();
    ns_guard_set_subject(NS_FAULT_SYSTEM, "%s", "");
    fesetenv(&rounding);
    library->is_follower = library->own.think != NULL;
    return ok || NS_FAIL_WITHIN(error, "%s", path);
}
