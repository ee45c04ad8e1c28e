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
    bool is_in_paragraph; /* whose last line has not been ended yet */
} Page;

static void end_paragraph(Page *page)
{
    fputs(page->is_in_paragraph ? "\n" : "", stdout);
    page->is_in_paragraph = false;
}

static void print_heading(Page *page, const char *title)
{
    end_paragraph(page);
    printf("\n%s%s\n", page->is_markdown ? "## " : "", title);
}

/* A backslash keeps Markdown from joining the lines. */
static void begin_line(Page *page)
{
    fputs(page->is_in_paragraph ? "\\\n" : "\n", stdout);
    page->is_in_paragraph = true;
}

static void print_row(Page *page, const char *name, const char *help)
{
    if (page->is_markdown) {
        begin_line(page);
        printf("`%s`: %s", name, help);
        return;
    }
    const char *lead = ns_arena_printf(page->arena, "  %-*s ", NAME_COLUMNS, name);
    if ((int)strlen(lead) > ns_columns_of(stdout) / 2) {
        ns_write_wrapped(stdout, "  ", name);
        lead = "      ";
    }
    ns_write_wrapped(stdout, lead, help);
}

static void print_module(Page *page, const NsModule *module)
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

/* NULL if it is the profile's. */
static const char *default_of(NsArena *arena, const NsSetting *setting)
{
    return setting->type == NS_SETTING_SWITCH   ? (setting->fallback != 0 ? "true" : "false")
           : setting->type == NS_SETTING_CHOICE ? setting->choice(0)
           : setting->fallback < setting->low   ? NULL
                                                : ns_arena_printf(arena, "%g", setting->fallback);
}

/* " (1..1000)" or " (or goal, none)" */
static const char *range_of(NsArena *arena, const NsSetting *setting)
{
    if (setting->type == NS_SETTING_NUMBER || setting->type == NS_SETTING_INTEGER) {
        return ns_arena_printf(arena, " (%.15g..%.15g%s)", setting->low, setting->high,
                               unit_of(arena, setting));
    }
    const char *others = NULL;
    for (int i = 1; setting->type == NS_SETTING_CHOICE && setting->choice(i) != NULL; i++) {
        others = ns_joined(arena, others, ", ", setting->choice(i));
    }
    return others != NULL ? ns_arena_printf(arena, " (or %s)", others) : "";
}

static void print_setting(Page *page, const NsSetting *setting)
{
    static const char *const SCOPES[] = {[NS_SCOPE_ANY] = "",
                                         [NS_SCOPE_SCENARIO] = "; all arms alike",
                                         [NS_SCOPE_ARM] = "; in an arm only"};
    static const char *const MARKS[] = {
        [NS_SCOPE_ANY] = "", [NS_SCOPE_SCENARIO] = "†", [NS_SCOPE_ARM] = "‡"};
    NsArena *arena = page->arena;
    const char *usual = default_of(arena, setting);
    const char *variable = ns_variable_of_key(setting->key);
    if (page->is_markdown) {
        begin_line(page);
        printf("`%s%s%s`%s%s: %s%s", setting->key, usual != NULL ? "=" : "",
               usual != NULL ? usual : "", MARKS[setting->scope], range_of(arena, setting),
               setting->help, variable != NULL ? ns_arena_printf(arena, " (`%s`)", variable) : "");
    } else {
        print_row(page, setting->key,
                  ns_arena_printf(arena, "%s%s: %s%s%s%s", usual != NULL ? usual : "the profile's",
                                  range_of(arena, setting), setting->help, SCOPES[setting->scope],
                                  variable != NULL ? "; also " : "",
                                  variable != NULL ? variable : ""));
    }
}

/* A paragraph for each part of the simulator. */
static void print_settings(Page *page)
{
    print_heading(page, "Settings");
    if (page->is_markdown) {
        puts("\nEach line is a setting with its default, as `--set` takes it; one with no default "
             "gets it from the\n"
             "game's profile. Then come its range, its meaning, and any console variable that also "
             "sets it. A name\n"
             "may end with its unit: `_s` is seconds, and `_u` is map units. † must be the same in "
             "all arms, and ‡\n"
             "can be set only in an arm.");
    }
    for (int i = 0; ns_module_at(i) != NULL; i++) {
        end_paragraph(page);
        for (int k = 0; k < ns_module_at(i)->setting_count; k++) {
            print_setting(page, &ns_module_at(i)->settings[k]);
        }
    }
}

static void print_metrics(Page *page, NsSense sense, const char *title)
{
    print_heading(page, title);
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        if (ns_metric_at(i)->sense == sense) {
            print_row(page, ns_metric_at(i)->name, ns_metric_at(i)->help);
        }
    }
}

static void print_all(Page *page)
{
    if (page->is_markdown) {
        puts("# Reference\n\n`make docs` writes this page from `navsweep list --format md`.");
        ns_print_options_reference(page->arena);
    }
    print_heading(page, "Arms");
    for (int i = 0; ns_arm_preset_at(i) != NULL; i++) {
        print_row(page, ns_arm_preset_at(i)->name, ns_arm_preset_at(i)->help);
    }
    print_heading(page, "Modes");
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        print_module(page, &ns_mode_at(i)->module);
    }
    print_heading(page, "Followers");
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        print_module(page, &ns_follower_at(i)->module);
    }
    print_heading(page, "Bodies");
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        print_module(page, &ns_body_kind_at(i)->module);
    }
    print_settings(page);
    print_metrics(page, NS_LOWER_IS_BETTER, "Metrics: lower is better");
    print_metrics(page, NS_HIGHER_IS_BETTER, "Metrics: higher is better");
    print_metrics(page, NS_NEUTRAL, "Metrics: neither is better");
    end_paragraph(page);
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
        print_all(&(Page){.arena = &arguments.arena, .is_markdown = markdown});
    }
    ns_arena_free(&arguments.arena);
    return markdown >= 0;
}
