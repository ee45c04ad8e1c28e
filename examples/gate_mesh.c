/* Gates a mesh edit: exits 0 only if bots are shown to do no worse on the new mesh.
 *     cc gate_mesh.c $(pkg-config --cflags --libs navsweep) -o gate_mesh */
#include <navsweep/navsweep.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc < 5) {
        fputs("usage: gate_mesh MAP OLD_MESH NEW_MESH RESULTS.db [KEY=VALUE]...\n", stderr);
        return 2;
    }
    const char *const new_meshes[] = {argv[3], NULL};
    const NavsweepSetup setup = {.mesh = argv[2],
                                 .try_meshes = new_meshes,
                                 .set = (const char *const *)argv + 5,
                                 .is_for_gate = true};
    const NavsweepPlay play = {0};
    const NavsweepQuestion question = {.gate = true};

    NavsweepError error;
    NavsweepStudy *study = navsweep_study_load(argv[1], &setup, &error);
    NavsweepReport *report =
        study != NULL ? navsweep_study_play(study, argv[4], &play, &question, &error) : NULL;
    navsweep_study_free(study);
    if (report == NULL) {
        fprintf(stderr, "gate_mesh: %s\n", error.message);
        return 2;
    }

    const NavsweepVerdict *edit = navsweep_report_verdict(report, 0);
    const NavsweepGate gate = navsweep_report_gate(report);
    printf("%s: %s, over %d pairs. %s\n", edit->arm, edit->verdict, edit->pairs, edit->summary);
    printf("Gate: %s\n", gate.summary);
    navsweep_report_free(report);
    return gate.outcome == NAVSWEEP_PASS ? 0 : 1;
}
