#include "sim/parts/followers/rule_calls.h"

#include <string.h>

NsRuleCalls ns_rule_calls_make(const NsPlay *play, NsArena *arena)
{
    NsRuleCalls calls = {.play = play};
    for (int i = 0; i < play->rules->count; i++) {
        const NsRule *rule = play->rules->rules[i];
        calls.rules[i].states = ns_arena_allocate(arena, (size_t)play->bot_count, rule->state_size);
        calls.rules[i].shared = ns_arena_allocate(
            arena, 1,
            rule->shared_size + rule->shared_size_per_area * (size_t)play->mesh->areas.count);
        calls.rules[i].first_setting =
            (int)(ns_settings_of(play->settings, &rule->module) - play->settings->values);
        calls.rules[i].metrics = ns_counters_of(play, &rule->module);
    }
    return calls;
}

NsRuleCall ns_rule_call(const NsRuleCalls *calls, int nth, const NsBot *bot, const NsOrder *order)
{
    const size_t state_size = calls->play->rules->rules[nth]->state_size;
    return (NsRuleCall){.play = calls->play,
                        .bot = bot,
                        .order = order,
                        .state = calls->rules[nth].states + (size_t)bot->index * state_size,
                        .shared = calls->rules[nth].shared,
                        .first_setting = calls->rules[nth].first_setting,
                        .metrics = calls->rules[nth].metrics};
}

void ns_run_hook(const NsRuleSet *rules, NsHook hook, const NsPath *path, NsCallMaker *make_call,
                 void *follower)
{
    for (int i = 0; i < rules->count; i++) {
        if (rules->rules[i]->hooks[hook] != NULL &&
            (hook >= NS_HOOK_BEFORE_THINK || path->count > 0)) {
            const NsRuleCall call = make_call(follower, i);
            rules->rules[i]->hooks[hook](&call);
        }
    }
}

void ns_rule_calls_forget(const NsRuleCalls *calls, const NsBot *bot)
{
    for (int i = 0; i < calls->play->rules->count; i++) {
        memset(ns_rule_call(calls, i, bot, NULL).state, 0,
               calls->play->rules->rules[i]->state_size);
    }
}
