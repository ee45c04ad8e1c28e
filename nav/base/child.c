#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for pipe2 */
#include "nav/base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_OUT_OF_MEMORY = 99, READ_BYTES = 1 << 16 };

/* It follows the output, as a program that ignores SIGCHLD gets no exit status. */
static const char FINISHED[] = "finished";

void ns_child_out_of_memory(void)
{
    _exit(EXIT_OUT_OF_MEMORY);
}

static rlim_t address_space_bytes(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file != NULL) {
        fgets(pages, sizeof pages, file);
        fclose(file);
    }
    return strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void lower_limit(unsigned resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

/* The parent's handlers and buffered output must not run a second time here. */
__attribute__((noreturn)) static void be_child(const NsChildJob *job, int pipe_end)
{
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < SIGSYS; number++) {
        signal(number, SIG_DFL);
    }
    /* The parent decides what an interruption means. If it exits, the pipe breaks. */
    signal(SIGINT, SIG_IGN);
    sigprocmask(SIG_SETMASK, &none, NULL);
    ns_on_out_of_memory(ns_child_out_of_memory);
    FILE *out = ns_allocated(fdopen(fcntl(pipe_end, F_DUPFD, STDERR_FILENO + 1), "wb"));
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, (rlim_t)job->cpu_s);
    lower_limit(RLIMIT_AS, address_space_bytes() + ((rlim_t)job->memory_mib << 20));
    job->run(job->context, out);
    fputs(FINISHED, out);
    _exit(fflush(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* Stops a little past `size_max`. */
static NsFile read_all(NsArena *arena, int pipe_end, size_t size_max)
{
    uint8_t *bytes = NULL;
    size_t size = 0;
    size_t capacity = 0;
    for (ssize_t got = 1; size <= size_max && (got > 0 || (got < 0 && errno == EINTR));) {
        if (size + READ_BYTES >= capacity) {
            capacity = 2 * (size + READ_BYTES);
            bytes = ns_allocated(realloc(bytes, capacity));
        }
        got = read(pipe_end, bytes + size, READ_BYTES);
        size += got > 0 ? (size_t)got : 0;
    }
    return (NsFile){NULL, ns_arena_keep(arena, bytes), size};
}

bool ns_run_in_child(NsArena *arena, const NsChildJob *job, NsFile *output, NsError *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return NS_FAIL_SYSTEM(error, "could not be started: %s", strerror(errno));
    }
    const pid_t child = fork();
    if (child < 0) {
        ns_error_set(error, NS_FAULT_SYSTEM, "could not be started: %s", strerror(errno));
    } else if (child == 0) {
        close(ends[0]);
        be_child(job, ends[1]);
    }
    close(ends[1]);
    const size_t size_max = (size_t)job->memory_mib << 20;
    *output = read_all(arena, ends[0], size_max);
    close(ends[0]);
    if (child < 0) {
        return false;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    const size_t mark = strlen(FINISHED);
    if (status == 0 && output->size >= mark &&
        memcmp(output->bytes + output->size - mark, FINISHED, mark) == 0) {
        output->size -= mark;
        ((uint8_t *)output->bytes)[output->size] = 0;
        return true;
    }
    if (output->size > size_max ||
        (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_OUT_OF_MEMORY)) {
        return NS_FAIL(error, "needed more than its limit of %d MiB", job->memory_mib);
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        return NS_FAIL(error, "had not finished within its limit of %d s", job->cpu_s);
    }
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM)
               ? NS_FAIL_SYSTEM(error, "was killed")
               : NS_FAIL(error, "crashed");
}
