/* The part of `--runner openarena` that runs inside the server. It logs each bot's position and
 * goal, its deaths and its pick-ups, in the form of docs/real-games.md. sim/study/game/openarena.c
 * starts it.
 *
 * The server loads this library as its game module, and it passes every call on to the real one.
 * It is also preloaded, so that its BotFindEnemy and gettimeofday are found first. */
#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

/* Calls from the server to the game, and back. */
enum { ENTRY_INIT = 0, ENTRY_SHUTDOWN = 1, ENTRY_FRAME = 8 };
enum {
    CALL_PRINT = 0,
    CALL_SET_VARIABLE = 5,
    CALL_LOCATE_DATA = 15,
    CALL_BOT_COMMAND = 211,
    CALL_MOVE_TO_GOAL = 549,
    CALL_PREPARE_MOVE = 557,
    CALL_ARGUMENTS = 15,
};

/* Byte offsets in a player's state, and in botlib's records. */
enum { PLAYER_ORIGIN = 20, PLAYER_HEALTH = 184, PREPARE_CLIENT = 40 };
enum { GOAL_ORIGIN = 0, GOAL_LOWEST_Z = 24 };
enum { RESULT_FAILED = 0, RESULT_BLOCKED = 8, RESULT_BLOCKER = 12, RESULT_FLAGS = 20 };

enum { CLIENTS = 64, WORLD = 1022, THINK_MS = 100, FEET_U = 24 };
enum { WAITING_OR_RIDING = 4 | 64 | 128 };

/* By the game's number for the means of death. Any other is a weapon. */
static const struct {
    const char *kind, *cause, *blocker;
} DEATHS[] = {[14] = {"death", "drowned", ""},
              [15] = {"fall_death", "hazard", "slime"},
              [16] = {"fall_death", "hazard", "lava"},
              [17] = {"death", "crushed", ""},
              [18] = {"fall_death", "hazard", "kill trigger"},
              [19] = {"fall_death", "landing", ""},
              [22] = {"fall_death", "hazard", "hurt volume"}};
enum { TELEFRAG = 18, KNOWN_MEANS = sizeof DEATHS / sizeof DEATHS[0] };

typedef intptr_t ServerCall(intptr_t call, ...);
typedef intptr_t GameEntry(int, int, int, int, int, int, int, int, int, int, int, int, int);
typedef int FindEnemy(void *bot, int enemy);

typedef struct Bot {
    bool has_joined, has_goal;
    int acted_ms;          /* when it last sent a command, as it does on every frame */
    int asked_ms;          /* when it last asked botlib to move it */
    double goal[3];        /* on the floor */
    const char *hindrance; /* as its cause and blocker */
} Bot;

static ServerCall *server;
static GameEntry *game_entry;
static FindEnemy *game_find_enemy;
static const char *players;
static intptr_t player_bytes;
static int start_ms, now_ms, moving_client;
static Bot bots[CLIENTS];
static FILE *log_file;
static bool fights;

static void *need(void *thing, const char *name)
{
    if (thing == NULL) {
        fprintf(stderr, "navsweep's probe cannot get %s\n", name);
        exit(EXIT_FAILURE);
    }
    return thing;
}

static int number_in(const char *variable)
{
    return (int)strtol(need(getenv(variable), variable), NULL, 10);
}

static int int_at(const char *record, int offset)
{
    int value = 0;
    memcpy(&value, record + offset, sizeof value);
    return value;
}

static double float_at(const char *record, int offset)
{
    float value = 0;
    memcpy(&value, record + offset, sizeof value);
    return value;
}

/* A clock that gains a millisecond at each reading: the server never sleeps, and runs repeat. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int gettimeofday(struct timeval *restrict time, void *restrict zone)
{
    static long ms;
    (void)zone;
    ms++;
    *time = (struct timeval){.tv_sec = 1 + ms / 1000, .tv_usec = ms % 1000 * 1000};
    return 0;
}

int BotFindEnemy(void *bot, int enemy)
{
    return fights ? game_find_enemy(bot, enemy) : 0;
}

static void begin_row(int client, const char *kind)
{
    const char *player = players + client * player_bytes;
    fprintf(log_file, "%.2f,%d,%s,%.0f,%.0f,%.0f", (now_ms - start_ms) / 1e3, client, kind,
            float_at(player, PLAYER_ORIGIN), float_at(player, PLAYER_ORIGIN + 4),
            float_at(player, PLAYER_ORIGIN + 8) - FEET_U);
}

static void log_position(int client)
{
    const Bot *bot = &bots[client];
    begin_row(client, "position");
    if (bot->has_goal && now_ms - bot->asked_ms <= THINK_MS) {
        fprintf(log_file, ",%s,,%.0f,%.0f,%.0f", bot->hindrance, bot->goal[0], bot->goal[1],
                bot->goal[2]);
    }
    fputc('\n', log_file);
}

/* `numbers` are the killer, the victim and the means. A kill trigger counts as a telefrag by the
 * world. As in the simulator, a bot that is shot off a ledge has fallen. */
static void log_death(const char *numbers)
{
    char *next = NULL;
    const long killer = strtol(numbers, &next, 10);
    const long victim = strtol(next, &next, 10);
    const long means = strtol(next, &next, 10);
    if (*next != ':' || victim < 0 || victim >= CLIENTS || means < 0) {
        return;
    }
    if (means == TELEFRAG && killer != WORLD) {
        begin_row((int)victim, "kill");
        fprintf(log_file, ",telefragged,,%ld\n", killer);
    } else if (means < KNOWN_MEANS && DEATHS[means].kind != NULL) {
        begin_row((int)victim, DEATHS[means].kind);
        fprintf(log_file, ",%s,%s\n", DEATHS[means].cause, DEATHS[means].blocker);
    } else {
        begin_row((int)victim, "kill");
        fprintf(log_file, ",,,%ld\n", killer);
    }
}

static void log_item(const char *number)
{
    char *next = NULL;
    const long client = strtol(number, &next, 10);
    if (next != number && client >= 0 && client < CLIENTS) {
        begin_row((int)client, "item");
        fputc('\n', log_file);
    }
}

static void note_move(const char *result, const char *goal)
{
    Bot *bot = &bots[moving_client];
    const bool is_blocked = int_at(result, RESULT_BLOCKED) != 0;
    bot->has_goal = true;
    bot->asked_ms = now_ms;
    for (int axis = 0; axis < 3; axis++) {
        bot->goal[axis] = float_at(goal, GOAL_ORIGIN + 4 * axis);
    }
    bot->goal[2] += float_at(goal, GOAL_LOWEST_Z);
    bot->hindrance = int_at(result, RESULT_FAILED)                            ? "no_route,"
                     : is_blocked && int_at(result, RESULT_BLOCKER) < CLIENTS ? "bot,another bot"
                     : int_at(result, RESULT_FLAGS) & WAITING_OR_RIDING       ? "lift,"
                     : is_blocked && int_at(result, RESULT_BLOCKER) < WORLD   ? "door,"
                                                                              : ",";
}

static intptr_t relay(intptr_t call, ...)
{
    union {
        intptr_t number;
        const char *record;
    } a[CALL_ARGUMENTS];
    va_list list;
    va_start(list, call);
    for (int i = 0; i < CALL_ARGUMENTS; i++) {
        a[i].number = va_arg(list, intptr_t);
    }
    va_end(list);
    const intptr_t result =
        server(call, a[0].number, a[1].number, a[2].number, a[3].number, a[4].number, a[5].number,
               a[6].number, a[7].number, a[8].number, a[9].number, a[10].number, a[11].number,
               a[12].number, a[13].number, a[14].number);
    if ((int)call == CALL_PRINT && strncmp(a[0].record, "Kill: ", 6) == 0) {
        log_death(a[0].record + 6);
    } else if ((int)call == CALL_PRINT && strncmp(a[0].record, "Item: ", 6) == 0) {
        log_item(a[0].record + 6);
    } else if ((int)call == CALL_LOCATE_DATA) {
        players = a[3].record;
        player_bytes = (int)a[4].number;
    } else if ((int)call == CALL_BOT_COMMAND) {
        bots[(int)a[0].number].has_joined = true;
        bots[(int)a[0].number].acted_ms = now_ms;
    } else if ((int)call == CALL_PREPARE_MOVE) {
        moving_client = int_at(a[1].record, PREPARE_CLIENT);
    } else if ((int)call == CALL_MOVE_TO_GOAL) {
        note_move(a[0].record, a[2].record);
    }
    return result;
}

/* A match that some bot could not join, or was dropped from, must not pass for a quiet one. */
static _Noreturn void end_match(void)
{
    int joined = 0;
    for (int client = 0; client < CLIENTS; client++) {
        joined += bots[client].has_joined && now_ms - bots[client].acted_ms <= THINK_MS;
    }
    if (joined != number_in("NAVSWEEP_BOTS")) {
        fprintf(stderr, "only %d of %d bots played to the end\n", joined,
                number_in("NAVSWEEP_BOTS"));
        exit(EXIT_FAILURE);
    }
    fprintf(log_file, "%.2f,,match_end\n", (now_ms - start_ms) / 1e3);
    exit(ferror(log_file) || fclose(log_file) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

void dllEntry(ServerCall *call)
{
    void *game = need(dlopen(need(getenv("NAVSWEEP_MODULE"), "NAVSWEEP_MODULE"), RTLD_NOW),
                      "the game module");
    void (*connect)(ServerCall *) = need(dlsym(game, "dllEntry"), "dllEntry");
    game_entry = need(dlsym(game, "vmMain"), "vmMain");
    game_find_enemy = need(dlsym(game, "BotFindEnemy"), "BotFindEnemy");
    fights = number_in("NAVSWEEP_FIGHT") != 0;
    server = call;
    connect(relay);
}

intptr_t vmMain(int entry, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j,
                int k, int l)
{
    /* After an error the server would wait for another map. */
    if (entry == ENTRY_SHUTDOWN) {
        exit(EXIT_FAILURE);
    }
    if (entry == ENTRY_INIT) {
        server(CALL_SET_VARIABLE, "unless_loaded", "");
        start_ms = a;
        b = number_in("NAVSWEEP_SEED");
        log_file = need(fopen(need(getenv("NAVSWEEP_LOG"), "NAVSWEEP_LOG"), "w"), "its log");
        fputs("time_s,bot,kind,x,y,z,cause,blocker,value,goal_x,goal_y,goal_z\n", log_file);
    }
    now_ms = entry == ENTRY_INIT || entry == ENTRY_FRAME ? a : now_ms;
    const intptr_t result = game_entry(entry, a, b, c, d, e, f, g, h, i, j, k, l);
    for (int client = 0; client < CLIENTS && entry == ENTRY_FRAME && now_ms % THINK_MS == 0;
         client++) {
        if (bots[client].has_joined && int_at(players + client * player_bytes, PLAYER_HEALTH) > 0) {
            log_position(client);
        }
    }
    if (entry == ENTRY_FRAME && now_ms - start_ms >= number_in("NAVSWEEP_MS")) {
        end_match();
    }
    return result;
}
