/* libnavsweep tells whether a change makes bots get stuck, fall or lose their way less often.
 * Load a map as a study, play it, and read the verdicts and the gate; see docs/plugins.md.
 *
 * It never prints, and installs no signal handler. It ends the process only if memory runs out.
 * Each handle is for one thread at a time, and handles share nothing. In the structs of options, a
 * field that is zero has its default, and a list ends with NULL. No argument is kept after a call,
 * and none may be NULL, except to the functions that free. */
#ifndef NAVSWEEP_NAVSWEEP_H
#define NAVSWEEP_NAVSWEEP_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct NavsweepStudy NavsweepStudy;
typedef struct NavsweepReport NavsweepReport;

typedef enum NavsweepFault {
    NAVSWEEP_BAD_INPUT,
    NAVSWEEP_SYSTEM_FAILURE,
    NAVSWEEP_STOPPED
} NavsweepFault;

/* A call that fails returns NULL, and fills one of these. */
typedef struct NavsweepError {
    NavsweepFault fault;
    char message[1024]; /* "file: place: cause" */
} NavsweepError;

/* 1. Load a map or a scenario file. A study's arms are the versions of the bot or the mesh that it
 * compares. Each plays the same seeded matches, and the first is the baseline. */

typedef struct NavsweepSetup {
    const char *mesh, *geometry;   /* a map's other half, if it is not the one found beside it */
    const char *profile;           /* the game's figures: a name or a file */
    const char *arms;              /* "master,re-check" */
    const char *const *try_meshes; /* each adds an arm, which is the baseline on that mesh */
    const char *const *set;        /* "mode=trips", and the others that `navsweep list` shows */
    const char *const *edits;      /* "block:12": together they add the arm "edited" */
    bool is_for_gate;  /* so that, as with `run --gate`, meshes on a bare map are tried on trips */
    const char *agent; /* "radius=0.4,height=1.8,step=0.3,speed=5", in metres */
} NavsweepSetup;

NavsweepStudy *navsweep_study_load(const char *path, const NavsweepSetup *setup,
                                   NavsweepError *error);
void navsweep_study_free(NavsweepStudy *study);

/* 2. Say what you want to know. Every arm gets a verdict; a gate also tries to rule harm out. */

typedef struct NavsweepQuestion {
    bool gate;
    const char *const *tolerances; /* "stalled_s=1.2": a gate of these, in place of the usual */
    const char *baseline;          /* an arm other than the first */
    const char *against;           /* an older database, to compare each arm with itself there */
} NavsweepQuestion;

/* 3. Play it into a database, which is resumed if it exists. Under a gate, it plays on until that
 * is decided. The results are the same on any number of threads. */

typedef struct NavsweepPlay {
    bool force;         /* replace the database's results, and start again */
    int threads;        /* one a core by default */
    const char *decide; /* with no gate, play on until this metric has a verdict */
    int max_pairs;      /* where playing on gives up */
    /* Called on your thread as matches finish. False stops the study, and keeps those matches. */
    bool (*on_progress)(void *context, int played, int due);
    void *context;
} NavsweepPlay;

NavsweepReport *navsweep_study_play(NavsweepStudy *study, const char *database,
                                    const NavsweepPlay *play, const NavsweepQuestion *question,
                                    NavsweepError *error);

/* Or ask about a database that was played earlier, by the library or by `navsweep run`. */
NavsweepReport *navsweep_report_load(const char *database, const NavsweepQuestion *question,
                                     NavsweepError *error);
void navsweep_report_free(NavsweepReport *report);

/* 4. Read the answer. What these return lasts as long as the report. */

typedef struct NavsweepVerdict {
    const char *arm, *baseline;
    const char *verdict; /* "better", "worse", "mixed", "inconclusive", and so on */
    const char *summary; /* the sentence that says why */
    int pairs;           /* of matches, one of each arm, that it rests on */
} NavsweepVerdict;

/* One for each arm but the baseline, from 0. NULL after the last. */
const NavsweepVerdict *navsweep_report_verdict(const NavsweepReport *report, int index);

/* Only a pass says that harm is ruled out. A gate that was not asked for is undecided. */
typedef enum NavsweepOutcome { NAVSWEEP_UNDECIDED, NAVSWEEP_PASS, NAVSWEEP_FAIL } NavsweepOutcome;

typedef struct NavsweepGate {
    NavsweepOutcome outcome;
    const char *summary;
} NavsweepGate;

NavsweepGate navsweep_report_gate(const NavsweepReport *report);

/* Every metric, interval and note, as `navsweep report --format json` gives them. */
const char *navsweep_report_json(const NavsweepReport *report);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
