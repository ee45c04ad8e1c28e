/* What a shader's name says of it. A .map holds no more, and the shader scripts are not read. */
#ifndef NS_FORMATS_QUAKE3_RADIANT_SHADERS_H
#define NS_FORMATS_QUAKE3_RADIANT_SHADERS_H

#include <stdint.h>

/* Of a brush's faces, the one that is latest here decides. */
typedef enum NsShaderKind {
    NS_SHADER_UNDRAWN, /* also found on the hidden faces of other brushes */
    NS_SHADER_SOLID,
    NS_SHADER_CLIP,
    NS_SHADER_PASSABLE,
    NS_SHADER_WATER,
    NS_SHADER_SLIME,
    NS_SHADER_LAVA,
    NS_SHADER_ORIGIN, /* marks its entity's origin, and is no part of it */
} NsShaderKind;

/* `name` is in lower case, with forward slashes. */
NsShaderKind ns_shader_kind(const char *name);

/* As a .bsp would hold them. */
uint32_t ns_shader_contents(NsShaderKind kind);

#endif
