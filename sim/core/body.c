#include "sim/core/body.h"

static const float KEY_THRESHOLD = 0.25f;
static const float ANKLE_U = 1.0f;

unsigned ns_keys_toward(NsVec3 facing, NsVec3 heading)
{
    const float ahead = ns_dot(heading, facing);
    const float left = ns_cross_2d(facing, heading);
    return (ahead > KEY_THRESHOLD ? NS_KEY_FORWARD : 0u) |
           (ahead < -KEY_THRESHOLD ? NS_KEY_BACK : 0u) | (left > KEY_THRESHOLD ? NS_KEY_LEFT : 0u) |
           (left < -KEY_THRESHOLD ? NS_KEY_RIGHT : 0u);
}

void ns_body_place(NsBody *body, NsScene *scene, const NsProfile *profile, int number, NsVec3 feet)
{
    *body = (NsBody){.profile = profile,
                     .position = feet,
                     .body = number,
                     .on_ground = true,
                     .speed_factor = profile->weapon.speed_factor,
                     .blocker = NS_NO_SOLID,
                     .trigger = NS_NO_TRIGGER};
    ns_scene_set_body(scene, number, ns_body_box(body));
}

void ns_body_find_water(NsBody *body, const NsScene *scene)
{
    const NsVec3 eye = ns_body_eye(body);
    body->liquid = scene->liquids != NULL
                       ? ns_scene_liquid_at(scene, ns_raised(body->position, ANKLE_U))
                       : NULL;
    body->water_level = body->liquid == NULL ? 0
                        : ns_scene_liquid_at(scene, ns_lerp(body->position, eye, 0.5f)) == NULL
                            ? NS_WADING
                        : ns_scene_liquid_at(scene, eye) == NULL ? NS_SWIMMING
                                                                 : NS_UNDER_WATER;
}

void ns_body_launch(NsBody *body, NsScene *scene, NsVec3 feet, NsVec3 velocity, float glide_s)
{
    body->position = feet;
    body->velocity = velocity;
    body->on_ground = body->on_ladder = false;
    body->glide_left_s = glide_s;
    ns_scene_set_body(scene, body->body, ns_body_box(body));
}
