/* Between us and the program stands a watcher, which is a copy of this process. It adopts whatever
 * the program leaves behind, even in another session, and ends it all when the program exits or
 * our end of their socket closes. It is forked from one of many threads, so it may only make system
 * calls. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): for closefrom and _Fork, which are glibc's */
#define _GNU_SOURCE
#include "sim/study/game/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "nav/base/text.h"

enum { POLL_MS = 50, WATCH_MS = 5, GRACE_MS = 1000, KILL_ROUNDS_MAX = 1000 };
enum { SOCKET = STDERR_FILENO + 1, LAST_OUTPUT_BYTES = 400 };

/* What the watcher sends us; or the program, if it cannot be started. */
typedef struct Ending {
    int error_number; /* 0 if it ran */
    int status;
} Ending;

static void send_ending(Ending ending)
{
    send(SOCKET, &ending, sizeof ending, MSG_NOSIGNAL);
}

static _Noreturn void start_program(const NsProcess *process)
{
    sigset_t none;
    sigemptyset(&none);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const int appending = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
    const int output = open(process->output, appending, 0600);
    const int errors = process->errors != NULL ? open(process->errors, appending, 0600) : output;
    if (setpgid(0, 0) == 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0 &&
        (process->folder == NULL || chdir(process->folder) == 0)) {
        execve(process->arguments[0], (char *const *)process->arguments,
               (char *const *)process->environment);
    }
    send_ending((Ending){.error_number = errno});
    _exit(EXIT_FAILURE);
}

/* Killing a child makes its own children ours, for the next round. */
static void kill_children(void)
{
    char list[4096];
    const int file = open("/proc/thread-self/children", O_RDONLY);
    const ssize_t size = read(file, list, sizeof list);
    close(file);
    pid_t child = 0;
    for (ssize_t i = 0; i < size; i++) {
        if (list[i] == ' ' && child > 0) {
            kill(child, SIGKILL);
        }
        child = list[i] == ' ' ? 0 : 10 * child + list[i] - '0';
    }
}

/* It is not reaped, so that its number stays that of its group. */
static bool has_exited(pid_t program)
{
    siginfo_t exit_info = {0};
    return waitid(P_PID, (id_t)program, &exit_info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           exit_info.si_pid != 0;
}

/* One that is still running gets a moment to stop its server in good order. Gives its status. */
static int end_all(pid_t program)
{
    kill(-program, SIGTERM);
    for (int waited_ms = 0; waited_ms < GRACE_MS && !has_exited(program); waited_ms += WATCH_MS) {
        poll(NULL, 0, WATCH_MS);
    }
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    int status = 0;
    waitpid(program, &status, 0);
    pid_t reaped = 0;
    for (int round = 0; round < KILL_ROUNDS_MAX && (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped == 0) {
            kill_children();
            poll(NULL, 0, WATCH_MS);
            round++;
        }
    }
    return status;
}

static _Noreturn void watch(const NsProcess *process, int socket)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* Neither of them is to hold the database's lock, or another watcher's socket. */
    dup2(socket, SOCKET);
    fcntl(SOCKET, F_SETFD, FD_CLOEXEC);
    closefrom(SOCKET + 1);
    const pid_t program = _Fork();
    if (program == 0) {
        start_program(process);
    }
    if (program < 0) {
        send_ending((Ending){.error_number = errno});
        _exit(EXIT_FAILURE);
    }
    struct pollfd request = {.fd = SOCKET, .events = POLLIN};
    while (!has_exited(program) && poll(&request, 1, WATCH_MS) <= 0) {
    }
    send_ending((Ending){.status = end_all(program)});
    _exit(EXIT_SUCCESS);
}

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool check_ending(Ending ending, NsError *error)
{
    if (ending.error_number != 0) {
        return NS_FAIL_SYSTEM(error, "could not be started: %s%s", strerror(ending.error_number),
                              ending.error_number == ENOEXEC || ending.error_number == ENOENT
                                  ? " (a script needs a first line such as #!/bin/sh, with a Unix "
                                    "line ending)"
                                  : "");
    }
    if (WIFSIGNALED(ending.status)) {
        return NS_FAIL_SYSTEM(error, "was killed by signal %d (%s)", WTERMSIG(ending.status),
                              sigdescr_np(WTERMSIG(ending.status)) != NULL
                                  ? sigdescr_np(WTERMSIG(ending.status))
                                  : "unnamed");
    }
    return WEXITSTATUS(ending.status) == 0 ||
           NS_FAIL_SYSTEM(error, "exited with status %d", WEXITSTATUS(ending.status));
}

bool ns_process_run(const NsProcess *process, const atomic_bool *stop, NsError *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return check_ending((Ending){.error_number = errno}, error);
    }
    const pid_t watcher = fork();
    if (watcher == 0) {
        watch(process, ends[1]);
    }
    Ending ending = {.error_number = watcher < 0 ? errno : ECHILD};
    close(ends[1]);
    const double deadline_s = now_s() + process->timeout_s;
    struct pollfd answer = {.fd = ends[0], .events = POLLIN};
    bool has_ended = watcher < 0;
    while (!has_ended && !*stop && now_s() < deadline_s) {
        has_ended = poll(&answer, 1, POLL_MS) > 0;
    }
    shutdown(ends[0], SHUT_WR);
    while (watcher > 0 && waitpid(watcher, NULL, 0) < 0 && errno == EINTR) {
    }
    recv(ends[0], &ending, sizeof ending, MSG_DONTWAIT);
    close(ends[0]);
    return has_ended ? check_ending(ending, error)
                     : NS_FAIL_SYSTEM(error, "had not ended after %g s (see --runner-timeout)",
                                      process->timeout_s);
}

const char *ns_process_last_output(NsArena *arena, const char *output)
{
    char *text = NS_ARENA_NEW(arena, char, LAST_OUTPUT_BYTES + 1);
    FILE *file = fopen(output, "rbe");
    if (file == NULL) {
        return "";
    }
    const bool is_cut = fseek(file, -LAST_OUTPUT_BYTES, SEEK_END) == 0;
    const size_t size = fread(text, 1, LAST_OUTPUT_BYTES, file);
    fclose(file);
    const char *lines = NULL;
    for (size_t start = 0, length = 0; start < size; start += length + 1) {
        length = strcspn(text + start, "\r\n");
        if (length > 0 && (start > 0 || !is_cut || length + 2 >= size)) {
            lines = ns_joined(arena, lines, " | ",
                              ns_arena_printf(arena, "%.*s", (int)length, text + start));
        }
    }
    const size_t length = lines != NULL ? strlen(lines) : 0;
    return length > LAST_OUTPUT_BYTES ? lines + length - LAST_OUTPUT_BYTES
           : length > 0               ? lines
                                      : "";
}
