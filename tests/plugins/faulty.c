/* Makes the mistake that $FLAW names: in what it declares, or in about one match in five. */
#include <navsweep/plugin.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *flaw = "";

static bool has(const char *name)
{
    return strcmp(flaw, name) == 0;
}

static int recurse(volatile const char *outer, long depth)
{
    volatile char frame[256] = {outer[0]};
    return depth == 0 ? 0 : recurse(frame, depth - 1) + frame[1];
}

static void crash(void)
{
    static int *volatile nowhere;
    if (has("segfault")) {
        *nowhere = 1; /* NOLINT(clang-analyzer-core.NullDereference): the flaw */
    } else if (has("abort")) {
        abort();
    } else if (has("overflow")) {
        recurse("", 1L << 40);
    } else if (has("exit")) {
        exit(0);
    }
    while (has("hang")) {
        pause();
    }
}

static void misuse(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspCall copy = *call;
    if (has("nan")) {
        host->move(call, (NspVec){NAN, 0, 0}, 1);
    } else if (has("goal")) {
        host->set_goal(call, 9999);
    } else if (has("counter")) {
        host->count(call, 1, 1);
    } else if (has("amount")) {
        host->count(call, 0, INFINITY);
    } else if (has("solid")) {
        host->act(call, NULL, &(NspHit){.solid = 1 << 30});
    } else if (has("kind")) {
        host->note(call, "two words", NULL, 0);
    } else if (has("refused") && !host->act(call, NULL, NULL)) {
        abort();
    } else if (has("copy")) {
        host->goal(&copy);
    } else if (has("search")) {
        host->find_path(call, call->bot->feet, NULL);
    }
    while (has("flood")) {
        host->note(call, "again", NULL, 0);
    }
}

static void after_think(const NspCall *call)
{
    static int thinks;
    bool *has_thought = call->state;
    if (has("static") && ++thinks == 20) {
        call->host->press(call, NSP_KEY_JUMP);
    }
    if (!*has_thought && call->bot->index == 0 && call->host->random(call) < 0.2f) {
        char text[] = "brief";
        call->host->note(call, text, text, 7);
        memset(text, 'x', strlen(text));
        crash();
        misuse(call);
    }
    *has_thought = true;
}

static void trace(const NspCall *call)
{
    *(bool *)call->state = false;
    if (has("meddle")) {
        call->host->drop_path(call);
    } else if (has("tracing")) {
        abort();
    }
}

const NspPlugin *navsweep_plugin(void)
{
    static NspSetting setting = {"level", NSP_INTEGER, 1, 0, 2, "Unused"};
    static NspCounter counter = {"things", "Unused"};
    static NspPlugin plugin = {.stamp = NSP_STAMP,
                               .settings = &setting,
                               .counters = &counter,
                               .counter_count = 1,
                               .state_size = sizeof(bool),
                               .trace = trace};
    const char *chosen = getenv("FLAW");
    flaw = chosen != NULL ? chosen : "";
    plugin.name = strncmp(flaw, "name=", 5) == 0 ? flaw + 5 : "faulty";
    plugin.stamp.version = has("newer") ? NSP_VERSION + 1 : has("unstamped") ? 0 : NSP_VERSION;
    plugin.stamp.plugin_size = has("small") ? 16 : sizeof plugin;
    plugin.after_think = has("idle") ? NULL : after_think;
    plugin.think = has("both") ? after_think : NULL;
    plugin.setting_count = has("negative") ? -1 : 1;
    setting.name = has("enabled") ? "enabled" : "level";
    setting.usual = has("range") ? 3 : 1;
    counter.name = has("actions") ? "actions" : "things";
    if (has("loading")) {
        abort();
    }
    return has("null") ? NULL : &plugin;
}
