#include "nav/formats/quake3/radiant/shaders.h"

#include <fnmatch.h>

#include "nav/base/file.h"
#include "nav/formats/quake3/solids.h"

/* The first that matches counts. */
static const struct {
    const char *pattern;
    NsShaderKind kind;
} TOOLS[] = {
    {"origin", NS_SHADER_ORIGIN},        {"*lava*", NS_SHADER_LAVA},
    {"*slime*", NS_SHADER_SLIME},        {"*water*", NS_SHADER_WATER},
    {"weap*clip", NS_SHADER_SOLID},      {"missileclip", NS_SHADER_PASSABLE},
    {"*clip*", NS_SHADER_CLIP},          {"trigger*", NS_SHADER_PASSABLE},
    {"*skip", NS_SHADER_UNDRAWN},        {"nodraw", NS_SHADER_UNDRAWN},
    {"*nonsolid*", NS_SHADER_UNDRAWN},   {"*hint*", NS_SHADER_PASSABLE},
    {"*areaportal", NS_SHADER_PASSABLE}, {"clusterportal", NS_SHADER_PASSABLE},
    {"antiportal", NS_SHADER_PASSABLE},  {"donotenter*", NS_SHADER_PASSABLE},
    {"nodrop", NS_SHADER_PASSABLE},      {"lightgrid", NS_SHADER_PASSABLE},
};

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

NsShaderKind ns_shader_kind(const char *name)
{
    const char *last = ns_path_name(name);
    if (matches("*liquid*/*", name)) {
        return matches("*lava*", last)    ? NS_SHADER_LAVA
               : matches("*slime*", last) ? NS_SHADER_SLIME
                                          : NS_SHADER_WATER;
    }
    if (matches("*fogs/*", name) || matches("*sfx/*fog*", name)) {
        return NS_SHADER_PASSABLE;
    }
    for (int i = 0; i < NS_COUNT_OF(TOOLS) && (last == name || matches("*common*/*", name)); i++) {
        if (matches(TOOLS[i].pattern, last)) {
            return TOOLS[i].kind;
        }
    }
    return NS_SHADER_SOLID;
}

uint32_t ns_shader_contents(NsShaderKind kind)
{
    static const uint32_t CONTENTS[NS_SHADER_ORIGIN + 1] = {[NS_SHADER_SOLID] = NS_Q3_SOLID,
                                                            [NS_SHADER_CLIP] = NS_Q3_PLAYER_CLIP,
                                                            [NS_SHADER_WATER] = NS_Q3_WATER,
                                                            [NS_SHADER_SLIME] = NS_Q3_SLIME,
                                                            [NS_SHADER_LAVA] = NS_Q3_LAVA};
    return CONTENTS[kind];
}
