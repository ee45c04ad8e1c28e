#include "sim/cli/map_options.h"

#include "nav/base/json.h"
#include "nav/base/text.h"

const struct poptOption NS_MAP_OPTIONS[] = {
    NS_OPTION("geometry", '\0', NS_OPTION_GEOMETRY, "FILE",
              "the map's solids, or \"inferred\" to make walls from the mesh"),
    NS_OPTION("mesh", '\0', NS_OPTION_MESH, "FILE",
              "the map's navigation mesh, or \"baked\" to make one from its solids"),
    NS_OPTION("overlay", '\0', NS_OPTION_OVERLAY, "FILE",
              "a JSON map of things to add, such as props"),
    NS_OPTION("game-dir", '\0', NS_OPTION_GAME_DIR, "DIR",
              "another folder or VPK to find models in; repeatable"),
    NS_OPTION("exclude", '\0', NS_OPTION_EXCLUDE, "PATTERN",
              "leave out the level's nodes of this name, such as 'Grass*'; repeatable"),
    NS_OPTION("scale", '\0', NS_OPTION_SCALE, "N",
              "the length of one of the file's units, in the profile's (metres for recast)"),
    NS_OPTION("up", '\0', NS_OPTION_UP, "y|z", "the file's up axis"),
    NS_OPTION("profile", '\0', NS_OPTION_PROFILE, "NAME|FILE",
              "the game's physics and bodies (default: by the map's format)"),
    NS_TAKE_AGENT,
    POPT_TABLEEND};

const struct poptOption NS_SETTING_OPTIONS[] = {
    NS_OPTION("mode", '\0', NS_OPTION_MODE, "MODE", "what the bots play, such as trips or ctg"),
    NS_OPTION("bots", '\0', NS_OPTION_BOTS, "N", "bots in a match"),
    NS_OPTION("seconds", '\0', NS_OPTION_SECONDS, "S", "the longest that a match lasts"),
    NS_OPTION("set", '\0', NS_OPTION_SET, "KEY=VALUE",
              "change a setting for all arms; see navsweep list"),
    POPT_TABLEEND};

static bool read_source(const NsArguments *arguments, NsMapSource *source, NsError *error)
{
    const char *up = arguments->last[NS_OPTION_UP];
    double scale = 0;
    source->geometry = arguments->last[NS_OPTION_GEOMETRY];
    source->mesh = arguments->last[NS_OPTION_MESH];
    source->overlay = arguments->last[NS_OPTION_OVERLAY];
    source->game_folders = arguments->all[NS_OPTION_GAME_DIR];
    source->excluded = arguments->all[NS_OPTION_EXCLUDE];
    if (!ns_read_number("--scale", arguments->last[NS_OPTION_SCALE], NS_SCALE_MIN, NS_SCALE_MAX,
                        &scale, error)) {
        return false;
    }
    source->scale = (float)scale;
    const int axis = ns_choose("--up", up, NS_NAMES("y", "z"), error);
    source->up = up == NULL ? NS_UP_USUAL : axis == 0 ? NS_UP_Y : NS_UP_Z;
    return axis >= 0;
}

void ns_add_assignment(NsArguments *arguments, const char *key, const char *value)
{
    const char **assignments = arguments->all[NS_OPTION_SET];
    if (value != NULL) {
        assignments[ns_text_count(assignments)] =
            ns_arena_printf(&arguments->arena, "%s=%s", key, value);
    }
}

bool ns_read_overrides(NsArguments *arguments, NsOverrides *overrides, NsError *error)
{
    ns_add_assignment(arguments, "mode", arguments->last[NS_OPTION_MODE]);
    ns_add_assignment(arguments, "bots", arguments->last[NS_OPTION_BOTS]);
    ns_add_assignment(arguments, "seconds", arguments->last[NS_OPTION_SECONDS]);
    ns_add_assignment(arguments, "seed", arguments->last[NS_OPTION_SEED]);
    ns_add_assignment(arguments, "sweep.repeats", arguments->last[NS_OPTION_REPEATS]);
    *overrides = (NsOverrides){.assignments = arguments->all[NS_OPTION_SET],
                               .cfg = arguments->last[NS_OPTION_CFG],
                               .arms = arguments->last[NS_OPTION_ARMS],
                               .meshes = arguments->all[NS_OPTION_TRY_MESH],
                               .edits = arguments->all[NS_OPTION_EDITED_ARM],
                               .map_folder = arguments->last[NS_OPTION_EXTERNAL_MAPS],
                               .profile = arguments->last[NS_OPTION_PROFILE],
                               .agent = arguments->all[NS_OPTION_AGENT]};
    return read_source(arguments, &overrides->map, error);
}
