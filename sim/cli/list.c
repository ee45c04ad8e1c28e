#include <string.h>

#include "sim/cli/plugin_options.h"
#include "sim/cli/reference.h"
#include "sim/core/body_kind.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"
#include "sim/study/arms.h"

enum { FORMAT = 1 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or md, which adds the options"),
    NS_INCLUDE_PLUGIN_OPTIONS, POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep list", "", 0, "Example:\n  navsweep list | grep recheck\n",
                              OPTIONS};

const NsUsage *const NS_USAGE_LIST = &USAGE;

enum { NAME_COLUMNS = 27 };

typedef struct Page {
    NsArena *arena;
    bool is_markdown;
} Page;

static void print_heading(const Page *page, const char *title, const char *about)
{
    printf(page->is_markdown ? "\n## %s\n\n" : "\n%s\n", title);
    if (about != NULL && page->is_markdown) {
        printf("%s\n\n", about);
    }
}

static void print_row(const Page *page, const char *name, const char *help)
{
    if (page->is_markdown) {
        printf("- `%s`: %s\n", name, help);
        return;
    }
    const char *lead = ns_arena_printf(page->arena, "  %-*s ", NAME_COLUMNS, name);
    if ((int)strlen(lead) > ns_columns_of(stdout) / 2) {
        ns_write_wrapped(stdout, "  ", name);
        lead = "      ";
    }
    ns_write_wrapped(stdout, lead, help);
}

static void print_module(const Page *page, const NsModule *module)
{
    print_row(page, module->name, module->help);
}

/* " u/s", unless the key already ends with it, as in speed_u_per_s. */
static const char *unit_of(NsArena *arena, const NsSetting *setting)
{
    const char *ending = "_";
    for (const char *at = setting->unit; *at != '\0'; at++) {
        ending = *at == '/'
                     ? ns_arena_printf(arena, "%s%sper_", ending, at > setting->unit ? "_" : "")
                     : ns_arena_printf(arena, "%s%c", ending, *at);
    }
    const char *found = strstr(setting->key, ending);
    while (found != NULL && strcmp(found, ending) != 0) {
        found = strstr(found + 1, ending);
    }
    return *setting->unit == '\0' || found != NULL ? ""
                                                   : ns_arena_printf(arena, " %s", setting->unit);
}

/* "30 (1..1000)" */
static const char *describe_values(NsArena *arena, const NsSetting *setting)
{
    if (setting->type == NS_SETTING_SWITCH) {
        return setting->fallback != 0 ? "true" : "false";
    }
    if (setting->type != NS_SETTING_CHOICE) {
        return ns_arena_printf(arena, "%s (%.15g..%.15g%s)",
                               setting->fallback < setting->low
                                   ? "profile"
                                   : ns_arena_printf(arena, "%g", setting->fallback),
                               setting->low, setting->high, unit_of(arena, setting));
    }
    const char *others = NULL;
    for (int i = 1; setting->choice(i) != NULL; i++) {
        others = ns_joined(arena, others, ", ", setting->choice(i));
    }
    return others != NULL ? ns_arena_printf(arena, "%s (or %s)", setting->choice(0), others)
                          : setting->choice(0);
}

static void print_setting(const Page *page, const NsSetting *setting)
{
    static const char *const SCOPES[] = {"", "; all arms alike", "; in an arm only"};
    static const char *const MARKS[] = {"", "†", "‡"};
    const char *values = describe_values(page->arena, setting);
    const char *variable = ns_variable_of_key(setting->key);
    if (page->is_markdown) {
        printf("- `%s`%s %s: %s%s\n", setting->key, MARKS[setting->scope], values, setting->help,
               variable != NULL ? ns_arena_printf(page->arena, " (`%s`)", variable) : "");
    } else {
        print_row(page, setting->key,
                  ns_arena_printf(page->arena, "%s: %s%s%s%s", setting->help, values,
                                  SCOPES[setting->scope], variable != NULL ? "; also " : "",
                                  variable != NULL ? variable : ""));
    }
}

static void print_metrics(const Page *page, NsSense sense, const char *title)
{
    print_heading(page, title, NULL);
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        if (ns_metric_at(i)->sense == sense) {
            print_row(page, ns_metric_at(i)->name, ns_metric_at(i)->help);
        }
    }
}

static void print_all(const Page *page)
{
    if (page->is_markdown) {
        puts("# Reference\n\n`make docs` writes this page from `navsweep list --format md`.");
        ns_print_options_reference(page->arena);
    }
    print_heading(page, "Arms", NULL);
    for (int i = 0; ns_arm_preset_at(i) != NULL; i++) {
        print_row(page, ns_arm_preset_at(i)->name, ns_arm_preset_at(i)->help);
    }
    print_heading(page, "Modes", NULL);
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        print_module(page, &ns_mode_at(i)->module);
    }
    print_heading(page, "Followers", NULL);
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        print_module(page, &ns_follower_at(i)->module);
    }
    print_heading(page, "Bodies", NULL);
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        print_module(page, &ns_body_kind_at(i)->module);
    }
    print_heading(page, "Settings",
                  "Each line gives the default, the range, the meaning and any console variable "
                  "that sets it too. "
                  "A default of \"profile\" comes from the game's profile. A name may end with its "
                  "unit: `_s` is "
                  "seconds, and `_u` is map units. † must be the same in all arms, and ‡ can be "
                  "set only in an arm.");
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        print_setting(page, ns_setting_at(i));
    }
    print_metrics(page, NS_LOWER_IS_BETTER, "Metrics: lower is better");
    print_metrics(page, NS_HIGHER_IS_BETTER, "Metrics: higher is better");
    print_metrics(page, NS_NEUTRAL, "Metrics: neither is better");
}

bool ns_command_list(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    const int markdown =
        ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
                ns_read_plugin_options(&arguments, error)
            ? ns_choose("--format", arguments.last[FORMAT], NS_NAMES("text", "md"), error)
            : -1;
    if (markdown >= 0) {
        print_all(&(Page){&arguments.arena, markdown});
    }
    ns_arena_free(&arguments.arena);
    return markdown >= 0;
}
