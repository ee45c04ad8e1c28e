#include "sim/study/arm_setup.h"

#include <string.h>

#include "nav/base/names.h"
#include "nav/base/text.h"
#include "sim/core/body_kind.h"
#include "sim/core/mode.h"
#include "sim/registry/parts.h"

static const char *misfit_of(NsArena *arena, const NsFollower *follower, const NsArmSetup *setup)
{
    const NsMode *mode = ns_mode_of(setup->settings);
    if (mode->followers != NULL && ns_name_index(mode->followers, follower->module.name) < 0) {
        return ns_arena_printf(arena, "it cannot play %s, which takes arms such as %s",
                               mode->module.name, mode->usual_arms[0]);
    }
    const NsBodyKind *body = ns_body_kind_of(setup->settings);
    if (!(follower->controls & body->controls)) {
        const char *bodies = NULL;
        for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
            if (follower->controls & ns_body_kind_at(i)->controls) {
                bodies = ns_joined(arena, bodies, ", ", ns_body_kind_at(i)->module.name);
            }
        }
        return ns_arena_printf(arena, "it cannot steer a %s (body.kind), only: %s",
                               body->module.name, bodies);
    }
    const NsRuleSet rules = ns_rules_enabled(setup->settings);
    for (int i = 0; i < rules.count; i++) {
        if (rules.rules[i]->suits_any ? !follower->runs_rules : follower != ns_follower_at(0)) {
            return ns_arena_printf(arena, "the rule %s is a change to master%s",
                                   rules.rules[i]->module.name,
                                   rules.rules[i]->suits_any ? " or quake3" : "");
        }
    }
    return follower->misfit != NULL ? follower->misfit(setup) : NULL;
}

/* With the arm's body or, if `own_bodies`, with the first that each can steer. */
static const char *list_fitting(NsArena *arena, const NsArmSetup *setup, bool own_bodies)
{
    NsSettings settings = *setup->settings;
    const NsArmSetup tried = {setup->stage, setup->mesh, &settings};
    const char *fitting = NULL;
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        const NsFollower *follower = ns_follower_at(i);
        if (own_bodies) {
            int body = 0;
            while (!(follower->controls & ns_body_kind_at(body)->controls)) {
                body++;
            }
            settings.values[NS_SET_BODY_KIND] = body;
        }
        if (misfit_of(arena, follower, &tried) == NULL) {
            fitting = ns_joined(
                arena, fitting, ", ",
                own_bodies ? ns_arena_printf(arena, "%s (with a %s)", follower->module.name,
                                             ns_body_kind_of(&settings)->module.name)
                           : follower->module.name);
        }
    }
    return fitting;
}

bool ns_arm_is_on_foot(const char *follower, const char *body)
{
    bool on_foot = false;
    for (int i = 0; body != NULL && ns_body_kind_at(i) != NULL; i++) {
        on_foot |= ns_body_kind_at(i)->controls == NS_CONTROLS_VELOCITY &&
                   strcmp(body, ns_body_kind_at(i)->module.name) == 0;
    }
    for (int i = 0; follower != NULL && ns_follower_at(i) != NULL; i++) {
        on_foot |=
            ns_follower_at(i)->on_foot && strcmp(follower, ns_follower_at(i)->module.name) == 0;
    }
    return on_foot;
}

bool ns_arm_setup_check(const NsArmSetup *setup, NsError *error)
{
    NsArena arena = {0};
    const NsFollower *chosen = ns_follower_at((int)setup->settings->values[NS_SET_FOLLOWER]);
    const char *misfit = misfit_of(&arena, chosen, setup);
    if (misfit != NULL) {
        const char *fitting = list_fitting(&arena, setup, false);
        fitting = fitting != NULL ? fitting : list_fitting(&arena, setup, true);
        ns_error_set(error, NS_FAULT_INPUT,
                     "the follower %s does not fit %s, as %s. Those that do: %s",
                     chosen->module.name, setup->stage->map->name, misfit,
                     fitting != NULL ? fitting : "none");
    }
    ns_arena_free(&arena);
    return misfit == NULL;
}
