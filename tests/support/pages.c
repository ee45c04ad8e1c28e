/* Chromium is driven by the DevTools protocol, over a pair of pipes. */
#include "tests/support/pages.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { NOT_FOUND = 127, PATIENCE_MS = 120000, COMMAND_DESCRIPTOR = 3, REPLY_DESCRIPTOR = 4 };

static struct {
    pid_t process;
    FILE *commands;
    int replies;
    int last_id;
    const char *session, *target;
    const char *complaint; /* the first since the page was opened */
    bool is_loaded;
} browser;

const char *without(const char *text, const char *begin, const char *end)
{
    const char *from = strstr(text, begin);
    return from != NULL
               ? text_of("%.*s%s", (int)(from - text), text, strstr(from, end) + strlen(end))
               : text;
}

cJSON *viewer_data(const char *page)
{
    assert_contains(page, "<script id=\"data\"");
    return ns_allocated(cJSON_Parse(strchr(strstr(page, "<script id=\"data\""), '{')));
}

static void start_browser(void)
{
    static const char SCRIPT[] =
        "chromium --headless --disable-quic --no-first-run --disable-background-networking"
        " --disable-component-update --disable-sync --use-angle=swiftshader "
        "--enable-unsafe-swiftshader"
        " --remote-debugging-pipe $2 --user-data-dir=\"$1\" about:blank >\"$1.log\" 2>&1;"
        " status=$?; rm -rf \"$1\"; exit $status";
    const char *argv[] = {
        "sh", "-c", SCRIPT, "sh", scratch("profile"), geteuid() == 0 ? "--no-sandbox" : "", NULL};
    int commands[2];
    int replies[2];
    assert_int_equal(pipe(commands) | pipe(replies), 0);
    /* Clear of the two numbers that the browser's ends must have. */
    int *ends[] = {&commands[0], &commands[1], &replies[0], &replies[1]};
    for (int i = 0; i < NS_COUNT_OF(ends); i++) {
        const int moved = fcntl(*ends[i], F_DUPFD_CLOEXEC, REPLY_DESCRIPTOR + 1);
        close(*ends[i]);
        *ends[i] = moved;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, commands[0], COMMAND_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, replies[1], REPLY_DESCRIPTOR);
    assert_int_equal(posix_spawnp(&browser.process, "sh", &actions, NULL, (char **)argv, environ),
                     0);
    posix_spawn_file_actions_destroy(&actions);
    close(commands[0]);
    close(replies[1]);
    signal(SIGPIPE, SIG_IGN);
    browser.commands = fdopen(commands[1], "w");
    browser.replies = replies[0];
}

/* It ends when its pipes close. Returns its exit status. */
static int stop_browser(void)
{
    int status = 0;
    fclose(browser.commands);
    close(browser.replies);
    waitpid(browser.process, &status, 0);
    memset(&browser, 0, sizeof browser);
    return WEXITSTATUS(status);
}

int close_browser(void **state)
{
    if (browser.process != 0) {
        stop_browser();
    }
    return close_scratch(state);
}

/* The caller owns it. */
static cJSON *receive(void)
{
    static char text[1 << 20];
    size_t size = 0;
    do {
        struct pollfd waiting = {browser.replies, POLLIN, 0};
        assert_true(size < sizeof text && poll(&waiting, 1, PATIENCE_MS) == 1);
        if (read(browser.replies, &text[size], 1) != 1) {
            if (stop_browser() != NOT_FOUND) {
                fail_msg("chromium failed: %s", read_text(scratch("profile.log")));
            }
            print_message("chromium is not on PATH: scripts/install-packages.sh browser\n");
            skip();
        }
    } while (text[size++] != '\0');
    browser.is_loaded |= strstr(text, "\"Page.loadEventFired\"") != NULL;
    const bool is_request = strstr(text, "\"Network.requestWillBeSent\"") != NULL &&
                            strstr(text, "\"type\":\"Document\"") == NULL;
    const bool is_error = strstr(text, "\"Runtime.exceptionThrown\"") != NULL ||
                          strstr(text, "\"level\":\"error\"") != NULL ||
                          strstr(text, "\"type\":\"error\"") != NULL;
    if ((is_request || is_error) && browser.complaint == NULL) {
        browser.complaint = text_of("%s", text);
    }
    return cJSON_Parse(text);
}

/* Gives the text at a path such as "result.value" in the reply's result, or "". */
static const char *call(const char *method, const char *parameters, const char *path)
{
    const int id = ++browser.last_id;
    fprintf(browser.commands, "{\"id\":%d,\"method\":\"%s\",\"params\":{%s}%s}%c", id, method,
            parameters,
            browser.session != NULL ? text_of(",\"sessionId\":\"%s\"", browser.session) : "", 0);
    fflush(browser.commands);
    cJSON *reply = receive();
    while (cJSON_GetNumberValue(ns_json_get(reply, "id")) != id) {
        cJSON_Delete(reply);
        reply = receive();
    }
    const cJSON *value = ns_json_get(reply, "result");
    if (value == NULL || ns_json_get(value, "exceptionDetails") != NULL) {
        fail_msg("%s %s: %s", method, parameters, cJSON_PrintUnformatted(reply));
    }
    for (size_t length; *path != '\0'; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = ns_json_get(value, text_of("%.*s", (int)length, path));
    }
    const char *text = text_of("%s", cJSON_IsString(value) ? cJSON_GetStringValue(value) : "");
    cJSON_Delete(reply);
    return text;
}

static const char *quoted(const char *text)
{
    char *json = ns_json_print(cJSON_CreateString(text));
    text = text_of("%s", json);
    free(json);
    return text;
}

const char *page_text(const char *expression)
{
    const char *drawn =
        text_of("new Promise(requestAnimationFrame).then(() => String(%s))", expression);
    const char *text =
        call("Runtime.evaluate", text_of("\"awaitPromise\":true,\"expression\":%s", quoted(drawn)),
             "result.value");
    assert_string_equal(browser.complaint != NULL ? browser.complaint : "", "");
    return text;
}

double page_number(const char *expression)
{
    return strtod(page_text(text_of("Number(%s)", expression)), NULL);
}

void browse(const char *address, unsigned how)
{
    if (browser.process == 0) {
        start_browser();
    }
    browser.session = NULL;
    if (browser.target != NULL) {
        call("Target.closeTarget", text_of("\"targetId\":\"%s\"", browser.target), "");
    }
    browser.target = call("Target.createTarget", "\"url\":\"about:blank\"", "targetId");
    browser.session =
        call("Target.attachToTarget",
             text_of("\"targetId\":\"%s\",\"flatten\":true", browser.target), "sessionId");
    for (const char *const *domain = NS_NAMES("Page", "Runtime", "Log", "Network"); *domain != NULL;
         domain++) {
        call(text_of("%s.enable", *domain), "", "");
    }
    call("Emulation.setDeviceMetricsOverride",
         how & ON_PHONE ? "\"width\":390,\"height\":800,\"deviceScaleFactor\":1,\"mobile\":true"
                        : "\"width\":1000,\"height\":700,\"deviceScaleFactor\":1,\"mobile\":false",
         "");
    call("Emulation.setTouchEmulationEnabled",
         how & ON_PHONE ? "\"enabled\":true" : "\"enabled\":false", "");
    call("Emulation.setEmulatedMedia",
         text_of("\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"%s\"}]",
                 how & IN_DARK ? "dark" : "light"),
         "");
    if (how & WITHOUT_WEBGL) {
        call("Page.addScriptToEvaluateOnNewDocument",
             "\"source\":\"const own = HTMLCanvasElement.prototype.getContext; "
             "HTMLCanvasElement.prototype.getContext ="
             " function (kind) { return kind === '2d' ? own.call(this, kind) : null; };\"",
             "");
    }
    page_text("0");
    browser.is_loaded = false;
    browser.complaint = NULL;
    call("Page.navigate", text_of("\"url\":%s", quoted(text_of("file://%s", address))), "");
    while (!browser.is_loaded) {
        cJSON_Delete(receive());
    }
}

typedef struct Pixel {
    double x, y;
} Pixel;

static Pixel middle_of(const char *selector)
{
    const char *text = page_text(text_of("(found => { found.scrollIntoView({ block: 'nearest' }); "
                                         "const box = found.getBoundingClientRect();"
                                         " return `${box.x + box.width / 2} ${box.y + box.height / "
                                         "2}`; })(document.querySelector(%s))",
                                         quoted(selector)));
    char *rest = NULL;
    const double x = strtod(text, &rest);
    return (Pixel){x, strtod(rest, NULL)};
}

static void send_mouse(const char *type, Pixel at, const char *more)
{
    call("Input.dispatchMouseEvent",
         text_of("\"type\":\"mouse%s\",\"x\":%g,\"y\":%g%s", type, at.x, at.y, more), "");
}

void drag(const char *selector, int right_px, int down_px)
{
    static const char LEFT[] = ",\"button\":\"left\",\"clickCount\":1";
    const Pixel from = middle_of(selector);
    const Pixel to = {from.x + right_px, from.y + down_px};
    send_mouse("Pressed", from, LEFT);
    if (right_px != 0 || down_px != 0) {
        send_mouse("Moved", to, ",\"button\":\"left\",\"buttons\":1");
    }
    send_mouse("Released", to, LEFT);
}

void click(const char *selector)
{
    drag(selector, 0, 0);
}

void hover(const char *selector, int right_px, int down_px)
{
    const Pixel at = middle_of(selector);
    send_mouse("Moved", (Pixel){at.x + right_px, at.y + down_px}, "");
}

void scroll_wheel(const char *selector, int down_px)
{
    send_mouse("Wheel", middle_of(selector), text_of(",\"deltaX\":0,\"deltaY\":%d", down_px));
}

/* Up to two fingers, `apart_px` from one another. */
static void send_touch(const char *type, Pixel at, int fingers, int apart_px)
{
    const char *points = "";
    for (int i = 0; i < fingers; i++) {
        points = text_of("%s%s{\"id\":%d,\"x\":%g,\"y\":%g}", points, i > 0 ? "," : "", i,
                         at.x + (i - 0.5) * apart_px, at.y);
    }
    call("Input.dispatchTouchEvent",
         text_of("\"type\":\"touch%s\",\"touchPoints\":[%s]", type, points), "");
}

void tap(const char *selector)
{
    const Pixel at = middle_of(selector);
    send_touch("Start", at, 1, 0);
    send_touch("End", at, 0, 0);
}

void pinch_open(const char *selector, int by_px)
{
    enum { APART_PX = 60 };
    const Pixel at = middle_of(selector);
    send_touch("Start", at, 2, APART_PX);
    send_touch("Move", at, 2, APART_PX + by_px);
    send_touch("End", at, 0, 0);
}

void press(const char *key)
{
    const char *text = strlen(key) == 1 ? key : "";
    call("Input.dispatchKeyEvent",
         text_of("\"type\":\"keyDown\",\"key\":%s,\"text\":%s", quoted(key), quoted(text)), "");
    call("Input.dispatchKeyEvent", text_of("\"type\":\"keyUp\",\"key\":%s", quoted(key)), "");
}
