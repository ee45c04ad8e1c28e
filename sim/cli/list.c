#include "sim/cli/plugin_options.h"
#include "sim/core/body_kind.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"
#include "sim/study/arms.h"

enum { FORMAT = 1 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or md"), NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep list", "", 0, "Example:\n  navsweep list | grep recheck\n",
                              OPTIONS};

static void print_heading(bool markdown, const char *title, const char *values)
{
    if (!markdown) {
        printf("\n%s\n", title);
    } else if (values == NULL) {
        printf("\n## %s\n\n| Name | Meaning |\n|---|---|\n", title);
    } else {
        printf("\n## %s\n\n| Name | %s | Meaning |\n|---|---|---|\n", title, values);
    }
}

static void print_row(bool markdown, const char *name, const char *values, const char *help)
{
    if (values == NULL) {
        printf(markdown ? "| `%s` | %s |\n" : "  %-27s %s\n", name, help);
    } else if (markdown) {
        printf("| `%s` | %s | %s |\n", name, values, help);
    } else {
        printf("  %-27s %s: %s\n", name, help, values);
    }
}

static const char *describe_values(NsArena *arena, const NsSetting *setting)
{
    static const char *const SCOPES[] = {[NS_SCOPE_ANY] = "",
                                         [NS_SCOPE_SCENARIO] = "; all arms alike",
                                         [NS_SCOPE_ARM] = "; in an arm only"};
    const char *scope = SCOPES[setting->scope];
    if (setting->type == NS_SETTING_SWITCH) {
        return ns_arena_printf(arena, "%s%s", setting->fallback != 0 ? "true" : "false", scope);
    }
    if (setting->fallback < setting->low) {
        return ns_arena_printf(arena, "the profile's (%.15g to %.15g%s%s)%s", setting->low,
                               setting->high, setting->unit[0] != '\0' ? " " : "", setting->unit,
                               scope);
    }
    if (setting->type != NS_SETTING_CHOICE) {
        return ns_arena_printf(arena, "%g%s%s (%.15g to %.15g)%s", setting->fallback,
                               setting->unit[0] != '\0' ? " " : "", setting->unit, setting->low,
                               setting->high, scope);
    }
    const char *text = setting->choice(0);
    for (int i = 1; setting->choice(i) != NULL; i++) {
        text = ns_arena_printf(arena, "%s%s%s%s", text, i == 1 ? " (or " : ", ", setting->choice(i),
                               setting->choice(i + 1) == NULL ? ")" : "");
    }
    return ns_arena_printf(arena, "%s%s", text, scope);
}

static void print_all(NsArena *arena, bool markdown)
{
    if (markdown) {
        puts("# Reference\n\n`make docs` writes this page from `navsweep list --format md`.");
    }
    print_heading(markdown, "Arms", NULL);
    for (int i = 0; ns_arm_preset_at(i) != NULL; i++) {
        print_row(markdown, ns_arm_preset_at(i)->name, NULL, ns_arm_preset_at(i)->help);
    }
    print_heading(markdown, "Modes", NULL);
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        print_row(markdown, ns_mode_at(i)->module.name, NULL, ns_mode_at(i)->module.help);
    }
    print_heading(markdown, "Followers", NULL);
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        print_row(markdown, ns_follower_at(i)->module.name, NULL, ns_follower_at(i)->module.help);
    }
    print_heading(markdown, "Bodies", NULL);
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        print_row(markdown, ns_body_kind_at(i)->module.name, NULL, ns_body_kind_at(i)->module.help);
    }
    print_heading(markdown, "Settings", "Default and range");
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        print_row(markdown, ns_setting_at(i)->key, describe_values(arena, ns_setting_at(i)),
                  ns_setting_at(i)->help);
    }
    print_heading(markdown, "Console variables", NULL);
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        const char *key = ns_setting_at(i)->key;
        if (ns_variable_of_key(key) != NULL) {
            print_row(markdown, ns_variable_of_key(key), NULL, key);
        }
    }
    print_heading(markdown, "Metrics", NULL);
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        const NsMetric *metric = ns_metric_at(i);
        const char *sense = metric->sense == NS_NEUTRAL           ? ""
                            : metric->sense == NS_LOWER_IS_BETTER ? "; lower is better"
                                                                  : "; higher is better";
        print_row(markdown, metric->name, NULL,
                  ns_arena_printf(arena, "%s%s", metric->help, sense));
    }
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
        print_all(&arguments.arena, markdown);
    }
    ns_arena_free(&arguments.arena);
    return markdown >= 0;
}
